"""Times the opening of Statistics, and measures its memory, with 30,000 games that are reviewed."""

import sys
from statistics import median

from ai.coach.review import edition
from engine.catalog import GAMES
from saves.review_cache import Mistake, ReviewSummary, review_cache
from saves.store import Store
from tests.tools.benchmarks.bench_saves import at_adaptive, fill, longest_match, terminal_in
from tests.tools.benchmarks.report import check

REVIEWED = 30_000
MISTAKES = tuple(Mistake(n, 0.1, f"You make the mistake numbered {n}", True) for n in range(3))


def open_statistics(store):
    """Start the app, and return the seconds until the habits show, and the most memory in MB."""
    from tests.tools.benchmarks.terminal import DOWN, ENTER

    with terminal_in(store) as terminal:
        terminal.wait_for("Quit")
        terminal.send(DOWN * 5)
        terminal.idle(0.3)
        seconds = terminal.key_to_paint(ENTER, "mistake numbered") / 1000
        return seconds, terminal.family()[0].memory_info().rss / 2**20


def main():
    if sys.platform == "win32":
        return True
    store = Store()
    records = [at_adaptive(longest_match(game)) for game in GAMES]
    results = fill(store, "finished", records, REVIEWED)
    reviews = [ReviewSummary(result.id, 0.02, "Sound", MISTAKES) for result in results]
    cache = review_cache(store.cache, edition())
    for start in range(0, REVIEWED, 100):  # Playing one game at a time leaves files of this size.
        cache.add(reviews[start : start + 100])
    seconds, megabytes = map(median, zip(*(open_statistics(store) for _ in range(3)), strict=True))
    return all(
        [
            check("key to habits on screen", f"{seconds:.2f} s", "under 2 s", seconds < 2),
            check("the app's memory", f"{megabytes:.0f} MB", "under 150 MB", megabytes < 150),
        ]
    )

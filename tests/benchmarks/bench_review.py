"""How long a review takes in the real app and worker, from opening it to its last figure."""

import time

import anyio

from tests.benchmarks.report import check, note
from tests.tui.coach.scripted import played
from tests.tui.playing import running, until

TABLES = (
    ("jungle-brawl", "four players", 10, {"bots": ("easy", "normal", "normal", "normal")}),
    ("brawl", "a whole match", 10, {"wins": 2}),
    ("manifest-jungle", "a game", 60, {}),
)


async def timed(record):
    async with running() as pilot:
        started = time.perf_counter()
        pilot.app.review(record)
        review = pilot.app.screen.review
        await until(pilot, lambda: review.progress == 1)
        return time.perf_counter() - started, review.ledger


def main():
    met = True
    for game, table, limit, options in TABLES:
        # The longest of several, since the time must hold however many moves share it.
        records = (played(game, number=number, **options) for number in range(5))
        record = max(records, key=lambda record: len(record.match.log))
        seconds, ledger = anyio.run(timed, record)
        figure = f"{seconds:.1f} s, {len(record.match.log)} moves"
        met &= check(f"review of {game}, {table}", figure, f"under {limit} s", seconds < limit)
        margins = (f"{196 * each.error:.0f}" for each in (ledger.luck, ledger.play))
        note("  95% margins of luck and play, in points", " and ".join(margins))
    return met

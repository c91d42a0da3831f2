"""How long a review takes in the real app and worker, from opening it to its last figure."""

import time

import anyio

from tests.benchmarks.report import check, note
from tests.tui.coach.helpers import played
from tests.tui.helpers import running, until

TABLES = (
    ("jungle-brawl", "six players", 10, {"bots": ("normal",) * 6}),
    ("brawl", "a whole match", 10, {"wins": 2}),
    ("manifest-jungle", "a game", 60, {}),
)


async def timed(record):
    async with running() as pilot:
        started = time.perf_counter()
        pilot.app.show_review(record)
        review = pilot.app.screen.review
        await until(pilot, lambda: review.progress == 1)
        return time.perf_counter() - started, review.ledger


def main():
    met = True
    for game, table, limit, options in TABLES:
        # The time must hold however many moves share it, and a player who is out asks little.
        records = (played(game, number=number, **options) for number in range(10))
        record = max(records, key=lambda record: sum(e.seat == 0 for e in record.match.log))
        seconds, ledger = anyio.run(timed, record)
        figure = f"{seconds:.1f} s, {len(record.match.log)} moves"
        met &= check(f"review of {game}, {table}", figure, f"under {limit} s", seconds < limit)
        margins = (f"{196 * each.error:.0f}" for each in (ledger.luck, ledger.play))
        note("  95% margins of luck and play, in points", " and ".join(margins))
    return met

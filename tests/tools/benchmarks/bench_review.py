"""Measures the CPU time of a hint and of a review, in a fresh process, in the longest of ten
games."""

import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from ai.coach.analysis import advise
from ai.coach.review import review
from ai.coach.timeline import Timeline
from ai.worker_process import collect_garbage_seldom
from tests.ai.bouts import bout
from tests.tools.benchmarks.report import check

TABLES = (
    ("jungle-brawl", "six players", 1, 10, {"bots": ("normal",) * 6}),
    ("brawl", "a Standard match", 1, 10, {"wins": 2}),
    ("brawl", "a Colours match", 1, 10, {"wins": 2, "rules": "colours"}),
    ("manifest-jungle", "a game", 2, 10, {}),
)
"""Each table's game, description, seconds allowed for a hint and for a review, and options."""
HINTS = 30
"""The most positions of a game in which a hint is timed."""


def review_seconds(match):
    started = time.process_time()
    review(Timeline(match, 0))
    return time.process_time() - started


def slowest_hint(match):
    timeline, slowest = Timeline(match, 0), 0
    own = list(filter(timeline.is_own, range(len(timeline.moves))))
    advise(timeline.position(own[0]))  # The worker has loaded the evaluator before it is asked.
    for position in own[:: -(1 + len(own) // HINTS)]:
        started = time.process_time()
        advise(timeline.position(position))
        slowest = max(slowest, time.process_time() - started)
    return slowest


def in_fresh_process(job, match):
    """Run the job in a new process that collects garbage as the app's worker does."""
    with ProcessPoolExecutor(1, get_context("spawn"), collect_garbage_seldom) as pool:
        return pool.submit(job, match).result()


def main():
    met = True
    for game, table, for_a_hint, for_a_review, options in TABLES:
        matches = (bout(game, number=number, **options).match for number in range(10))
        match = max(matches, key=lambda match: sum(entry.seat == 0 for entry in match.log))
        hint, whole = in_fresh_process(slowest_hint, match), in_fresh_process(review_seconds, match)
        met &= check(
            f"{game}, {table}: hint", f"{hint:.2f} s", f"<= {for_a_hint} s", hint <= for_a_hint
        )
        figure = f"{whole:.1f} s, {len(match.log)} moves"
        met &= check("  its review", figure, f"<= {for_a_review} s", whole <= for_a_review)
    return met

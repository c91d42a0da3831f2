"""Measures each level's mean loss on a decision, and checks that better levels lose less.

Run as `python -m tests.tools.benchmarks.bench_review_grades [GAME [SEED]]` with the default seed,
it also writes Normal's figure to each game's `measured/usual_loss.json`.
"""

import os
import sys
from collections import Counter
from functools import partial
from itertools import pairwise

from ai.coach.decisions import decision_at
from ai.coach.marks import GRADES
from ai.coach.review import grade_of, weighted_error_rate
from ai.coach.timeline import Timeline
from ai.estimate import Estimate
from ai.measured import write_measured
from ai.processes import in_order
from engine.catalog import GAMES
from tests.tools.benchmarks.report import check, note
from tests.tools.find_puzzles import sample_game

SLOW = True
GAMES_EACH = 30
SEED = 14002
WORST_FIRST = ("easy", "normal", "expert")


def graded(game, level, seed, number):
    """Play one game with that level in seat 0, and return its mean loss and its grade."""
    timeline = Timeline(sample_game(game, seed, number, level), 0)
    own = filter(timeline.is_own, range(len(timeline.moves)))
    decisions = list(filter(None, (decision_at(timeline, position) for position in own)))
    return weighted_error_rate(decisions), grade_of(game, decisions)


def points(estimate):
    """Return an estimate in points of winning chance, with its 95% margin."""
    return f"{100 * estimate.mean:.2f} ± {196 * estimate.error:.2f}"


def main(games=GAMES, seed=SEED, write=False):
    met = True
    for game in games:
        rates = {}
        for level in WORST_FIRST:
            job = partial(graded, game, level, seed)
            rates[level], grades = zip(*in_order(job, GAMES_EACH, os.cpu_count() or 1), strict=True)
            tally = ", ".join(f"{Counter(grades)[grade]} {grade}" for grade in (*GRADES, None))
            note(f"{game}: {level} loses", f"{points(Estimate.of(rates[level]))}   {tally}")
        if write:
            write_measured(game, "usual_loss", Estimate.of(rates["normal"]).rounded())
        for worse, better in pairwise(WORST_FIRST):  # They met the same deals.
            gap = Estimate.of([w - b for w, b in zip(rates[worse], rates[better], strict=True)])
            is_clear = gap.is_above_zero(1.96)
            met &= check(f"{game}: {better} over {worse}", points(gap), "above 0", is_clear)
    return met


if __name__ == "__main__":
    seed = int(sys.argv[2]) if sys.argv[2:] else SEED
    sys.exit(not main(sys.argv[1:2] or GAMES, seed, write=seed == SEED))

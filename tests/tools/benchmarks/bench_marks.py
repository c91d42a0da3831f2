"""Checks the coach's marks against deep rollouts, in which the learned bot plays every seat.

It asks whether the coach marks planted blunders, and whether the blunders that it finds in games of
a beginner and Normal are real. A planted blunder is a random plan that deep rollouts put at least
15 points behind Normal's plan, so the coach has no say in choosing it.

For one game, or another seed: `python -m tests.tools.benchmarks.bench_marks GAME [SEED]`.
"""

import os
import sys
from contextlib import closing
from functools import partial
from itertools import islice
from random import Random

from ai.coach.decisions import decision_at, obvious_plan
from ai.coach.exercises import rolled_out_loss
from ai.coach.marks import BLUNDER, SERIOUS_MARKS, mark_for
from ai.coach.timeline import Timeline
from ai.processes import in_order
from engine.catalog import GAMES
from engine.chance import Chance
from tests.tools.benchmarks.report import check, note
from tests.tools.find_puzzles import sample_game

SLOW = True
SEED, CASES = 14001, 50
STAGES = {1 / 16: 0.1, 1 / 6: 0.12, 1: 0.15}
"""Growing shares of the deep rollouts, each with the loss that a plan must show to pass. The short
stages spare most plans the full cost."""
TRIED = 4
"""The number of random plans that are tried in each game."""


def random_plan(strategy, analyst, rng):
    game, seat, view, plan = strategy.game, analyst.seat, analyst.view, []
    state = game.guess(view, rng)
    while True:
        moves = [move for move in game.moves(state, seat) if game.notate(state, move) != "offer"]
        plan.append(rng.choice(moves))
        game.apply(state, seat, plan[-1], Chance(rng))
        before, view = view, game.view(state, seat)
        if not strategy.decision_continues(before, plan[-1], view):
            return tuple(plan)


def own_positions(timeline, rng):
    """Return the numbers of the positions in which the player moved, in random order."""
    positions = list(filter(timeline.is_own, range(len(timeline.moves))))
    return rng.sample(positions, len(positions))


def planted_blunder(game, seed, number):
    """Play one game, and return a list of the mark that the coach gives a planted blunder in it.
    The list is empty if no random plan was bad enough."""
    timeline, rng = Timeline(sample_game(game, seed, number, "normal"), 0), Random(number)
    for position in own_positions(timeline, rng)[:TRIED]:
        analyst = timeline.analyst(position)
        plan = random_plan(timeline.strategy, analyst, rng)
        usual = obvious_plan(timeline.strategy, analyst)
        if plan != usual and all(
            rolled_out_loss(analyst, plan, usual, share).mean >= least
            for share, least in STAGES.items()
        ):
            return [mark_for(analyst.chance(), analyst.loss(plan))]
    return []


def called_blunder(game, seed, number):
    """Play one game, and return a list of the loss by deep rollouts of a decision that the coach
    calls a blunder. The list is empty if the coach finds none."""
    timeline = Timeline(sample_game(game, seed + 1, number, ("beginner", "normal")[number % 2]), 0)
    for position in own_positions(timeline, Random(number)):
        if (decision := decision_at(timeline, position)) and decision.mark == BLUNDER:
            analyst = timeline.analyst(position)
            return [rolled_out_loss(analyst, decision.plan, decision.best).mean]
    return []


def cases(find, game, seed):
    """Return the first `CASES` results that `find` gets from a series of games."""
    jobs = os.cpu_count() or 1
    with closing(in_order(partial(find, game, seed), 10**5, jobs)) as found:
        return [each for (each,) in islice(filter(None, found), CASES)]


def main(games=GAMES, seed=SEED):
    met = True
    for game in games:
        real = sum(loss >= 0.05 for loss in cases(called_blunder, game, seed))
        met &= check(f"{game}: its blunders that cost 5", f"{real} of {CASES}", ">= 42", real >= 42)
        marks = cases(planted_blunder, game, seed)
        marked = CASES - marks.count(None)
        met &= check(f"{game}: planted ones marked", f"{marked} of {CASES}", ">= 45", marked >= 45)
        note("  as a mistake or a blunder", sum(mark in SERIOUS_MARKS for mark in marks))
    return met


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:2] or GAMES, *map(int, sys.argv[2:3])))

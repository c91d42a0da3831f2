"""Checks the winning chances that the coach shows against deep rollouts.

Each chance is that of the plan played at a random decision of a beginner or of Normal. It also
measures how much of a result the review's account leaves unexplained.
"""

import os
from functools import partial
from random import Random
from statistics import fmean, median

from ai.coach.decisions import begins_decision
from ai.coach.review import review
from ai.coach.timeline import Timeline
from ai.estimate import Estimate
from ai.processes import in_order
from engine.catalog import GAMES
from tests.tools.benchmarks.bench_marks import own_positions
from tests.tools.benchmarks.report import check, note
from tests.tools.find_puzzles import sample_game

SEED, CHANCES, REVIEWS, TOLERANCE = 25001, 60, 21, 0.06
DEEP_FUTURES = {"jungle-brawl": 800, "brawl": 600, "manifest-jungle": 48}
"""Enough deep rollouts to bring their own standard error under 2 points."""
FIRST_DEEP_SEED = 10**6


def sample_decision(game, seed, number):
    """Return the analyst and the plan of one random decision in game `number`."""
    timeline = Timeline(sample_game(game, seed, number, ("beginner", "normal")[number % 2]), 0)
    positions = own_positions(timeline, Random(number))
    position = next(n for n in positions if begins_decision(timeline, n, timeline.analyst(n)))
    return timeline.analyst(position), timeline.plan_from(position)


def deep_chance(game, analyst, plan):
    budget = analyst.deep_budget._replace(futures=DEEP_FUTURES[game])
    return Estimate.of(analyst.results(plan, budget, FIRST_DEEP_SEED))


def miss(game, number):
    """Return how far one shown chance is from that of deep rollouts, and their standard error."""
    analyst, plan = sample_decision(game, SEED, number)
    deep = deep_chance(game, analyst, plan)
    return abs(analyst.chance_after(plan) - deep.mean), deep.error


def unexplained(game, number):
    """Return how much of the result of Normal's game `number` its review leaves unexplained."""
    return abs(review(Timeline(sample_game(game, SEED, number, "normal"), 0)).breakdown.unexplained)


def main(games=GAMES):
    met = True
    for game in games:
        found = in_order(partial(miss, game), CHANCES, os.cpu_count() or 1)
        misses, errors = zip(*found, strict=True)
        near = sum(each <= TOLERANCE for each in misses)
        figure = f"{near} of {CHANCES}"
        met &= check(f"{game}: within 6 points", figure, ">= 95%", near >= 0.95 * CHANCES)
        note(
            "  mean miss, and the rollouts' error",
            f"{100 * fmean(misses):.1f}, {100 * fmean(errors):.1f}",
        )
        left = median(in_order(partial(unexplained, game), REVIEWS, os.cpu_count() or 1))
        met &= check("  unexplained in the median game", f"{100 * left:.0f}", "< 15", left < 0.15)
    return met

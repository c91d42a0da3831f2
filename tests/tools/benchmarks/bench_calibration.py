"""Whether each evaluator's chances come true, in fresh games of its own play with no search."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import numpy as np

from ai.catalog import strategy_for
from ai.evaluator.shipped import evaluator_for
from ai.games.brawl.training import self_play as brawl
from ai.games.jungle_brawl.training import self_play as jungle_brawl
from ai.games.manifest_jungle.training import self_play as manifest_jungle
from ai.processes import in_order
from ai.training.self_play import Players
from saves.decks import read_deck_file
from tests.tools.benchmarks.report import check

SLOW = True
SEED, GAMES, STRANGE_GAMES = 8101, 2000, 1000
CASES = Path(__file__).parents[2] / "fixtures" / "cases"
RECIPES = [*jungle_brawl.RECIPES, *brawl.RECIPES, *manifest_jungle.RECIPES]
STRANGERS = ["twelve-kinds.toml", "rhino.toml", "peacock.toml", "hive.toml"]
"""For each recipe, a deck that it never saw."""


def play_table(which, stranger, number):
    """The number of games; and by tenth of the scale, the positions, chances and results."""
    recipe, rng = RECIPES[which], Random(f"{SEED}/{number}")
    evaluator, setup = evaluator_for(recipe.game, recipe.rule_set), recipe.table(rng)
    if stranger:  # It needs a map of its own size.
        options = {key: value for key, value in setup.options.items() if key != "map0"}
        setup = replace(setup, decks=(stranger, *setup.decks[1:]), options=options)
        setup = strategy_for(recipe.game).prepare(setup, rng)
    games, totals = list(recipe.play(setup, Players(evaluator, 0.0), rng)), np.zeros((10, 3))
    for course in (course for courses in games for course in courses):
        for chance in evaluator(course.positions):
            totals[min(9, int(10 * chance))] += 1, chance, course.result
    return len(games), totals


def calibrated(which, stranger, games, most):
    played, totals = 0, np.zeros((10, 3))
    for more, tenths in in_order(partial(play_table, which, stranger), games, os.cpu_count() or 1):
        played, totals = played + more, totals + tenths
        if played >= games:
            break
    worst = 100 * max(abs(said - came) / count for count, said, came in totals if count)
    name = " ".join(filter(None, [RECIPES[which].game, RECIPES[which].rule_set]))
    what = f"{name}, {stranger['name'] if stranger else 'any deck'}: the worst tenth"
    return check(what, f"{worst:.1f} points, {played} games", f"<= {most}", worst <= most)


def main():
    met = []
    for which, file in enumerate(STRANGERS):
        met.append(calibrated(which, None, GAMES, 4))
        met.append(calibrated(which, read_deck_file(CASES / file)[1].data, STRANGE_GAMES, 7))
    return all(met)

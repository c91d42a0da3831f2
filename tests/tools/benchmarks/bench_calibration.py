"""Checks that each evaluator's chances match the results of fresh self-play games."""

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
from ai.training.self_play import SelfPlayPolicy
from saves.decks import read_deck_file
from tests.tools.benchmarks.report import check

SLOW = True
SEED, GAMES, UNSEEN_DECK_GAMES = 8101, 2000, 1000
CASES = Path(__file__).parents[2] / "fixtures" / "cases"
RECIPES = [jungle_brawl.RECIPES[0], *brawl.RECIPES, *manifest_jungle.RECIPES]
"""The evaluators that judge a player's view, which leaves out Jungle Brawl's for open hands."""
UNSEEN_DECKS = ["twelve-kinds.toml", "rhino.toml", "peacock.toml", "hive.toml"]
"""The file of one deck for each recipe that its network was never trained on."""


def play_table(index, unseen_deck, number):
    """Play one random setup of `RECIPES[index]`, and return the number of games and their totals.

    The totals have a row for each tenth of the range of chances. A row holds the number of
    positions, the sum of their predicted chances and the sum of their results.
    """
    recipe, rng = RECIPES[index], Random(f"{SEED}/{number}")
    evaluator, setup = evaluator_for(recipe.game, recipe.rule_set), recipe.table(rng)
    if unseen_deck:  # The deck needs a map of its own size.
        options = {key: value for key, value in setup.options.items() if key != "map0"}
        setup = replace(setup, decks=(unseen_deck, *setup.decks[1:]), options=options)
        setup = strategy_for(recipe.game).prepare(setup, rng)
    games, totals = list(recipe.play(setup, SelfPlayPolicy(evaluator, 0.0), rng)), np.zeros((10, 3))
    for trajectory in (trajectory for game in games for trajectory in game):
        for chance in evaluator(trajectory.positions):
            totals[min(9, int(10 * chance))] += 1, chance, trajectory.result
    return len(games), totals


def check_calibration(index, unseen_deck, games, most):
    """Return whether predictions are within `most` points of results in every tenth."""
    played, totals = 0, np.zeros((10, 3))
    for more, tenths in in_order(
        partial(play_table, index, unseen_deck), games, os.cpu_count() or 1
    ):
        played, totals = played + more, totals + tenths
        if played >= games:
            break
    worst = 100 * max(
        abs(predicted - actual) / count for count, predicted, actual in totals if count
    )
    name = " ".join(filter(None, [RECIPES[index].game, RECIPES[index].rule_set]))
    what = f"{name}, {unseen_deck['name'] if unseen_deck else 'any deck'}: the worst tenth"
    return check(what, f"{worst:.1f} points, {played} games", f"<= {most}", worst <= most)


def main():
    met = []
    for index, file in enumerate(UNSEEN_DECKS):
        met.append(check_calibration(index, None, GAMES, 4))
        met.append(
            check_calibration(index, read_deck_file(CASES / file)[1].data, UNSEEN_DECK_GAMES, 7)
        )
    return all(met)

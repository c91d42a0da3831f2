"""Checks that each evaluator's chances match the results of fresh self-play games.

`python -m tests.tools.benchmarks.bench_calibration GAME [SEED]` checks only that game's networks
for tables with charms.
"""

import argparse
import os
import sys
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from random import Random

import numpy as np

from ai.catalog import strategy_for
from ai.evaluator.shipped import evaluator_for, network_for
from ai.games.brawl.training import self_play as brawl
from ai.games.jungle_brawl.bots.open_hands import OPEN_HANDS
from ai.games.jungle_brawl.training import self_play as jungle_brawl
from ai.games.manifest_jungle.training import self_play as manifest_jungle
from ai.processes import in_order
from ai.training.expedition_tables import expedition_table
from ai.training.self_play import SelfPlayPolicy
from engine.catalog import GAMES as GAME_NAMES
from saves.decks import read_deck_file
from tests.tools.benchmarks.report import check, note

SLOW = True
SEED, GAMES, UNSEEN_DECK_GAMES = 8101, 2000, 1000
CASES = Path(__file__).parents[2] / "fixtures" / "cases"
EVERY_RECIPE = [*jungle_brawl.RECIPES, *brawl.RECIPES, *manifest_jungle.RECIPES]
RECIPES = [each for each in EVERY_RECIPE if not each.with_charms and each.rule_set != OPEN_HANDS]
"""The ordinary networks that judge a player's view."""
CHARM_RECIPES = [each for each in EVERY_RECIPE if each.with_charms]
UNSEEN_DECKS = ["twelve-kinds.toml", *["rhino.toml", "peacock.toml"] * 2, "hive.toml"]
"""The file of one deck for each recipe that its network was never trained on."""
ordinary_network = cache(network_for)


def tenths_of(evaluator, games):
    """Return totals with a row for each tenth of the range of chances.

    A row holds the number of positions, and the sums of their predicted chances, their results and
    their squared errors.
    """
    totals = np.zeros((10, 4))
    for trajectory in (trajectory for game in games for trajectory in game):
        result = trajectory.result
        for chance in evaluator(trajectory.positions):
            totals[min(9, int(10 * chance))] += 1, chance, result, (chance - result) ** 2
    return totals


def play_table(index, unseen_deck, number):
    """Play a random setup of `RECIPES[index]`, and return the number of games and their totals."""
    recipe, rng = RECIPES[index], Random(f"{SEED}/{number}")
    evaluator, setup = evaluator_for(recipe.game, recipe.rule_set), recipe.table(rng)
    if unseen_deck:  # The deck needs a map of its own size.
        options = {key: value for key, value in setup.options.items() if key != "map0"}
        setup = replace(setup, decks=(unseen_deck, *setup.decks[1:]), options=options)
        setup = strategy_for(recipe.game).prepare(setup, rng)
    games = list(recipe.play(setup, SelfPlayPolicy(evaluator, 0.0), rng))
    return len(games), tenths_of(evaluator, games)


def play_expedition_table(index, seed, number):
    """Play one of the campaign's fights, and return the number of games and two sets of totals: the
    charm network's, and those of the ordinary network from which it was trained."""
    recipe, rng = CHARM_RECIPES[index], Random(f"{seed}/{number}")
    evaluator, setup = (
        evaluator_for(recipe.game, recipe.rule_set),
        expedition_table(recipe.game, rng),
    )
    games = list(recipe.play(setup, SelfPlayPolicy(evaluator, 0.0), rng))
    position = next(trajectory for game in games for trajectory in game).positions[0]
    ordinary = ordinary_network(recipe.game, recipe.rule_set).widened(position).chances
    return len(games), np.array([tenths_of(evaluator, games), tenths_of(ordinary, games)])


def summed(play, games, jobs):
    """Play tables until there are that many games, and return their number and their totals."""
    played, totals = 0, 0
    for more, tenths in in_order(play, games, jobs):
        played, totals = played + more, totals + tenths
        if played >= games:
            break
    return played, totals


def worst_tenth(totals):
    """Return the largest gap, in points, between a tenth's mean prediction and its mean result."""
    return 100 * max(abs(chances - results) / n for n, chances, results, _ in totals if n)


def name_of(recipe):
    return " ".join(filter(None, [recipe.game, recipe.rule_set]))


def check_calibration(index, unseen_deck, games, most, jobs):
    """Return whether predictions are within `most` points of results in every tenth."""
    played, totals = summed(partial(play_table, index, unseen_deck), games, jobs)
    worst, deck = worst_tenth(totals), unseen_deck["name"] if unseen_deck else "any deck"
    what = f"{name_of(RECIPES[index])}, {deck}: the worst tenth"
    return check(what, f"{worst:.1f} points, {played} games", f"<= {most}", worst <= most)


def check_with_charms(index, seed, games, jobs):
    """Return whether a charm network is within 7 points in every tenth, in expeditions' fights."""
    played, (totals, ordinary) = summed(partial(play_expedition_table, index, seed), games, jobs)
    worst, what = worst_tenth(totals), f"{name_of(CHARM_RECIPES[index])}, charms: the worst tenth"
    is_met = check(what, f"{worst:.1f} points, {played} games", "<= 7", worst <= 7)
    note("  by the ordinary network", f"{worst_tenth(ordinary):.1f} points")
    own, other = (each[:, 3].sum() / each[:, 0].sum() for each in (totals, ordinary))
    note("  mean squared error", f"{own:.4f}, and {other:.4f} by the ordinary network")
    return is_met


def main():
    met, jobs = [], os.cpu_count() or 1
    for index, file in enumerate(UNSEEN_DECKS):
        deck = read_deck_file(CASES / file)[1].data
        met.append(check_calibration(index, None, GAMES, 4, jobs))
        met.append(check_calibration(index, deck, UNSEEN_DECK_GAMES, 7, jobs))
    met += [check_with_charms(index, SEED, GAMES, jobs) for index in range(len(CHARM_RECIPES))]
    return all(met)


def from_the_command_line():
    parser = argparse.ArgumentParser(description="Checks one game's networks for charms.")
    parser.add_argument("game", choices=GAME_NAMES)
    parser.add_argument("seed", nargs="?", type=int, default=SEED)
    parser.add_argument("--games", type=int, default=GAMES)
    parser.add_argument("--jobs", type=int, default=1, help="the number of processes")
    args = parser.parse_args()
    indexes = [index for index, recipe in enumerate(CHARM_RECIPES) if recipe.game == args.game]
    met = [check_with_charms(index, args.seed, args.games, args.jobs) for index in indexes]
    return all(met)


if __name__ == "__main__":
    sys.exit(not from_the_command_line())

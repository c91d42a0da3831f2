"""Checks that Hard and Expert beat Normal when Normal's half of the map favours it."""

from dataclasses import replace
from statistics import median

from ai.strength.standings import Standings
from tests.tools.benchmarks.contests import bouts, contest
from tests.tools.benchmarks.report import check, note

SLOW = True
SEED, GAMES = 13006, 120
COIL = [".######", ".....##", ".###.##", ".#.#..#", ".#.##.#", ".#..#.#", ".#..###"]
"""A half of the map with a short way out for its owner and a long way in for the enemy.

With it, Normal beats another Normal on an open half two games to one.
"""
SNAKE = ["#######", "#.....#", "#####..", "....#..", "#####..", "#......", "######."]
"""A half with a straight road out, and a way in that winds through nearly every space."""
PAIRINGS = {
    "the coil v hard": ("normal,hard", {"map0": COIL}, 0.45),
    "the coil v expert": ("normal,expert", {"map0": COIL}, 0.35),
    "the snake v expert": ("normal,expert", {"map0": SNAKE}, 0.35),
    "long halves v expert": ("snake,expert", {"builder": 0}, 0.35),
    "long halves v expert, who builds first": ("snake,expert", {"builder": 1}, 0.42),
}
"""For each pairing, its bots, its options and the most that Normal may score in it."""


def check_pairing(name, games=GAMES):
    """Print Normal's score in the pairing, and return whether it is low enough.

    The half belongs to the first seat, so the bots do not change seats.
    """
    bots, options, most = PAIRINGS[name]
    table = replace(contest("manifest-jungle", bots, SEED), options=options, subtract_luck=True)
    standings, rounds = Standings(table), []
    for bout in bouts(table, games, fixed_seats=True):
        standings.add(bout)
        rounds.append(bout.match.view(0).round)
    score = standings.adjusted[0]
    met = check(name, str(score), f"<= {most:.0%}", score.score <= most)
    note("  median rounds", f"{median(rounds):g}")
    return met


def main():
    met = [check_pairing(name) for name in PAIRINGS]
    return all(met)

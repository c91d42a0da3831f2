"""Checks that Hard and Expert beat Normal in good time when Normal's half of the map favours it."""

from dataclasses import replace
from statistics import median

from ai.strength.standings import Standings
from tests.tools.benchmarks.contests import bouts, contest
from tests.tools.benchmarks.report import check

SLOW = True
SEED, GAMES = 13006, 120
COIL = [".######", ".....##", ".###.##", ".#.#..#", ".#.##.#", ".#..#.#", ".#..###"]
"""A half of the map with a short way out for its owner and a long way in for the enemy.

With it, Normal beats another Normal on an open half two games to one.
"""


def against_the_coil(level, most):
    """Check that Normal on the coil scores at most `most` against the level, in short games.

    The coil belongs to the first seat, so the bots do not change seats.
    """
    table = contest("manifest-jungle", f"normal,{level}", SEED)
    table = replace(table, options={"map0": COIL}, subtract_luck=True)
    standings, rounds = Standings(table), []
    for bout in bouts(table, GAMES, fixed_seats=True):
        standings.add(bout)
        rounds.append(bout.match.view(0).round)
    score, length = standings.adjusted[0], median(rounds)
    return [
        check(f"Normal on the coil v {level}", str(score), f"<= {most:.0%}", score.score <= most),
        check("median rounds", f"{length:g}", "< 30", length < 30),
    ]


def main():
    return all([*against_the_coil("hard", 0.45), *against_the_coil("expert", 0.35)])

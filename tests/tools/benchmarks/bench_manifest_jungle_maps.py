"""Whether Hard and Expert hold their own against a cunning half, and keep their games short."""

from dataclasses import replace
from statistics import median

from ai.strength.standings import Standings
from tests.tools.benchmarks.contests import bouts, contest
from tests.tools.benchmarks.report import check

SLOW = True
SEED, GAMES = 13006, 120
COIL = [".######", ".....##", ".###.##", ".#.#..#", ".#.##.#", ".#..#.#", ".#..###"]
"""A short way out, and a long way in. With it Normal beats Normal on a clearing two to one."""


def against_the_coil(level, most):
    """The coil's half is fixed to a seat, so Normal plays only the games in which it sits there."""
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

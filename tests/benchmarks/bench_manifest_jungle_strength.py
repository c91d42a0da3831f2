"""Manifest Jungle's ladder, and Hard against the one-trick bots."""

from ai.arena import Contest, play
from ai.levels import bot_named
from ai.standings import Standings
from saves.decks import built_in_decks
from tests.benchmarks.report import check

SLOW = True
GAME = "manifest-jungle"
SEED = 3102
RUNGS = [
    ("easy", "random", 400, 0.55),
    ("normal", "random", 400, 0.88),
    ("normal", "easy", 1000, 0.55),
    ("hard", "normal", 400, 0.58),
    ("hard", "rush", 150, 0.55),
    ("hard", "camper", 100, 0.65),
    ("expert", "normal", 150, 0.63),
    ("expert", "hard", 200, 0.55),
]


def duel(one, other, games, seed=SEED):
    bots = bot_named(GAME, one), bot_named(GAME, other)
    contest = Contest(GAME, bots, built_in_decks(GAME), seed)
    standings = Standings(contest)
    for bout in play(contest, games):
        standings.add(bout)
    return standings.bots


def rung(one, other, games, target):
    tally, rival = duel(one, other, games)
    what = f"{one} v {other}, {games} games"
    met = check(what, str(tally), f">= {target:.0%}", tally.score >= target)
    if (one, other) == ("normal", "random"):
        met &= check(f"{what}: lost", str(rival.wins), "<= 2%", rival.wins <= 0.02 * games)
    return met


def main():
    missed = [row for row in RUNGS if not rung(*row)]
    return not missed

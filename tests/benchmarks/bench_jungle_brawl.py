"""Jungle Brawl's ladder: the same games as `cardjungle arena` plays for these seeds."""

import os

from ai.arena import Contest, play
from ai.levels import bot_named
from ai.standings import Standings
from saves.decks import built_in_decks
from tests.benchmarks.report import check

SLOW = True
GAME = "jungle-brawl"
LADDER = (  # Bots, games, seed, and the first bot's target.
    ("normal,random", 2000, 9101, 0.85),
    ("easy,random", 2000, 9103, 0.55),
    ("normal,easy", 2000, 9102, 0.60),
    ("hard,normal", 2000, 9104, 0.58),
    ("expert,normal", 1000, 9105, 0.63),
    ("expert,hard", 2000, 9106, 0.55),
    ("expert,normal,normal,normal", 300, 9107, 0.33),
)


def main():
    met = []
    for bots, games, seed, target in LADDER:
        tally = first_bot(bots, games, seed)
        what = f"{bots}, {games} games"
        met.append(check(what, str(tally), f">= {target:.0%}", tally.score >= target))
    return all(met)


def first_bot(names, games, seed):
    bots = tuple(bot_named(GAME, name) for name in names.split(","))
    contest = Contest(GAME, bots, built_in_decks(GAME), seed)
    standings = Standings(contest)
    for bout in play(contest, games, jobs=os.cpu_count() or 1):
        standings.add(bout)
    return standings.bots[0]

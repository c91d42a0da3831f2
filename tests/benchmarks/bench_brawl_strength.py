"""Brawl's ladder under both rule sets, every bot at Normal's speed."""

import os
from dataclasses import replace

from ai.arena import Contest, play
from ai.levels import bot_named
from ai.standings import Standings
from engine.games.brawl.game import GAME
from saves.decks import built_in_decks
from tests.benchmarks.report import check, note

SLOW = True
SEED = 5101
RUNGS = (  # The stronger bot, the weaker, rounds, and the least that the stronger must score.
    ("easy", "random", 600, 0.55),
    ("normal", "random", 600, 0.85),
    ("normal", "easy", 600, 0.55),
    ("hard", "normal", 600, 0.57),
    ("expert", "normal", 600, 0.63),
)
TOP_RUNG = ("expert", "hard", 600)


def contest(rules, first, second, seed=SEED):
    """What `cardjungle arena brawl --rules RULES --bots FIRST,SECOND --seed SEED` plays."""
    speed = bot_named("brawl", "normal").speed
    bots = tuple(replace(bot_named("brawl", name), speed=speed) for name in (first, second))
    return Contest("brawl", bots, built_in_decks("brawl", rules), seed, {"rules": rules})


def score(rules, first, second, rounds, seed=SEED):
    """The first bot's tally."""
    pairing = contest(rules, first, second, seed)
    standings = Standings(pairing)
    for bout in play(pairing, rounds, os.cpu_count() or 1):
        standings.add(bout)
    return standings.bots[0]


def main():
    met = []
    for rules in GAME.rule_sets:
        for first, second, rounds, least in RUNGS:
            tally = score(rules, first, second, rounds)
            what = f"{rules}: {first} against {second}, {rounds} rounds"
            met.append(check(what, str(tally), f"at least {least:.0%}", tally.score >= least))
        note("{}: {} against {}, {} rounds".format(rules, *TOP_RUNG), str(score(rules, *TOP_RUNG)))
    return all(met)

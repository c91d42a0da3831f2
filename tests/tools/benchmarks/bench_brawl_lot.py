"""Plays every pairing that Brawl's lot allows again, in the arena and on a fresh seed."""

from dataclasses import replace
from itertools import combinations

from ai.games.brawl.bots.pairings import FAIR, fair_rivals
from ai.strength.standings import Standings
from engine.games.brawl.game import GAME
from tests.tools.benchmarks.contests import bouts, contest
from tests.tools.benchmarks.report import check

SLOW = True
SEED, ROUNDS = 5200, 1000


def main():
    met = []
    for rules in GAME.rule_sets:
        field = contest(GAME.name, "normal,normal", SEED, rules)
        for number, (one, other) in enumerate(combinations(field.decks, 2)):
            if other.name in fair_rivals(one.name):
                pairing = replace(field, decks=(one, other), seed=SEED + number)
                standings = Standings(pairing)
                for bout in bouts(pairing, ROUNDS):
                    standings.add(bout)
                tally, what = standings.decks[0], f"{one.name} against {other.name}"
                met.append(check(what, str(tally), "42% to 58%", FAIR[0] <= tally.score <= FAIR[1]))
    return all(met)

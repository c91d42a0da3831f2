"""Checks on a fresh seed that every pairing of Brawl's decks that is listed as fair is fair."""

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
        all_decks = contest(GAME.name, "normal,normal", SEED, rules)
        for number, (one, other) in enumerate(combinations(all_decks.decks, 2)):
            if other.name in fair_rivals(one.name):
                pairing = replace(all_decks, decks=(one, other), seed=SEED + number)
                standings = Standings(pairing)
                for bout in bouts(pairing, ROUNDS):
                    standings.add(bout)
                tally, what = standings.decks[0], f"{one.name} against {other.name}"
                met.append(check(what, str(tally), "42% to 58%", FAIR[0] <= tally.score <= FAIR[1]))
    return all(met)

"""Brawl's strength against the search budget, with and without Expert's knowledge."""

from engine.games.brawl.game import GAME
from tests.tools.benchmarks.brawl_fields import field_contest
from tests.tools.benchmarks.contests import show

SLOW = True
SEED, ROUNDS = 5102, 300
BUDGETS = (15, 50, 150, 500)


def main():
    for budget in BUDGETS:
        for rules in GAME.rule_sets:
            for bot in (f"hard:{budget}", f"expert:{budget}"):
                show(field_contest(rules, f"{bot},normal", SEED), ROUNDS)
    return True

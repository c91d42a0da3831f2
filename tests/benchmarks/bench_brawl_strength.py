"""Brawl's ladder under both rule sets, every bot at Normal's speed."""

from engine.games.brawl.game import GAME
from tests.benchmarks.contests import contest, rung

SLOW = True
SEED, ROUNDS = 5101, 600
LADDER = (  # Bots, and the first one's target.
    ("easy,random", 0.55),
    ("normal,random", 0.85),
    ("normal,easy", 0.55),
    ("hard,normal", 0.57),
    ("expert,normal", 0.63),
    ("expert,hard", 0.55),
)


def main():
    met = [
        rung(contest(GAME.name, bots, SEED, rules), ROUNDS, least)
        for rules in GAME.rule_sets
        for bots, least in LADDER
    ]
    return all(met)

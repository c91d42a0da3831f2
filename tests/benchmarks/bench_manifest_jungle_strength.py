"""Manifest Jungle's ladder, and Hard against the one-trick bots."""

from tests.benchmarks.contests import contest, rung

SLOW = True
GAME = "manifest-jungle"
SEED = 3102
LADDER = (  # Bots, games, the first bot's target, and any limit on its losses.
    ("easy,random", 400, 0.55),
    ("normal,random", 400, 0.88, 0.02),
    ("normal,easy", 1000, 0.55),
    ("hard,normal", 400, 0.58),
    ("hard,rush", 150, 0.55),
    ("hard,camper", 100, 0.65),
    ("expert,normal", 150, 0.63),
    ("expert,hard", 200, 0.55),
)


def main():
    met = [rung(contest(GAME, bots, SEED), *targets) for bots, *targets in LADDER]
    return all(met)

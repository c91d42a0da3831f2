"""Manifest Jungle's ladder, and Hard against the one-trick bots, with the published factions."""

from tests.benchmarks.contests import rung
from tests.benchmarks.manifest_jungle_factions import PUBLISHED, between

SLOW = True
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
    met = [rung(between(PUBLISHED, bots, SEED), *targets) for bots, *targets in LADDER]
    return all(met)

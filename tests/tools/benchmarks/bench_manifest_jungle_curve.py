"""Strength against budget in Manifest Jungle: both searches against Normal. It has no target."""

from tests.tools.benchmarks.contests import show
from tests.tools.benchmarks.manifest_jungle_factions import PUBLISHED, between

SLOW = True
SEED = 3103
GAMES = 200


def main():
    for bot in ("hard:15", "hard:60", "hard:240", "expert:60"):
        show(between(PUBLISHED, f"{bot},normal", SEED), GAMES)
    return True

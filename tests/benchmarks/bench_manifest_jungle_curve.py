"""Strength against budget in Manifest Jungle: both searches against Normal. It has no target."""

from tests.benchmarks.contests import contest, show

SLOW = True
SEED = 3103
GAMES = 200


def main():
    for bot in ("hard:15", "hard:60", "hard:240", "expert:60"):
        show(contest("manifest-jungle", f"{bot},normal", SEED), GAMES)
    return True

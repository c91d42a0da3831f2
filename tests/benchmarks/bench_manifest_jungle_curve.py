"""Strength against budget in Manifest Jungle: both searches against Normal. It has no target."""

from tests.benchmarks.bench_manifest_jungle_strength import duel
from tests.benchmarks.report import note

SLOW = True
SEED = 3103
GAMES = 200


def main():
    for bot in ("hard:15", "hard:60", "hard:240", "expert:60"):
        note(f"{bot} v normal, {GAMES} games", str(duel(bot, "normal", GAMES, SEED)[0]))
    return True

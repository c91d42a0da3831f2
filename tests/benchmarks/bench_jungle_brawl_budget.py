"""Strength against budget, each search against Normal. The ladder has the levels' own budgets."""

from tests.benchmarks.bench_jungle_brawl import first_bot
from tests.benchmarks.report import note

SLOW = True
GAMES, SEED = 1000, 9200
BOTS = ("hard:30", "hard:200", "hard:3000", "expert:30", "expert:200")


def main():
    for bot in BOTS:
        note(f"{bot} against Normal, {GAMES} games", first_bot(f"{bot},normal", GAMES, SEED))
    return True

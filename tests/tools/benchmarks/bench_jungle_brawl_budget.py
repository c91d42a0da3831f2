"""Strength against budget, each search against Normal. The ladder has the levels' own budgets."""

from tests.tools.benchmarks.contests import contest, show

SLOW = True
GAMES, SEED = 1000, 9200
BOTS = ("hard:30", "hard:200", "hard:3000", "expert:30", "expert:200")


def main():
    for bot in BOTS:
        show(contest("jungle-brawl", f"{bot},normal", SEED), GAMES)
    return True

"""Jungle Brawl's ladder."""

from tests.benchmarks.contests import contest, rung

SLOW = True
GAME = "jungle-brawl"
LADDER = (  # Bots, games, seed, and the first bot's target.
    ("normal,random", 2000, 9101, 0.85),
    ("easy,random", 2000, 9103, 0.55),
    ("normal,easy", 2000, 9102, 0.60),
    ("hard,normal", 2000, 9104, 0.58),
    ("expert,normal", 1000, 9105, 0.63),
    ("expert,hard", 2000, 9106, 0.55),
    ("expert,normal,normal,normal", 300, 9107, 0.33),
)


def main():
    met = [rung(contest(GAME, bots, seed), games, least) for bots, games, seed, least in LADDER]
    return all(met)

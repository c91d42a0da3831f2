"""Manifest Jungle's ladder, and Hard against the one-trick bots."""

from tests.benchmarks.contests import contest, rung, tallies
from tests.benchmarks.report import check

SLOW = True
GAME = "manifest-jungle"
SEED = 3102
LADDER = (  # Bots, games, and the first bot's target.
    ("easy,random", 400, 0.55),
    ("normal,random", 400, 0.88),
    ("normal,easy", 1000, 0.55),
    ("hard,normal", 400, 0.58),
    ("hard,rush", 150, 0.55),
    ("hard,camper", 100, 0.65),
    ("expert,normal", 150, 0.63),
    ("expert,hard", 200, 0.55),
)


def seldom_loses_to_random(games):
    lost = tallies(contest(GAME, "normal,random", SEED), games)[1].wins
    return check(
        "games that Normal lost to random", f"{lost} of {games}", "<= 2%", lost <= games / 50
    )


def main():
    met = [rung(contest(GAME, bots, SEED), games, least) for bots, games, least in LADDER]
    return all([*met, seldom_loses_to_random(400)])

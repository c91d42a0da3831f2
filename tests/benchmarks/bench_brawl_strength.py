"""Brawl's ladder under both rule sets and with the later decks, every bot at Normal's speed."""

from tests.benchmarks.brawl_fields import FIELDS, field_contest
from tests.benchmarks.contests import rung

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
    met = []
    for field in FIELDS:
        print(f"-- {field}", flush=True)
        met += [rung(field_contest(field, bots, SEED), ROUNDS, least) for bots, least in LADDER]
    return all(met)

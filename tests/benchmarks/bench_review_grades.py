"""Whether the review tells good play from bad, and whether its luck is blind to both.

Random, Easy and Hard each play 50 games against Normal, and each game is reviewed with few samples:
that makes one game's figures rough, but leaves their mean unbiased. For one game alone, or another
seed: `python -m tests.benchmarks.bench_review_grades GAME [SEED]`.
"""

import asyncio
import sys
from itertools import pairwise

from ai.review import Review, right_here
from ai.sampling import Effort, Estimate
from engine.catalog import GAMES
from tests.ai.bouts import bout
from tests.benchmarks.report import check, note

SLOW = True
GAMES_EACH = 50
SEED = 6101
WORST_FIRST = ("random", "easy", "hard")
SAMPLES = {"jungle-brawl": 60, "manifest-jungle": 4, "brawl": 12}


def ledgers(game, bot, seed):
    for number in range(GAMES_EACH):
        played = bout(game, (bot, "normal"), seed, number)
        review = Review(played.match, played.bots.index(0), Effort(SAMPLES[game], seed=number))
        asyncio.run(review.work(right_here))
        yield review.ledger


def points(estimate):
    return f"{100 * estimate.mean:.1f} ± {196 * estimate.error:.1f}"


def main(games=GAMES, seed=SEED):
    met = True
    for game in games:
        play = {}
        for bot in WORST_FIRST:
            drawn_up = list(ledgers(game, bot, seed))
            play[bot] = Estimate.of([ledger.play.mean for ledger in drawn_up])
            luck = Estimate.of([ledger.luck.mean for ledger in drawn_up])
            note(f"{game}, {bot}: points of play", points(play[bot]))
            note(f"{game}, {bot}: points of luck", points(luck))
        for worse, better in pairwise(WORST_FIRST):
            gap = Estimate.total([play[better], play[worse].times(-1)])
            met &= check(
                f"{game}: {worse} below {better}", points(gap), "above 0", gap.clears(1.96)
            )
    return met


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:2] or GAMES, *map(int, sys.argv[2:3])))

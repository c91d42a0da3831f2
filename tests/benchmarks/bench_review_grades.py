"""Whether the review tells good play from bad.

Random, Easy and Hard each play 50 games against Normal. Their moves are graded with few samples:
that makes one game's figure rough, but leaves the mean unbiased. For one game alone, or another
seed: `python -m tests.benchmarks.bench_review_grades GAME [SEED]`.
"""

import asyncio
import sys
from itertools import pairwise

from ai.coach.review import Review
from ai.search.effort import Effort
from ai.search.estimate import Estimate
from engine.catalog import GAMES
from tests.ai.bouts import bout
from tests.ai.running import right_here
from tests.benchmarks.report import check, note

SLOW = True
GAMES_EACH = 50
SEED = 6102
WORST_FIRST = ("random", "easy", "hard")
SAMPLES = {"jungle-brawl": 200, "manifest-jungle": 20, "brawl": 40}


def graded(game, bot, seed, number):
    played = bout(game, (bot, "normal"), seed, number)
    review = Review(played.match, played.bots.index(0), Effort(SAMPLES[game], seed=number))
    asyncio.run(review.grade_moves(right_here))
    return review.play.mean


def points(estimate):
    return f"{100 * estimate.mean:+.1f} ± {196 * estimate.error:.1f}"


def main(games=GAMES, seed=SEED):
    met = True
    for game in games:
        play = {}
        for bot in WORST_FIRST:
            play[bot] = [graded(game, bot, seed, number) for number in range(GAMES_EACH)]
            note(f"{game}: {bot}'s play, in points", points(Estimate.of(play[bot])))
        for worse, better in pairwise(WORST_FIRST):  # They met the same deals.
            gap = Estimate.of([b - w for w, b in zip(play[worse], play[better], strict=True)])
            what = f"{game}: {better} over {worse}"
            met &= check(what, points(gap), "above 0", gap.clears(1.96))
    return met


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:2] or GAMES, *map(int, sys.argv[2:3])))

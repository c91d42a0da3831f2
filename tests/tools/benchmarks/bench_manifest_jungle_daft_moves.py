"""Counts the daft moves that Hard and Expert make against each other in Manifest Jungle."""

from collections import Counter

from tests.tools.benchmarks.contests import bouts, contest
from tests.tools.benchmarks.daft_moves import KINDS, STANDING, daft_moves
from tests.tools.benchmarks.report import check

SLOW = True
SEED, GAMES = 24001, 200
LEVELS = ("hard", "expert")


def main(games=GAMES):
    counts = Counter()
    for bout in bouts(contest("manifest-jungle", ",".join(LEVELS), SEED), games):
        counts.update((LEVELS[bout.bots[each.seat]], each.kind) for each in daft_moves(bout.match))
    met = []
    for level in LEVELS:
        for kind in KINDS:
            count, most = counts[level, kind], 0 if kind == STANDING else games // 10
            figure = f"{count} in {games} games"
            met.append(check(f"{level}: {kind}", figure, f"<= {most}", count <= most))
    return all(met)

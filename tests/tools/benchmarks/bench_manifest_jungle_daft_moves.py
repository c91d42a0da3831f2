"""Counts the daft moves that Hard and Expert make against each other in Manifest Jungle.

The games are the first of the ladder's top rung.
"""

from collections import Counter

from tests.tools.benchmarks.bench_ladder import rung_contest
from tests.tools.benchmarks.contests import bouts
from tests.tools.benchmarks.daft_moves import KINDS, STANDING, daft_moves
from tests.tools.benchmarks.report import check

SLOW = True
GAMES = 200
LEVELS = ("expert", "hard")


def main(games=GAMES):
    counts = Counter()
    for bout in bouts(rung_contest("manifest-jungle", "", ",".join(LEVELS)), games):
        counts.update((LEVELS[bout.bots[each.seat]], each.kind) for each in daft_moves(bout.match))
    met = []
    for level in LEVELS:
        for kind in KINDS:
            count, most = counts[level, kind], 0 if kind == STANDING else games // 10
            figure = f"{count} in {games} games"
            met.append(check(f"{level}: {kind}", figure, f"<= {most}", count <= most))
    return all(met)

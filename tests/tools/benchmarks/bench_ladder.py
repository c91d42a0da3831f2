"""Each level against the one below it, in every game. `make ladder` runs this, compiled."""

import time
from dataclasses import replace

from tests.tools.benchmarks.contests import contest, rung
from tests.tools.benchmarks.report import check

SLOW = True
SEED = 13001
RUNGS = ("easy,random", "normal,easy", "hard,normal", "expert,hard")
GAMES = {  # For each rung.
    ("manifest-jungle", ""): (100, 300, 160, 120),
    ("brawl", "standard"): (100, 100, 160, 160),
    ("brawl", "colours"): (100, 160, 160, 160),
    ("jungle-brawl", ""): (400, 600, 400, 600),
}


def main():
    began, met = time.perf_counter(), []
    for (game, rules), numbers in GAMES.items():
        print(f"-- {game}", flush=True)
        for bots, games in zip(RUNGS, numbers, strict=True):
            fair = replace(contest(game, bots, SEED, rules), duplicate=True, subtract_luck=True)
            met.append(rung(fair, games, 0.55))
    minutes = (time.perf_counter() - began) / 60
    return all([*met, check("the whole ladder", f"{minutes:.0f} minutes", "< 60", minutes < 60)])

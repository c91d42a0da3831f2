"""How often bots in the player's seat finish an expedition. `make bench-compiled ONLY=expeditions`.

They choose their way at random, and build any map as their level does.
 To choose rewards well is to take the one that did most for
Normal, added alone to the first deck, in other games than these. For one game alone:
`python -m tests.tools.benchmarks.bench_expeditions GAME [SEED]`.
"""

import os
import sys
from dataclasses import replace
from functools import partial
from random import Random
from statistics import fmean, median

from msgspec import structs

from ai.arena import play_match
from ai.levels import bot_named
from ai.processes import in_order
from ai.strength.rating import HUMAN_SPEED
from ai.strength.standings import Tally
from engine.catalog import GAMES
from engine.errors import DeckError
from engine.modes.expedition import runs
from saves.game_data import campaign_for
from tests.tools.benchmarks.report import check, note
from tests.tui.expedition.helpers import match_at

SLOW = True
SEED = 16001
SIZES = {  # Games for each reward, runs for a rule-based bot, and runs for Expert.
    "jungle-brawl": (1200, 600, 60),
    "manifest-jungle": (250, 400, 40),
    "brawl": (400, 400, 30),
}
TARGETS = {
    (1, "easy"): (0.05, 0.25),
    (1, "normal"): (0.35, 0.65),
    (5, "normal"): (0.0, 0.05),
    (5, "expert"): (0.2, 0.6),
}


def played(run, stop, level):
    bot = replace(bot_named(run.campaign.game, level), speed=HUMAN_SPEED)
    match = match_at(run, stop, bot)
    play_match(match)
    return match


def whole_run(game, depth, level, worths, seed, number):
    """Whether it is finished, and the moves in all of its games. No `worths` chooses at random."""
    run, moves = runs.new_run(campaign_for(game), depth, seed * 10**6 + number, ""), 0
    rng = Random(f"{seed}/{number}/choices")
    while not run.is_over:
        run = runs.with_stop_chosen(run, rng.choice(runs.next_stops(run)))
        match = played(run, run.playing, level)
        run, moves = run.with_result(match.outcome.score(0)), moves + len(match.log)
        if runs.is_owed_a_reward(run):
            offers = runs.rewards_offered(run, run.path[-1])
            rng.shuffle(offers)
            run = runs.with_reward(
                run, max(offers, key=worths.__getitem__) if worths else offers[0]
            )
    return run.is_finished, len(run.attempts), moves


def worth_of(game, seed, games, reward):
    """Normal's score at any stop of the first depth, with that one reward."""
    scores = []
    for number in range(games):
        run = runs.new_run(campaign_for(game), 1, -seed * 10**6 - number, "")
        try:
            run = structs.replace(run, deck=runs.deck_with_reward(run, reward))
        except DeckError:  # It builds on another reward.
            return None
        scores.append(played(run, number % len(run.trail), "normal").outcome.score(0))
    return fmean(scores)


def worths_in(game, seed):
    job = partial(worth_of, game, seed, SIZES[game][0])
    worths = list(in_order(job, len(campaign_for(game).rewards), os.cpu_count() or 1))
    usual = median(filter(None, worths))
    return [usual if worth is None else worth for worth in worths]


def finishes(game, depth, level, worths, seed):
    """The share of runs that are finished, that with its interval, and those runs."""
    count = SIZES[game][2] if level == "expert" else SIZES[game][1] // (1 if depth in (1, 5) else 4)
    job = partial(whole_run, game, depth, level, worths, seed)
    finished = [run for run in in_order(job, count, os.cpu_count() or 1) if run[0]]
    tally = Tally(level, count, len(finished), len(finished))
    return tally.score, f"{tally}, {count}", finished


def main(games=GAMES, seed=SEED):
    met = True
    for game in games:
        worths = worths_in(game, seed)
        at_random, figure, _ = finishes(game, 1, "normal", None, seed)
        note(f"{game}: Normal, rewards at random", figure)
        for (depth, level), (least, most) in TARGETS.items():
            share, figure, finished = finishes(game, depth, level, worths, seed)
            target = f"{least:.0%} to {most:.0%}"
            met &= check(f"  depth {depth}, {level}", figure, target, least <= share < most)
            if (depth, level) == (1, "normal"):
                gain = share - at_random
                met &= check("    over choosing at random", f"{gain:+.1%}", ">= 10", gain >= 0.1)
                _, tables, moves = map(median, zip(*finished, strict=True))
                note("    a finished run", f"{tables:.0f} games, {moves:.0f} moves")
        for depth in (2, 3, 4):
            note(f"  depth {depth}, normal", finishes(game, depth, "normal", worths, seed)[1])
    return met


if __name__ == "__main__":
    sys.exit(not main(sys.argv[1:2] or GAMES, *map(int, sys.argv[2:3])))

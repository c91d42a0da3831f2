"""Whether a Brawl expedition's Freeze lock stops a rush, and how often it holds Normal up.

Each plays the same fights of the first depth, from step 6 to the last before the boss, with and
without the lock. The first charms are ones that reward discarding down to the Freezes.
"""

import os
from dataclasses import replace
from functools import partial
from random import Random

from msgspec import structs

from ai.arena import play_match
from ai.levels import bot_named
from ai.processes import in_order
from ai.strength.rating import HUMAN_SPEED
from ai.strength.standings import Tally
from engine.games.brawl.cards import FREEZES
from engine.modes.expedition import runs
from saves.game_data import campaign_for
from tests.tools.benchmarks.report import check, note
from tests.tui.expedition.helpers import match_at

SLOW = True
SEED, FIGHTS, FIRST_STEP = 27002, 200, 6
HANDFULS = (("Corner Stone", "Mooring Rope", "Hare's Foot"), ("Owl's Eye",))


def one_fight(charms, level, is_locked, seed, number):
    """Return the player's score, the rounds played, and those in which the lock held them up."""
    run = runs.new_run(campaign_for("brawl"), 1, seed * 10**6 + number, "")
    campaign = run.campaign
    if not is_locked:
        campaign = structs.replace(campaign, options={**campaign.options, "freeze_lock": 0})
    run = structs.replace(run, campaign=campaign, charms=charms)
    stops = [
        index
        for index, stop in enumerate(run.trail)
        if stop.kind in ("fight", "hard") and stop.step + 1 >= FIRST_STEP
    ]
    bot = replace(bot_named("brawl", level), speed=HUMAN_SPEED)
    match, held_up = match_at(run, Random(run.seed).choice(stops), bot), set()

    def watch():
        view = match.view(0)
        if view.deck_sizes[0] <= FREEZES and view.freeze_wait(0):
            held_up.add(view.round)

    match.subscribe(watch)
    play_match(match)
    return match.outcome.score(0), match.view(0).round, len(held_up)


def series(charms, level, is_locked, seed, fights, jobs):
    """Play and print one series of fights, and return its tally."""
    tally, job = Tally(""), partial(one_fight, charms, level, is_locked, seed)
    scores, rounds, held_up = zip(*in_order(job, fights, jobs), strict=True)
    for score in scores:
        tally.add(score)
    waits = f", held up in {sum(held_up)} of {sum(rounds)} rounds" if is_locked else ""
    note(f"  {level}, {'with' if is_locked else 'without'} the lock", f"{tally}{waits}")
    return tally


def main(seed=SEED, fights=FIGHTS, jobs=None):
    results = []
    for charms in HANDFULS:
        print(f"{', '.join(charms)}: {fights} fights each")
        play = partial(series, charms, seed=seed, fights=fights, jobs=jobs or os.cpu_count() or 1)
        _, normal = play("normal", False), play("normal", True)
        for trick in ("dumper", "ambusher"):
            _, tally = play(trick, False), play(trick, True)
            is_met = tally.interval[1] < normal.interval[0]
            results.append(
                check(f"  The {trick}", f"{tally.score:.1%}", "clearly < Normal", is_met)
            )
    return all(results)

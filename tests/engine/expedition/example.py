"""Runs of the example campaign in the manual, so that no game's content can change these tests."""

import re
import tomllib
from functools import cache
from pathlib import Path

from msgspec.structs import replace

from engine.modes.expedition import runs
from engine.modes.expedition.campaign import Offer, TrailEvent, read_campaign
from engine.modes.expedition.state import Stop
from saves.decks import built_in_decks

MANUAL = Path(__file__).parents[3] / "docs" / "internals" / "modes.md"


def example_data():
    return tomllib.loads(re.search("```toml(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1])


def campaign_of(data):
    return read_campaign("jungle-brawl", data, built_in_decks("jungle-brawl"))


@cache
def example():
    return campaign_of(example_data())


def run_along(*kinds, seed=1, depth=1, **content):
    """Return a new run whose one route has stops of these kinds, and then the boss.

    Every fight is against Gecko, and `content` replaces parts of the campaign.
    """
    campaign = replace(example(), most_meetings=0, hard_options={}, **content)
    prizes = (len(campaign.rewards), *range(len(campaign.rewards)))
    trail = [
        Stop(step, 1, kind, (step + 1,), prizes, 0 if kind in ("fight", "hard") else None)
        for step, kind in enumerate(kinds)
    ]
    boss = Stop(len(kinds), 1, "boss", (), character=len(campaign.characters))
    return replace(runs.new_run(campaign, depth, seed, "0" * 16), trail=(*trail, boss))


def at_an_event(choice, seed=1, **state):
    """Return a run at an event whose first choice is this one, with a fight to follow."""
    event = TrailEvent("Test", "A test.", (replace(choice, label="Do it"), Offer("Walk on")))
    return onward(replace(run_along("event", "fight", seed=seed, events=(event,)), **state))


def onward(run, score=None):
    """Return the run at its next stop, or after that stop's fight if there is a score."""
    run = runs.with_stop_chosen(runs.with_stop_left(run), runs.next_stops(run)[0])
    return run if score is None else runs.with_result(run, score)


def allowed_offers(run):
    return [n for n in range(len(run.open_visit.offers)) if not runs.why_not(run, n)]

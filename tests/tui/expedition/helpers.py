"""Runs at any stage, with no need to play the games that lead there."""

from random import Random

from ai.catalog import strategy_for
from engine.match import Match
from engine.setup import Player
from saves.expeditions import Logbook, logbook_file
from saves.store import Store
from tui.expedition import runs
from tui.expedition.campaigns import campaign_for

JUNGLE_BRAWL = "jungle-brawl"


def run_after(*scores, game=JUNGLE_BRAWL, seed=5, depth=1, takes_the_last=True):
    """Always by the last way, and with the prize."""
    run = runs.new_run(campaign_for(game), depth, seed, "0123456789abcdef")
    for number, score in enumerate(scores, 1):
        run = runs.with_result(runs.going_to(run, runs.ways_on(run)[-1]), score)
        if runs.is_owed_a_reward(run) and (takes_the_last or number < len(scores)):
            run = runs.taking(run, runs.offers_at(run, run.path[-1])[0])
    return run


def match_at(run, stop, bot=None):
    """With any map built for the player as for a bot of that level."""
    strategy = strategy_for(run.campaign.game)
    setup, seed = runs.setup_at(run, stop, Player("You", bot))
    return Match(strategy.game, strategy.prepare(setup, Random(f"{seed}/table")), seed)


def stored(run, beside=None):
    """`beside` is a logbook whose records are kept."""
    logbook = Logbook(run, beside.best, beside.deepest) if beside else Logbook(run)
    logbook_file(Store(), run.campaign.game).update(lambda _: logbook)
    return run

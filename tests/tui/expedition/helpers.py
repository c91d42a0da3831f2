"""Runs at any stage, with no need to play the games that lead there."""

from ai.catalog import strategy_for
from engine.match import Match
from engine.modes.expedition import runs
from engine.modes.expedition.state import Logbook
from engine.modes.expedition.stop_tables import seed_of_next_game, setup_at
from engine.setup import Player
from saves.expeditions import logbook_file
from saves.game_data import campaign_for
from saves.store import Store
from tui.play.tables import prepared, roster_for

JUNGLE_BRAWL = "jungle-brawl"


def run_after(*scores, game=JUNGLE_BRAWL, seed=5, depth=1, takes_the_last=True):
    """Always by the last way, and with the prize."""
    run = runs.new_run(campaign_for(game), depth, seed, "0123456789abcdef")
    for number, score in enumerate(scores, 1):
        run = runs.with_stop_chosen(run, runs.next_stops(run)[-1]).with_result(score)
        if runs.is_owed_a_reward(run) and (takes_the_last or number < len(scores)):
            run = runs.with_reward(run, runs.rewards_offered(run, run.path[-1])[0])
    return run


def match_at(run, stop, bot=None):
    """With any map built for the player as for a bot of that level."""
    strategy = strategy_for(run.campaign.game)
    setup = setup_at(roster_for(run.campaign.game), run, stop, Player("You", bot))
    seed = seed_of_next_game(run)
    return Match(strategy.game, prepared(run.campaign.game, setup, seed), seed)


def stored(run, beside=None):
    """`beside` is a logbook whose records are kept."""
    logbook = Logbook(run, beside.best, beside.deepest) if beside else Logbook(run)
    logbook_file(Store(), run.campaign.game).update(lambda _: logbook)
    return run

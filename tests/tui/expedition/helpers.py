"""Runs at any stage, with no need to play the games that lead there."""

from msgspec.structs import replace

from ai.catalog import strategy_for
from engine.match import Match
from engine.modes.expedition import runs
from engine.modes.expedition.casting import stops_after
from engine.modes.expedition.logbook import Logbook
from engine.modes.expedition.stop_tables import seed_of_next_game, setup_at
from engine.setup import Player
from saves.expeditions import logbook_file
from saves.game_data import campaign_for
from saves.store import Store
from tui.play.tables import prepared, roster_for

JUNGLE_BRAWL = "jungle-brawl"


def run_after(*scores, game=JUNGLE_BRAWL, seed=5, depth=1, takes_the_last=True):
    """Return a run after fights with these scores, which takes each prize and goes the last way.

    Unless a reward is left open, its last way is to a fight.
    """
    run = runs.new_run(campaign_for(game), depth, seed, "0123456789abcdef")
    for number, score in enumerate(scores, 1):
        run = runs.with_result(runs.with_stop_chosen(run, runs.next_stops(run)[-1]), score)
        if takes_the_last or number < len(scores):
            run = before_a_fight(runs.with_offer_taken(run, 0))
    return run


def before_a_fight(run):
    """Go on by the last way until that leads to a fight, with no change of lives on the way."""
    while not run.is_over and (run.open_visit or not run.trail[runs.next_stops(run)[-1]].is_fight):
        run = runs.with_stop_left(runs.with_stop_chosen(run, runs.next_stops(run)[-1]))
        if visit := run.open_visit:
            choices = (runs.with_offer_taken(run, n) for n in range(len(visit.offers)))
            run = replace(next(each for each in choices if each != run), lives=run.lives)
    return run


def run_at(kind, game=JUNGLE_BRAWL, seed=5, depth=1):
    """Return a run with no loss that can go next to a stop of that kind, and that stop."""
    run = runs.new_run(campaign_for(game), depth, seed, "0123456789abcdef")
    goal = next(number for number, stop in enumerate(run.trail) if stop.kind == kind)
    while goal not in runs.next_stops(run):
        way = next(to for to in runs.next_stops(run) if goal in stops_after(run.trail, to))
        run = runs.with_stop_chosen(run, way)
        if run.playing is not None:
            run = runs.with_result(run, 1)
        if visit := run.open_visit:
            for offer in range(len(visit.offers)) if run.trail[way].kind != "trader" else ():
                run = runs.with_offer_taken(run, offer)
            run = runs.with_stop_left(run)
    return run, goal


def match_at(run, stop, bot=None):
    """With any map built for the player as for a bot of that level."""
    strategy = strategy_for(run.campaign.game)
    setup = setup_at(roster_for(run.campaign.game), run, stop, Player("You", bot))
    seed = seed_of_next_game(run)
    return Match(strategy.game, prepared(run.campaign.game, setup, seed), seed)


def stored(run, beside=None):
    """`beside` is a logbook whose records are kept."""
    logbook = replace(beside, run=run) if beside else Logbook(run)
    logbook_file(Store(), run.campaign.game).update(lambda _: logbook)
    return run

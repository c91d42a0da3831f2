"""What holds on every trail of every game's campaign, and on every route along it."""

from collections import Counter
from functools import cache
from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from engine.catalog import GAMES
from engine.modes.expedition import runs
from engine.modes.expedition.campaign import Offer, TrailEvent
from engine.modes.expedition.casting import first_fights, party_of
from engine.modes.expedition.logbook import Logbook, progress
from engine.modes.expedition.offers import visit_to
from engine.modes.expedition.stop_tables import charms_at
from engine.modes.expedition.text import describe_offer, describe_route, table_facts
from saves.expeditions import logbook_file
from saves.format import SAVE, contents_of, unpack_record
from saves.game_data import campaign_for
from saves.record import Record
from saves.store import Store
from tests.engine.expedition.example import allowed_offers
from tests.tui.expedition.helpers import match_at

pytestmark = pytest.mark.parametrize("game", GAMES)
TRAILS, ROUTES = 40, 15


@cache
def start(game, seed):
    campaign = campaign_for(game)
    hero = campaign.heroes[seed % len(campaign.heroes)]
    return runs.new_run(campaign, seed % len(campaign.depths) + 1, seed, "0" * 16, hero)


@cache
def stages(game, seed):
    """Return every stage of a run that reaches the boss, with random choices and results.

    With an odd seed it seeks out fights, which is what tests the cast.
    """
    seen, rng = [start(game, seed)], Random(seed)
    while not (run := seen[-1]).is_over:
        if run.open_visit:
            offer = rng.choice(allowed_offers(run) + [None] * runs.can_leave(run))
            run = runs.with_stop_left(run) if offer is None else runs.with_offer_taken(run, offer)
        elif run.playing is not None:
            run = runs.with_result(run, rng.choice([1, 1, 1, 1, 0.5, 0 if run.lives > 1 else 1]))
        else:
            fights = [to for to in runs.next_stops(run) if run.trail[to].is_fight and seed % 2]
            run = runs.with_stop_chosen(run, rng.choice(fights or runs.next_stops(run)))
        seen.append(run)
    return seen


def test_every_way_leads_to_the_boss_and_every_route_has_the_depths_number_of_fights(game):
    for seed in range(TRAILS):
        run = start(game, seed)
        trail, depth, fights = run.trail, runs.depth_of(run), {}
        assert runs.reachable(run) == set(range(len(trail)))
        for number, stop in reversed(list(enumerate(trail))):
            assert {trail[to].step for to in stop.ways} == {stop.step + 1} - {depth.steps}
            later = {count for to in stop.ways for count in fights[to]} or {0}
            fights[number] = {count + stop.is_fight for count in later}
        counts = {count for first in runs.next_stops(run) for count in fights[first]}
        assert depth.fights[0] <= min(counts) <= max(counts) <= depth.fights[1]


def test_most_stops_have_a_choice_of_ways_and_a_hard_fight_can_always_be_avoided(game):
    for seed in range(TRAILS):
        trail = start(game, seed).trail
        forks = [stop.ways for stop in trail if stop.step < trail[-1].step - 1]
        assert sum(len(ways) > 1 for ways in forks) >= len(forks) * 2 / 3
        assert all({trail[to].kind for to in ways} != {"hard"} for ways in forks)
        assert {"fight", "hard", "camp", "trader", "event"} < {stop.kind for stop in trail}


def test_the_seed_decides_the_trail_and_either_boss_can_be_drawn(game):
    assert runs.new_run(campaign_for(game), 1, 0, "0" * 16) == start(game, 0)
    assert len({start(game, seed).trail for seed in range(TRAILS)}) == TRAILS
    drawn = {runs.boss_of(start(game, seed)).name for seed in range(TRAILS)}
    assert drawn == {boss.name for boss in campaign_for(game).bosses}


def test_no_way_leads_to_somebody_just_met_or_met_twice_and_no_event_repeats(game):
    for seed in range(ROUTES):
        for run in stages(game, seed):
            parties = [
                party_of(runs.character_at(run, n)) for n in run.path if run.trail[n].is_fight
            ]
            met = Counter(name for party in parties for name in party)
            for stop in first_fights(run.trail, runs.next_stops(run)) if parties else ():
                for name in party_of(runs.character_at(run, stop)):
                    assert (name not in parties[-1], met[name] < 2) == (True, True)
        events = [visit.event for visit in run.visits if visit.event is not None]
        assert len(set(events)) == len(events)


def test_a_win_offers_three_different_rewards_and_a_hard_one_a_charm(game):
    for seed in range(ROUTES):
        for run in stages(game, seed):
            if not (visit := run.open_visit):
                continue
            texts = [describe_offer(run, offer) for offer in visit.offers]
            assert all(text.title and text.effect for text in texts)
            if run.trail[visit.stop].is_fight:
                assert len({text.card or text.title for text in texts}) == 3
                assert len(allowed_offers(run)) == 3 - len(visit.taken)
            if run.trail[visit.stop].kind == "hard":
                assert texts[0].charm


def test_every_change_is_progress_so_a_conflict_copy_never_takes_one_back(game):
    for seed in range(ROUTES):
        for before, after in pairwise(stages(game, seed)):
            assert progress(before) < progress(after)
            assert Logbook(before).joined(Logbook(after)).run == after
            assert before.is_over or progress(before) < progress(replace(before, is_given_up=True))


def test_every_table_can_be_laid_and_saved_and_the_whole_run_stored(game):
    file = logbook_file(Store(), game)
    for seed in range(5):
        for run in stages(game, seed):
            if run.playing is not None:
                record = Record.new(match_at(run, run.playing))
                again = unpack_record(SAVE.pack(contents_of(record)))
                assert again.match.view(0) == record.match.view(0)
                assert all(table_facts(run, run.playing))
        assert file.unpack(file.pack(Logbook(run))).run == run
        route = describe_route(run)
        assert list(dict.fromkeys(each.stop for each in route)) == run.path
        assert [e.stop for e in route if e.result] == [each.stop for each in run.attempts]


def test_no_trader_comes_before_the_player_could_afford_a_ware(game):
    for seed in range(TRAILS):
        run, purses = start(game, seed), {}
        for number, stop in enumerate(run.trail):
            for to in stop.ways:
                purse = purses.get(number, 0) + runs.coins_at(run, number)
                purses[to] = min(purses.get(to, purse), purse)
        traders = [number for number, stop in enumerate(run.trail) if stop.kind == "trader"]
        for stop in traders[:-1]:
            wares = visit_to(replace(run, charms=()), stop).offers
            assert purses[stop] >= min(-ware.coins for ware in wares)


def test_an_event_never_lends_an_opponent_a_charm_that_it_holds(game):
    for seed in range(10):
        run = start(game, seed)
        for number in (n for n, stop in enumerate(run.trail) if stop.kind == "event"):
            for fight in first_fights(run.trail, run.trail[number].ways):
                held = [charm.name for charm in charms_at(run, fight)]
                for name in held:
                    event = TrailEvent("", "", (Offer("Do it", foe_charm=name),) * 2)
                    lending = replace(run, campaign=replace(run.campaign, events=(event,)))
                    assert visit_to(lending, number).offers[0].foe_charm not in held

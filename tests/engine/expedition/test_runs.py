"""The rules of a run, and what each game's campaign must keep to."""

from random import Random

import pytest

from engine.catalog import GAMES, game_named
from engine.errors import DeckError
from engine.modes.expedition import runs
from engine.modes.expedition.campaign import DeckChange
from engine.modes.expedition.deck_changes import with_change
from engine.modes.expedition.stop_tables import _bot_at
from engine.modes.expedition.text import describe_reward, table_facts
from saves.format import SAVE, contents_of, unpack_record
from saves.game_data import campaign_for
from saves.record import Record
from tests.tui.expedition.helpers import match_at, run_after
from tui.expedition.portraits import portrait
from tui.play.tables import roster_for

every_game = pytest.mark.parametrize("game", GAMES)


@every_game
def test_a_campaign_has_a_cast_with_faces_of_their_own_and_five_depths(game):
    campaign = campaign_for(game)
    faces = {repr(portrait(campaign, each, 16, 6).pixels) for each in (None, *campaign.characters)}
    assert len(faces) == len(campaign.characters) + 1 >= 9
    assert len(campaign.depths) == 5
    assert {reward.verb for reward in campaign.rewards} == {"add", "remove", "strengthen"}


@every_game
def test_every_change_in_a_campaign_can_be_made(game):
    """One that cannot is passed over in play, so a slip in the file would go unseen."""
    campaign, rules = campaign_for(game), game_named(game)
    for reward in campaign.rewards:
        with_change(rules, campaign.decks[campaign.deck], reward)
    for character in campaign.characters:
        deck = first = campaign.decks[character.deck or campaign.deck]
        for change in (*campaign.changes, *character.changes):
            deck = with_change(rules, deck, change)
        assert (deck != first) == bool(campaign.changes or character.changes)
    assert max(max(depth.upgrades) for depth in campaign.depths) <= len(campaign.upgrades)


@every_game
@pytest.mark.parametrize("seed", range(12))
def test_every_way_leads_to_the_boss_and_every_stop_can_be_reached(game, seed):
    run = run_after(game=game, seed=seed)
    *stops, boss = run.trail
    assert (boss.ways, boss.character) == ((), len(run.campaign.characters) - 1)
    assert all(s.ways and {run.trail[to].step for to in s.ways} == {s.step + 1} for s in stops)
    reached = {*runs.next_stops(run), *(to for stop in stops for to in stop.ways)}
    assert reached == set(range(len(run.trail)))
    dangers = [[runs.character_at(run, to).danger for to in stop.ways] for stop in stops]
    assert all(
        min(ahead) < 3 for s, ahead in zip(stops, dangers, strict=True) if s.step < boss.step - 1
    )
    assert len({(stop.step, stop.character) for stop in run.trail}) == len(run.trail)
    assert run == run_after(game=game, seed=seed) != run_after(game=game, seed=seed + 1)


@every_game
@pytest.mark.parametrize("seed", range(5))
def test_whatever_is_taken_there_are_three_rewards_and_every_table_can_be_laid(game, seed):
    run, rng = run_after(game=game, seed=seed, depth=seed + 1), Random(seed)
    while not run.is_over:
        stop = rng.choice(runs.next_stops(run))
        record = Record.new(match_at(run, stop))
        assert unpack_record(SAVE.pack(contents_of(record))).match.view(0) == record.match.view(0)
        assert all(table_facts(run, stop))
        run = runs.with_stop_chosen(run, stop).with_result(1)
        if not run.is_over:
            offers, deck = runs.rewards_offered(run, stop), run.deck
            assert len({describe_reward(run, reward)[:3] for reward in offers}) == 3
            assert not any(run.campaign.rewards[reward].is_rare for reward in offers[1:])
            run = runs.with_reward(run, rng.choice(offers))
            assert run.deck != deck
    assert run.is_finished


def test_a_loss_costs_a_life_and_a_draw_none_and_either_brings_a_fresh_deal():
    stages = run_after(1), run_after(1, 0.5), run_after(1, 0.5, 0)
    assert [run.lives for run in stages] == [3, 3, 2]
    (ways,) = {runs.next_stops(run) for run in stages}
    assert len({match_at(run, ways[0]).seed for run in stages}) == 3
    lost = run_after(0, 1, 0, 0)
    assert (lost.is_over, lost.is_finished, runs.next_stops(lost)) == (True, False, ())


def test_no_stop_is_skipped_and_no_reward_is_taken_twice_or_unoffered():
    owed = run_after(1, takes_the_last=False)
    offers = runs.rewards_offered(owed, owed.path[-1])
    assert runs.with_stop_chosen(owed, runs.next_stops(owed)[0]) == owed
    assert runs.with_reward(owed, min(set(range(4)) - set(offers))) == owed
    taken = runs.with_reward(owed, offers[0])
    assert (
        runs.with_reward(taken, offers[1])
        == taken
        == runs.with_stop_chosen(taken, len(taken.trail) - 1)
    )


@every_game
def test_each_depth_makes_the_same_character_stronger(game):
    at_the_boss = [run_after(game=game, depth=depth) for depth in range(1, 6)]
    bots = [_bot_at(roster_for(game), run, 0, run.campaign.characters[0]) for run in at_the_boss]
    mistakes = [bot.mistakes for bot in bots]
    assert mistakes == sorted(set(mistakes), reverse=True)


_DECK = {
    "name": "Few",
    "cards": [{"name": "Nip", "damage": 1, "count": 20}, {"name": "Bite", "damage": 9, "count": 6}],
}
_NIP, _BITE = {"name": "Nip"}, {"name": "Bite"}


@pytest.mark.parametrize(
    ("change", "after"),
    [
        (DeckChange("add", {"name": "Nip", "damage": 5}, 2), [("Nip", 22, 1), ("Bite", 6, 9)]),
        (
            DeckChange("add", {"name": "Paw", "damage": 2}),
            [("Nip", 20, 1), ("Bite", 6, 9), ("Paw", 1, 2)],
        ),
        (DeckChange("remove", _BITE, 2), [("Nip", 20, 1), ("Bite", 4, 9)]),
        (DeckChange("strengthen", _BITE, by={"damage": 1}), [("Nip", 20, 1), ("Bite", 6, 10)]),
        (DeckChange("strengthen", _BITE, 6, into=_NIP), [("Nip", 26, 1)]),
    ],
)
def test_a_change_does_what_it_says(change, after):
    cards = with_change(game_named("jungle-brawl"), _DECK, change)["cards"]
    assert [(card["name"], card["count"], card["damage"]) for card in cards] == after


@pytest.mark.parametrize(
    "change",
    [
        DeckChange("remove", _BITE, 3),
        DeckChange("remove", {"name": "Paw"}),
        DeckChange("strengthen", _BITE, by={"damage": 2}),
        DeckChange("strengthen", _NIP, to={"damage": 1}),
    ],
)
def test_a_change_that_is_illegal_or_does_nothing_is_refused(change):
    with pytest.raises(DeckError):
        with_change(game_named("jungle-brawl"), _DECK, change)

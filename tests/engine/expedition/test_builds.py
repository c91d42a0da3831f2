"""How the offers follow the player's build, in Brawl's campaign, which has both sorts of prize."""

import re
from functools import cache

from msgspec.structs import replace

from engine.modes.expedition import runs
from engine.modes.expedition.builds import partner_of
from engine.modes.expedition.campaign import Offer
from engine.modes.expedition.offers import rewards_at, visit_to
from engine.modes.expedition.state import Visit
from engine.modes.expedition.text import deck_changes_of, describe_offer
from saves.game_data import campaign_for

BRAWL = campaign_for("brawl")


@cache
def holding(*charms):
    return replace(runs.new_run(BRAWL, 1, 3, ""), charms=charms)


def stops(run, *kinds):
    return [number for number, stop in enumerate(run.trail) if stop.kind in kinds]


def test_a_charm_goes_with_the_newest_charm_of_the_largest_build():
    run = holding("Skeleton Key", "Temple Bell", "War Drum")
    assert partner_of(run, BRAWL.charm_named("Bramble Thorn")) == "Temple Bell"
    assert partner_of(run, BRAWL.charm_named("Hare's Foot")) == ""


def test_a_wins_second_reward_and_a_traders_first_ware_go_with_the_build():
    run = holding("Goliath Beetle")
    for stop in stops(run, "fight", "hard"):
        shown, second, _ = offers = rewards_at(run, stop)
        assert shown == rewards_at(run, stop, 1)[0]
        # The change that suits a Beetle cannot stand beside another that is about Clears.
        if describe_offer(run, shown).card != "Clear":
            assert describe_offer(run, second).partner == "Goliath Beetle", offers
    for stop in stops(run, "trader"):
        assert describe_offer(run, visit_to(run, stop).offers[0]).partner == "Goliath Beetle"


def test_a_change_that_is_made_for_a_charm_is_not_offered_without_it():
    run = holding()
    visits = [visit_to(run, stop) for stop in stops(run, "fight", "hard", "trader")]
    changes = [change for visit in visits for offer in visit.offers for change in offer.changes]
    assert changes
    assert not any(change.goes_with for change in changes)


def test_a_win_offers_a_charm_if_the_win_before_it_did_not():
    def offers_a_charm(earlier):
        run = replace(holding(), visits=(Visit(0, (earlier,)),))
        return {any(o.charm for o in rewards_at(run, stop)) for stop in stops(run, "fight")}

    assert offers_a_charm(Offer(changes=BRAWL.rewards[:1])) == {True}
    assert False in offers_a_charm(Offer(charm="War Drum"))


def test_what_has_been_offered_gives_way_to_what_has_not():
    run = holding()
    for stop in stops(run, "fight", "hard", "trader"):
        first = visit_to(run, stop).offers
        again = visit_to(replace(run, visits=(Visit(0, first),)), stop).offers
        # The trail has promised a fight's first reward, and a trader always sells a life.
        kept = first[:1] if run.trail[stop].is_fight else first[-1:]
        assert [offer for offer in again if offer in first] == list(kept)


def test_the_changes_to_a_deck_are_listed_as_they_were_offered():
    offer = Offer(changes=BRAWL.rewards[2:3])
    run = replace(holding(), visits=(Visit(0, (offer,), taken=(0,)),))
    assert deck_changes_of(run) == ["Turn 2 × Press into Reverse"]


def test_advice_on_an_opponent_has_no_count_for_later_cards_and_charms_to_make_false():
    number = re.compile(r"\d|\b(two|three|four|five|six|seven|eight|nine|ten|(has|only) one)\b")
    assert [each.name for each in BRAWL.cast if number.search(each.style.lower())] == []

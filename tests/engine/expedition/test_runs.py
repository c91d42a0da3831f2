"""The rules of a run: fights, offers, the table of a fight, the score and the logbook."""

from datetime import date

import pytest
from msgspec.structs import replace

from engine.catalog import game_named
from engine.charms import Charm, CharmEffect, added_up, read_charms
from engine.modes.expedition import runs
from engine.modes.expedition.builds import build_of
from engine.modes.expedition.campaign import DeckChange, Feat, Gamble, Offer
from engine.modes.expedition.differences import differences
from engine.modes.expedition.logbook import Logbook
from engine.modes.expedition.score import deeds_of, describe_feat, has_done
from engine.modes.expedition.stop_tables import charms_at, options_at, seed_of_next_game
from engine.modes.expedition.text import describe_offer, describe_route
from engine.staging import Staging, read_staging
from tests.engine.expedition.example import (
    allowed_offers,
    at_an_event,
    example,
    onward,
    run_along,
)
from tests.tui.expedition.helpers import match_at, run_after

TODAY = date(2027, 1, 1)


def titles(run):
    return [describe_offer(run, offer).title for offer in run.open_visit.offers]


def charm_names(run, stop):
    match = match_at(run, stop)
    held = read_charms(match.game.charm_effects, match.setup.options, len(match.seats))
    return [[charm.name for charm in charms] for charms in held]


@pytest.mark.parametrize(
    ("kind", "score", "lives", "coins"),
    [("fight", 1, 3, 10), ("hard", 1, 3, 20), ("fight", 0.5, 3, 0), ("hard", 0, 2, 0)],
)
def test_any_result_moves_the_player_on_and_only_a_win_is_rewarded(kind, score, lives, coins):
    run = onward(run_along(kind), score)
    assert (run.lives, run.coins, runs.next_stops(run)) == (lives, coins, (1,))
    assert bool(run.open_visit) == (score == 1)


def test_the_boss_is_fought_again_with_a_fresh_deal_until_one_side_is_done():
    stages = [onward(run_along("fight"), 0)]
    for score in (0.5, 0):
        stages.append(onward(stages[-1], score))
    assert {runs.next_stops(run) for run in stages} == {(1,)}
    assert len(set(map(seed_of_next_game, stages))) == 3
    won, lost = onward(stages[-1], 1), onward(stages[-1], 0)
    assert (won.is_finished, won.open_visit) == (True, None)
    assert (lost.is_over, lost.is_finished, runs.next_stops(lost)) == (True, False, ())


def test_no_stop_is_skipped_and_no_reward_is_taken_twice_or_unoffered():
    start = run_along("fight", "fight")
    assert runs.with_stop_chosen(start, 1) == start
    owed = onward(start, 1)
    assert runs.with_stop_chosen(owed, 1) == owed
    assert runs.with_offer_taken(owed, 3) == runs.with_offer_taken(owed, -1) == owed
    taken = runs.with_offer_taken(owed, 0)
    assert taken.charms == ("Thick Hide",)
    assert runs.with_offer_taken(taken, 1) == taken


def test_a_reward_can_be_skipped():
    owed = onward(run_along("fight"), 1)
    skipped = runs.with_stop_left(owed)
    assert (skipped.open_visit, skipped.deck, skipped.charms) == (None, owed.deck, ())


@pytest.mark.parametrize("held", ["Thick Hide", "Iron Hide"])
def test_rewards_are_about_different_cards_and_never_a_charm_that_is_held_or_bettered(held):
    arrow, steal = {"name": "Arrow"}, {"name": "Steal"}
    rewards = (
        DeckChange("add", arrow),
        DeckChange("remove", arrow),
        DeckChange("strengthen", steal, into=arrow),
        DeckChange("remove", steal),
    )
    run = onward(replace(run_along("fight", rewards=rewards), charms=(held,)), 1)
    assert titles(run) == ["Add 1 × Arrow", "Remove 1 × Steal"]


def test_a_trader_sells_each_ware_once_for_as_long_as_the_coins_last():
    run = onward(replace(run_along("trader"), coins=55, lives=2))
    wares = titles(run)
    assert [-offer.coins for offer in run.open_visit.offers] == [30, 20, 40, 45]
    run = runs.with_offer_taken(runs.with_offer_taken(run, 1), 0)
    assert (run.coins, run.charms, titles(run)) == (5, ("Thick Hide",), wares)
    assert [runs.why_not(run, n) for n in (1, 3)] == ["Sold.", "You need 40 more coins."]
    assert describe_route(run)[0].gains == ["+4 Nip", "-20 coins", "+Thick Hide", "-30 coins"]
    assert runs.with_stop_left(run).open_visit is None


def test_a_camp_gives_one_thing_a_life_or_an_improvement():
    start = replace(run_along("camp"), charms=("Thick Hide",))
    assert runs.why_not(onward(start), 0) == "You have all your lives."
    run = onward(replace(start, lives=1))
    assert titles(run)[1:] == [
        "Improve Thick Hide to Iron Hide",
        "Sharp Arrows",
        "Strengthen every Arrow",
    ]
    rested, improved, _, stronger = (runs.with_offer_taken(run, n) for n in range(4))
    assert (rested.lives, rested.open_visit, improved.charms) == (2, None, ("Iron Hide",))
    assert stronger.deck != run.deck


@pytest.mark.parametrize(
    ("choice", "state", "why"),
    [
        (Offer(coins=-5), {"coins": 4}, "You need 1 more coin."),
        (Offer(lives=-1), {"lives": 1}, "It could cost your last life."),
        (Offer(gamble=Gamble(99, Offer(), Offer(lives=-1))), {"lives": 1}, "your last life"),
        (Offer(lose_charm="any"), {}, "You have no charm to give."),
        (Offer(lose_charm="Iron Hide"), {}, "You do not have Iron Hide."),
        (Offer(charm="common"), {"charms": ("Thick Hide",)}, "no such charm left"),
        (Offer(next_charm="Iron Hide"), {"charms": ("Iron Hide",)}, "already"),
        (Offer(next_charm="Iron Hide"), {"next_charms": ("Iron Hide",)}, "already"),
        (Offer(foe_charm="Iron Hide"), {"foe_charms": ("Iron Hide",)}, "opponent has Iron Hide"),
        (Offer(changes=(DeckChange("remove", {"name": "Paw"}),)), {}, "cannot be changed"),
    ],
)
def test_a_choice_that_cannot_be_afforded_is_shown_and_refused(choice, state, why):
    run = at_an_event(choice, **state)
    assert describe_offer(run, run.open_visit.offers[0]).effect
    assert why in runs.why_not(run, 0)
    assert runs.with_offer_taken(run, 0) == runs.with_stop_left(run) == run


def test_an_event_can_be_left_only_if_every_choice_is_refused():
    event = replace(example().events[0], choices=(Offer("Pay", coins=-1),) * 2)
    run = onward(run_along("event", events=(event,)))
    assert (allowed_offers(run), runs.with_stop_left(run).open_visit) == ([], None)


def test_a_choice_names_what_was_drawn_and_does_what_it_says():
    choice = Offer(coins=-5, lives=-1, lose_charm="any", charm="common", story="Done.")
    run = at_an_event(choice, coins=5, charms=("Sharp Arrows",))
    effect = describe_offer(run, run.open_visit.offers[0]).effect
    assert effect.startswith("Pay 5 coins. Lose a life. Give up Sharp Arrows. Gain Thick Hide: You")
    run = runs.with_offer_taken(run, 0)
    assert (run.coins, run.lives, run.charms) == (0, 2, ("Thick Hide",))
    visit = describe_route(run)[0]
    outcome = "You give up Sharp Arrows, gain Thick Hide, lose a life and part with 5 coins."
    assert (visit.story, visit.outcome) == ("Done.", outcome)


def test_a_gamble_follows_from_the_seed_at_its_stated_odds_and_takes_only_what_there_is():
    run = at_an_event(Offer(gamble=Gamble(70, Offer(coins=9), Offer(coins=-9))), coins=4)
    effect = describe_offer(run, run.open_visit.offers[0]).effect
    assert effect == "70%: gain 9 coins.\n30%: lose 4 coins."
    purses = [runs.with_offer_taken(replace(run, seed=seed), 0).coins for seed in range(400)]
    assert purses[:9] == [runs.with_offer_taken(replace(run, seed=n), 0).coins for n in range(9)]
    assert set(purses) == {0, 13}
    assert purses.count(13) / 400 == pytest.approx(0.7, abs=0.07)


def test_a_gamble_sets_what_is_certain_apart_from_each_of_its_sides():
    gamble = Gamble(70, Offer(coins=25, charm="Thick Hide"), Offer())
    run = at_an_event(Offer(coins=-1, gamble=gamble), coins=1)
    certain, win, lose = describe_offer(run, run.open_visit.offers[0]).effect.splitlines()
    assert (certain, lose) == ("Certain: pay 1 coin.", "30%: nothing happens.")
    assert win.startswith("70%: gain 25 coins and gain Thick Hide (You")


def test_the_route_and_the_step_include_the_fights_that_led_nowhere():
    dead = onward(onward(replace(run_along("fight", "fight"), lives=1), 1), 0)
    assert (dead.step, [each.result for each in describe_route(dead)]) == (2, ["won", "lost"])
    beaten = onward(onward(run_along("fight"), 1), 0)
    assert replace(beaten, is_given_up=True).step == 2
    assert [each.result for each in describe_route(onward(beaten, 1))] == ["won", "lost", "won"]


def test_totals_add_up_the_charms_that_are_awake():
    effects = CharmEffect("life", 10), CharmEffect("damage", 2, "attack")
    held = [Charm("A", effects), Charm("B", effects), Charm("C", effects, is_second_phase=True)]
    totals = game_named("jungle-brawl").tell_totals({"life": 27}, held)
    assert totals == ["47 life", "+4 on attacks", "then a second phase of 57 life"]
    assert added_up(held, ["life"]) == [CharmEffect("life", 20)]


def test_totals_leave_out_nothing_that_changes_a_blow():
    blows = [CharmEffect("damage", 3, card) for card in ("special", "last card", "Ant")]
    guards = CharmEffect("shield", 2), CharmEffect("second wind"), CharmEffect("thorns", 2)
    totals = game_named("jungle-brawl").tell_totals({}, [Charm("A", (*blows, *guards))])
    assert ", ".join(totals) == (
        "10 life, +3 on specials, +3 on a last card, +3 on Ant, stings for 2, halves 2 piles, "
        "survives 1 knockout"
    )


def test_a_hard_fight_can_give_two_of_its_rewards():
    run = onward(run_along("hard", "fight", hard_rewards=2), 1)
    once = runs.with_offer_taken(run, 0)
    assert (runs.why_not(once, 0), allowed_offers(once)) == ("Taken.", [1, 2])
    twice = runs.with_offer_taken(once, 2)
    assert (twice.open_visit, twice.visits[0].taken) == (None, (0, 2))
    assert not runs.with_offer_taken(onward(twice, 1), 0).open_visit


def test_the_first_steps_have_options_of_their_own():
    run = run_along("fight", "fight", "fight", early_options=({"life": 12}, {"life": 15}))
    assert [options_at(run, stop).get("life") for stop in range(3)] == [12, 15, None]


def test_a_depths_options_override_every_characters_but_the_bosss():
    run = run_along("fight", depths=(replace(example().depths[0], options={"wins": 3}),))
    assert [options_at(run, stop)["wins"] for stop in range(2)] == [3, 1]


def test_each_rule_that_differs_says_where_it_applies():
    early = {"life": 12}, {"life": 15}
    jaguar = replace(example().bosses[0], options={"wins": 3})
    campaign = replace(example(), options={"life": 30}, early_options=early, bosses=(jaguar,))
    assert differences(campaign)[:5] == [
        "At step 1, everyone starts with 12 life, not 10, before their charms.",
        "By step 3, everyone starts with 30 life, not 10, before their charms.",
        "A player who has taken 15 piles tires: the next deals 2 more damage, the one after it 4 "
        "more, and so on.",
        "In a hard fight, the first to 2 wins takes the fight.",
        "Against the boss, the first to 3 wins takes the fight.",
    ]
    two_bosses = replace(campaign, bosses=(jaguar, replace(jaguar, name="Puma", options={})))
    assert differences(two_bosses)[4].startswith("Against Jaguar, the first")


def test_a_stronger_card_is_told_whole_before_and_after():
    run = run_after(game="manifest-jungle")
    change = DeckChange("strengthen", {"name": "Warden"}, by={"power": 2})
    assert describe_offer(run, Offer(changes=(change,))).effect.count("+1 when attacked") == 2


def test_a_charm_for_the_next_fight_is_at_that_table_and_no_other():
    run = at_an_event(Offer(next_charm="Iron Hide", foe_charm="Thick Hide"))
    run = runs.with_offer_taken(run, 0)
    assert charm_names(run, 1) == [["Iron Hide"], ["Thick Hide"]]
    assert "Thick Hide" not in charm_names(run, 2)[1]
    assert charm_names(onward(run, 0), 2) == [[], ["Sharp Arrows", "Iron Hide"]]


def test_opponents_hold_more_charms_in_hard_fights_and_at_greater_depths():
    shallow, deep = (run_along("fight", "hard", depth=depth) for depth in (1, 2))
    assert [len(charms_at(shallow, stop)) for stop in range(3)] == [0, 1, 2]
    phases = [(charm.name, charm.is_second_phase) for charm in charms_at(deep, 2)]
    assert phases == [("Sharp Arrows", False), ("Thick Hide", False), ("Iron Hide", True)]


def test_a_table_knows_its_place_in_the_run():
    options = match_at(onward(run_along("fight"), 0), 1).setup.options
    assert read_staging(options) == Staging(
        2, 2, 2, 3, "Explorer", True, "temple", "Now I am awake."
    )


def test_a_hero_brings_a_deck_charms_lives_and_coins_to_the_same_trail():
    first, second = (runs.new_run(example(), 1, 3, "", hero) for hero in example().heroes)
    assert (second.charms, second.lives, second.coins) == (("Thick Hide",), 2, 30)
    assert (first.trail == second.trail, first.deck == second.deck) == (True, False)
    assert deeds_of(second).score == 0


def finished(depth=1):
    run = runs.with_offer_taken(onward(run_along("hard", "hard", "fight", depth=depth), 1), 0)
    return onward(onward(onward(run, 1), 0), 1)


def test_the_score_is_explained_line_by_line():
    assert deeds_of(finished(depth=2)).lines == [
        ("4 steps completed", 20),
        ("2 hard fights won", 60),
        ("The boss beaten", 200),
        ("2 lives left", 80),
        ("1 charm found", 5),
        ("Purse up by 40 coins", 8),
        ("Depth 2 adds 50%", 186),
    ]


def test_a_change_to_the_deck_counts_its_cards_and_names_the_one_whose_rule_it_gives():
    run, blocks = run_after(game="brawl"), {"type": "block", "colour": "blue"}
    changes = (
        DeckChange("remove", blocks, 3),
        DeckChange("strengthen", blocks, 2, into={"type": "base"}),
    )
    removal, turn = (describe_offer(run, Offer(changes=(each,))) for each in changes)
    assert removal.effect.startswith("You will have none left. Blue Block: Closes a side")
    assert (turn.brief, turn.effect) == ("2 Blue Block into Base", "Base: Starts a new fight.")


@pytest.mark.parametrize(
    ("kind", "reached"),
    {
        "steps": 4,
        "fights": 3,
        "hard_fights": 2,
        "charms": 1,
        "coins": 40,
        "score": 373,
        "depth": 1,
    }.items(),
)
def test_a_feat_is_done_by_reaching_its_amount(kind, reached):
    assert has_done(finished(), Feat(kind, reached))
    assert not has_done(finished(), Feat(kind, reached + 1))
    assert str(reached + 1) in describe_feat(Feat(kind, reached + 1))


def test_a_hero_is_earned_once_and_the_best_runs_keep_the_build():
    hermit = example().heroes[1]
    assert not Logbook().is_open(hermit)
    logbook = Logbook().with_run(finished(), TODAY)
    assert (logbook.is_open(hermit), logbook.just_earned) == (True, [hermit])
    logbook = logbook.with_run(replace(finished(depth=2), id="1" * 16), TODAY)
    assert logbook.just_earned == []
    assert [(past.score, past.hero, past.boss, past.charms) for past in logbook.best] == [
        (score, "Explorer", "Jaguar", ("Thick Hide",)) for score in (559, 373)
    ]


def test_a_depth_that_was_beaten_before_there_were_heroes_earns_its_hero():
    hero = replace(example().heroes[1], earned_by=Feat("depth", 2))
    assert [Logbook(deepest=depth).is_open(hero) for depth in (1, 2)] == [False, True]


def test_a_build_is_named_once_two_of_its_charms_are_held():
    charms = tuple(replace(charm, builds=("Wall",)) for charm in example().charms)
    campaign = replace(example(), charms=charms)
    assert build_of(campaign, ("Iron Hide",)) == ""
    assert build_of(campaign, ("Iron Hide", "Sharp Arrows")) == "Wall"

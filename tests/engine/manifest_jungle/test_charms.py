from dataclasses import replace

import pytest

from engine.charms import (
    CHARM_ACTED,
    SECOND_PHASE,
    THEY,
    Charm,
    CharmEffect,
    charm_options,
    charm_text,
)
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.odds import portal_bonus, strengths
from tests.engine.manifest_jungle.scene import Scene, at, table, turn


def charm(kind, amount=1, card="", **more):
    return Charm(kind.title(), (CharmEffect(kind, amount, card),), **more)


def holding(*charms, theirs=()):
    return charms, theirs


def acted(scene):
    return [event.facts["charm"] for event in scene.events if event.kind == CHARM_ACTED]


def hand(scene, seat=0):
    return [scene.state.cards[kind].name for kind in scene.state.hands[seat]]


@pytest.mark.parametrize("kind", GAME.charm_effects)
def test_every_effect_has_rules_text_for_either_holder(kind):
    effect = GAME.charm_effects[kind]
    for card in effect.cards:
        text = charm_text(GAME.charm_effects, charm(kind, effect.amounts[0], card), THEY)
        assert "they" in text.lower() or "their" in text.lower()
        assert "{" not in text


def test_attack_and_defence_change_the_odds_of_their_holder_alone():
    charms = holding(charm("attack", 2), theirs=[charm("defence", -1), charm("attack", 3)])
    scene = turn({"g4": "Two"}, {"h4": "Two"}, charms=charms)
    assert strengths(scene.state, at("g4"), at("h4")) == (4, 1)
    assert acted(scene.fight("g4", "h4", 1, 3)) == ["Attack", "Defence"]
    assert not scene.spaces(1)


def test_an_effect_applies_only_to_the_sort_of_card_that_it_names():
    units = {"d2": "General", "e2": "Two", "f2": "Bow", "g2": "Pony"}
    for sort, spaces in {
        "": "def",
        "general": "d",
        "field": "ef",
        "ranged": "f",
        "mount": "g",
    }.items():
        scene = turn(units, charms=holding(charm("attack", 1, sort)))
        assert "".join(space[0] for space in units if scene.unit(space).traits.attack) == spaces


def test_support_lends_power_to_adjacent_friends():
    scene = turn(
        {"g4": "Two", "g3": "One", "f4": "One"}, {"h4": "Two"}, charms=holding(charm("support"))
    )
    assert (scene.power("g4"), scene.power("g3")) == (4, 2)
    assert set(acted(scene.fight("g4", "h4", 3, 3))) == {"Support"}


def test_steps_lengthen_a_move_and_never_take_the_last_step_away():
    scene = turn({"d4": "Two", "d2": "One"}, charms=holding(charm("steps")))
    assert acted(scene.do("move d4 to f4", "move d2 to f2")) == ["Steps"]
    assert turn({"d4": "Two"}, charms=holding(charm("steps", -1))).unit("d4").traits.steps == 1


def test_troops_that_gain_range_count_as_ranged_and_can_be_made_safe():
    charms = holding(charm("safe", card="ranged"), charm("range", card="general"))
    scene = turn({"f4": "General"}, {"h4": "Four"}, charms=charms).fight("f4", "h4", 1, 6)
    assert scene.spaces(0) == {"f4"}
    assert acted(scene) == ["Range", "Safe"]


def test_homing_and_a_ward_change_the_portal_roll_until_the_general_falls():
    charms = holding(charm("homing"), theirs=[charm("ward", 3)])
    scene = turn({"k1": "Two"}, {"k2": "General"}, charms=charms)
    assert acted(scene.do("roll", dice=[5])) == ["Homing", "Ward"]
    assert scene.state.outcome is None
    assert portal_bonus(scene.fight("k1", "k2", 6, 1).state, scene.unit("k1")) == 1


def test_another_portal_roll_follows_a_miss_in_every_turn():
    scene = turn({"k1": "Two"}, {"h7": "One"}, charms=holding(charm("portal rolls")))
    assert "roll" not in scene.do("roll", "roll", dice=[1, 2]).legal()
    assert scene.do("end", "end", "roll", "roll", dice=[1, 4]).state.outcome.winners == (0,)


def test_a_trampling_veteran_in_a_frenzy_cuts_through_a_line():
    charms = holding(charm("tramples"), charm("frenzy"), charm("veteran"))
    scene = turn({"g4": "Two"}, {"h4": "Two", "i4": "Two", "j4": "Two"}, charms=charms)
    scene.fight("g4", "h4", 4, 3).fight("h4", "i4", 3, 3).fight("i4", "j4", 2, 3)
    assert (scene.spaces(0), scene.spaces(1), scene.power("j4")) == ({"j4"}, set(), 5)
    assert acted(scene)[:3] == ["Veteran", "Frenzy", "Tramples"]


def test_a_defender_that_wins_is_a_veteran_too_but_plunders_nothing():
    scene = turn(
        {"g4": "Two"}, {"h4": "Two"}, charms=holding(theirs=[charm("veteran"), charm("plunder")])
    )
    assert (scene.fight("g4", "h4", 1, 6).power("h4"), hand(scene, 1)) == (3, [])


def test_a_sting_wounds_the_enemy_that_beats_a_unit():
    scene = turn({"g4": "One"}, {"h4": "Four"}, charms=holding(charm("sting", 2)))
    assert (scene.fight("g4", "h4", 1, 6).power("h4"), acted(scene)) == (2, ["Sting"])


def test_action_cards_with_a_number_are_stronger():
    scene = turn({"g4": "Two"}, hands=(["Boost"], []), charms=holding(charm("actions")))
    assert scene.until("action").do("play boost at g4").power("g4") == 5


def test_plunder_draws_a_card_that_the_opponent_does_not_see():
    scene = turn({"g4": "Two"}, {"h4": "Two"}, charms=holding(charm("plunder")))
    (name,) = hand(scene.fight("g4", "h4", 6, 1))
    assert scene.view(1).hand_sizes[0] == 1
    assert [e.secret_of for e in scene.events if f"up {name}" in e.tell("AB")] == [0]


def test_the_first_unit_lost_returns_to_the_hand_even_if_it_is_the_general():
    scene = turn(
        {"g4": "General", "g5": "Two"}, {"h4": "Two", "h5": "Two"}, charms=holding(charm("return"))
    )
    scene.fight("g4", "h4", 1, 6).fight("g5", "h5", 1, 6)
    assert hand(scene) == ["General"]
    assert scene.view(1).shown[0] == scene.view(0).hand
    assert [e.facts["is_spent"] for e in scene.events if e.kind == CHARM_ACTED] == [True]
    assert hand(scene.do("end", "end", "place general to d4")) == []


def test_cards_are_added_to_the_hand_or_taken_from_the_reserve():
    options = charm_options([[charm("cards", 2)], [charm("cards", -2)]])
    view = Scene(replace(table(), options={**table().options, **options})).view(0)
    assert (view.hand_sizes, view.reserve_sizes) == ((7, 5), (5, 3))


LATE = [charm(kind, is_second_phase=True) for kind in ("defence", "return", "cards")]


def test_the_second_phase_begins_when_an_enemy_nears_the_portal():
    scene = turn({"g1": "Two"}, {"k6": "Two"}, charms=holding(theirs=LATE))
    assert scene.unit("k6").traits.defence == 0
    scene.do("move g1 to h1", "end", "end", "move h1 to i1")
    assert (scene.unit("k6").traits.defence, len(hand(scene, 1))) == (1, 1)
    assert [e.facts for e in scene.events if e.kind == SECOND_PHASE] == [{"seat": 1}]


def test_the_second_phase_begins_in_time_to_save_the_general_whose_fall_began_it():
    scene = turn({"g7": "Four"}, {"h7": "General"}, charms=holding(theirs=LATE))
    assert "General" in hand(scene.fight("g7", "h7", 4, 3), 1)

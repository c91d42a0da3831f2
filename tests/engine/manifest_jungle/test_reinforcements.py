from dataclasses import replace

import pytest

from engine.errors import SetupError
from engine.games.manifest_jungle.cards import FIELD
from engine.games.manifest_jungle.reinforcements import RULE, STAND_OFF_ROUNDS
from engine.games.manifest_jungle.state import copy_of
from engine.modes.expedition.differences import differences
from saves.game_data import campaign_for
from tests.engine.manifest_jungle.scene import FORD, Scene, table, turn


def on_the_trail(hands=((), ()), mine=None, **more):
    scene = turn(mine or {"d4": "General"}, {"k4": "General"}, hands, **more)
    scene.state.reinforcements = True
    return scene


def their_hand(scene):
    return [scene.state.cards[kind].type for kind in scene.state.hands[1]]


@pytest.mark.parametrize("leave", ["next", "end"])
@pytest.mark.parametrize("card", ["Two", "Pony"])
def test_keeping_a_unit_in_hand_gives_the_opponent_an_undealt_field_card(card, leave):
    scene = on_the_trail(([card], []), phase="place")
    before = copy_of(scene.state)
    assert their_hand(scene.do(leave)) == [FIELD]
    assert sorted(scene.state.face_down[1] + scene.state.hands[1]) == sorted(before.face_down[1])


@pytest.mark.parametrize("leave", ["next", "end"])
def test_declining_a_draw_brings_them_too(leave):
    assert their_hand(on_the_trail(reserves=(["Two"], []), phase="draw").do(leave)) == [FIELD]


def test_keeping_action_cards_costs_nothing():
    scene = on_the_trail((["Two", "Hold"], []), phase="place")
    assert their_hand(scene.do("place two to d3", "end")) == []


def test_a_unit_with_no_room_waits_for_nothing():
    full = {f"{rank}{row}": "One" for rank in "defg" for row in range(1, 8)}
    assert their_hand(on_the_trail((["Two"], []), full, phase="place").do("end")) == []


def test_a_card_that_comes_to_hand_after_the_place_phase_costs_nothing():
    assert their_hand(on_the_trail((["Two"], []), phase="move").do("end")) == []


def test_the_opponent_may_keep_cards_back():
    assert their_hand(on_the_trail(([], ["Two"])).do("end", "end")) == [FIELD]


def test_a_stand_off_brings_them():
    scene = on_the_trail()
    while not their_hand(scene):
        scene.do("end")
    assert (scene.view().round, scene.state.active) == (STAND_OFF_ROUNDS + 2, 1)


@pytest.mark.parametrize("options", [{}, {"reinforcements": True}])
def test_they_come_only_with_the_option_and_never_in_set_up(options):
    scene = Scene(replace(table(), options={"map": FORD, **options})).do("next", "next")
    assert len(their_hand(scene)) == 5
    assert len(their_hand(scene.do("end"))) == 5 + len(options)


def test_the_option_must_be_true_or_false():
    with pytest.raises(SetupError, match="true or false"):
        Scene(replace(table(), options={"map": FORD, "reinforcements": "no"}))


def test_the_expeditions_rule_page_states_the_rule():
    assert RULE in differences(campaign_for("manifest-jungle"))

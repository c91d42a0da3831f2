"""How a march deals with sentries, with units of different speeds and with reinforcements."""

from dataclasses import replace

import pytest

from engine.games.manifest_jungle.board import NAMES, board_of
from tests.engine.manifest_jungle.scene import at, turn
from tests.tui.manifest_jungle.test_decisions import prompt, seen
from tests.tui.manifest_jungle.test_playing_on import offered, play_on
from tui.games.manifest_jungle.input.interruptions import before_marching
from tui.games.manifest_jungle.input.marching import TO_RESULT, UNTIL_DECISION
from tui.games.manifest_jungle.input.routes import after_marching

ROAD = "d1 e1 f1 g1 h1 i1 j1 k1"


def on_the_road(mine, more_spaces, sentry=""):
    scene = turn(mine, {"g2": sentry} if sentry else {})
    scene.state.board = board_of(frozenset(map(at, f"{ROAD} {more_spaces}".split())))
    if sentry:
        scene.state.units[1][at("g2")] = replace(scene.unit("g2"), held_until=20)
    return scene


def marched(scene, goal="k1"):
    """Return each unit's space after one turn's march, in the order of their ids."""
    view = scene.view(0)
    units = after_marching(view, {unit.id: at(goal) for unit in view.units[0].values()}).units[0]
    return [NAMES[space] for space in sorted(units, key=lambda space: units[space].id)]


@pytest.mark.parametrize(
    ("start", "unit", "goal", "end"),
    [
        ("f1", "One", "k1", "f1"),
        ("e1", "Pony", "k1", "f1"),
        ("f1", "Pony", "k1", "h1"),
        ("f1", "Three", "k1", "g1"),
        ("f1", "One", "g1", "g1"),
    ],
)
def test_a_march_stops_beside_a_far_stronger_sentry_only_if_sent_there(start, unit, goal, end):
    assert marched(on_the_road({start: unit}, "g2", "Four"), goal) == [end]


def test_a_slow_unit_goes_round_a_deadly_sentry():
    scene = turn({"f1": "One"}, {"g2": "Four"})
    scene.state.units[1][at("g2")] = replace(scene.unit("g2"), held_until=20)
    assert marched(scene) == ["e1"]


def test_the_prompt_names_the_sentry_that_holds_a_march_up():
    view = on_the_road({"f1": "One"}, "g2", "Four").view(0)
    assert "No march stops near Four on g2." in before_marching(view, {0: at("k1")})


def test_a_unit_in_a_sentrys_range_steps_out_of_it_rather_than_further_in():
    scene = on_the_road({"f1": "One"}, "g2", "Ox+Bow")
    assert "No march stops near Bow riding Ox on g2." in before_marching(
        scene.view(0), {0: at("k1")}
    )
    assert marched(scene) == ["e1"]


def test_a_jinx_that_ends_before_the_sentry_attacks_does_not_hold_a_march_up():
    scene = on_the_road({"f1": "Three"}, "g2", "Four")
    scene.state.limits[0]["jinx"] = 2
    assert marched(scene) == ["g1"]


def test_the_cursor_for_placing_starts_out_of_a_deadly_sentrys_range():
    scene = turn({}, {"e1": "Four"}, (["One"], []), phase="place")
    assert offered(seen(scene)).selection.cursor == at("d1")
    scene.state.units[1][at("e1")] = replace(scene.unit("e1"), held_until=20)
    assert offered(seen(scene)).selection.cursor == at("d2")


def test_the_faster_of_two_units_takes_the_one_space_that_both_want():
    scene = on_the_road({"e1": "One", "f2": "Pony"}, "f2")
    scene.state.units[1][at("g1")] = replace(scene.unit("e1"), id=9, seat=1)
    assert marched(scene) == ["e1", "f1"]


def test_a_fast_unit_takes_a_narrow_way_before_a_slow_one_can_block_it():
    assert marched(on_the_road({"f2": "One", "e1": "Pony"}, "f2")) == ["f1", "g1"]


def test_a_slow_unit_in_front_still_makes_room_first():
    assert marched(on_the_road({"g1": "One", "e1": "Pony"}, "f2")) == ["h1", "g1"]


def test_no_march_takes_support_from_an_attack_that_could_stop_a_roll():
    scene = turn({"e1": "Two", "f1": "One"}, {"d1": "Four"})
    assert marched(scene) == ["e1", "g1"]
    friend = scene.unit("f1")
    scene.state.units[0][at("f1")] = replace(friend, traits=replace(friend.traits, support=1))
    assert marched(scene) == ["e1", "f1"]


def test_the_prompt_gives_the_cost_of_keeping_a_card():
    scene = turn({"d4": "One"}, {"k7": "One"}, (["Two"], []), phase="place")
    assert "reinforcements" not in prompt(scene, play="place two to d3")
    scene.state.reinforcements = True
    assert "they get reinforcements" in prompt(scene, play="place two to d3")


@pytest.mark.parametrize(("theirs", "duration"), [({"k6": "One"}, UNTIL_DECISION), ({}, TO_RESULT)])
def test_a_march_never_keeps_back_a_card_that_has_come_to_hand(theirs, duration):
    scene = turn({"d4": "One"}, theirs, (["Two"], []))
    scene.state.reinforcements = True
    assert play_on(scene, ["k1"], duration=duration) == (2, "You have a card to place.")


def test_waiting_stops_before_a_stand_off_brings_reinforcements():
    scene = turn({"d1": "One"}, {"k6": "One"})
    scene.state.reinforcements = True
    assert play_on(scene, [""])[1] == "A stand-off brings them reinforcements."
    assert not scene.state.hands[1]

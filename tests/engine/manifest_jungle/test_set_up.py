"""The deal, the map and the order of set-up (rulings M1 to M6)."""

from dataclasses import replace
from random import Random

import pytest

from engine.errors import SetupError
from engine.games.manifest_jungle.mapmaker import STYLES, make_half
from engine.games.manifest_jungle.maps import AREA, check_half, from_rows, to_rows
from engine.games.manifest_jungle.state import Unit
from tests.engine.manifest_jungle.scene import CARDS, DECK, OPEN, Scene, at, field, table, turn

TOP = from_rows(["#######"] * 3 + ["######."] + ["......."] * 3)
BOTTOM = from_rows(to_rows(TOP)[::-1])


def generals_placed(builder=0):
    steps = [("portal to d1", "portal to k1"), ("place general to d2", "place general to k2")]
    scene = Scene(table(builder=builder))
    return scene.do(*(step[seat] for step in steps for seat in (builder, 1 - builder)))


def test_m1_five_in_hand_five_in_reserve_and_27_spaces():
    state = Scene().state
    for seat in (0, 1):
        piles = state.hands, state.reserves, state.face_down
        assert [len(pile[seat]) for pile in piles] == [5, 5, 27]
        assert len(state.board.half(seat)) == 27


def test_m1_expansion_cards_make_a_larger_map():
    large = {**DECK, "cards": [*CARDS, field("Extra", 1, count=22)]}
    assert len(Scene(table((large, DECK), (AREA, OPEN))).state.board.half(0)) == 49
    with pytest.raises(SetupError, match=r"left half.*Add 22 more spaces"):
        Scene(table((large, DECK)))


def test_m2_a_half_lies_within_seven_by_seven():
    assert check_half(OPEN - {at("d1")} | {at("h1")}, 27).faults == ("Keep within 7 by 7 spaces.",)
    with pytest.raises(SetupError, match="7 lines of 7"):
        from_rows(["....####"] * 7)


def test_m3_a_half_is_one_piece_and_corners_do_not_join():
    island = OPEN - {at("d1"), at("d3")} | {at("c1"), at("b1")}
    assert check_half(island, 27).faults == ("Join the 2 pieces into one.",)
    with pytest.raises(SetupError, match=r"right half.*2 pieces"):
        Scene(table(halves=(OPEN, island)))


def test_m4_the_first_half_has_two_spaces_on_the_border():
    shy = from_rows(["#######"] + ["######."] * 3 + ["##....."] + ["......."] * 2)
    assert check_half(shy, 27).faults == ("Put at least 2 spaces on the border.",)


@pytest.mark.parametrize(("builder", "blamed"), [(0, "right"), (1, "left")])
def test_m4_the_second_half_touches_the_first_in_two_places(builder, blamed):
    assert str(check_half(TOP, 27, OPEN)) == "27/27 spaces, 3 crossings"
    with pytest.raises(SetupError, match=f"{blamed} half.*Touch the other half in at least 2"):
        Scene(table(halves=(TOP, BOTTOM), builder=builder))


@pytest.mark.parametrize("style", STYLES)
def test_every_ready_made_half_is_legal_at_any_size_against_any_rival(style):
    corners = from_rows(["#######"] + ["###...."] * 5 + ["#######"])
    for seed, size in enumerate((27, 27, 28, 35, 48, 49)):
        for other in (None, TOP, BOTTOM, corners):
            assert not check_half(make_half(style, size, Random(seed), other), size, other).faults


@pytest.mark.parametrize("key", ["builder", "map0", "map1"])
@pytest.mark.parametrize("junk", [None, True, 2, 1.0, "x", [], {}, [[]] * 7, ["#?#####"] * 7])
def test_bad_options_are_refused_in_our_own_words(key, junk):
    with pytest.raises(SetupError):
        Scene(replace(table(), options={**table().options, key: junk}))


@pytest.mark.parametrize("builder", [0, 1])
def test_m5_each_step_begins_with_the_side_that_built_first(builder):
    scene = generals_placed(builder)
    assert (scene.state.phase, scene.state.active) == ("opening", builder)
    assert scene.do("next").state.active == 1 - builder


def test_m5_each_side_places_the_opponents_portal_on_its_own_half():
    scene = Scene()
    assert len(scene.legal()) == 27
    assert "your own half" in scene.refusal("portal to k1")
    assert scene.do("portal to e3").state.portals[1] == at("e3")


def test_m5_a_hand_is_seen_only_once_the_general_is_placed():
    scene = Scene().do("portal to d1", "portal to k1")
    assert scene.view(0).hand == ()
    assert "First place your general" in scene.refusal("place one to d2")
    scene.do("place general to d2")
    assert (len(scene.view(0).hand), len(scene.view(1).hand)) == (5, 0)
    assert scene.events[-1].seen_by(1) is None


def test_m5_the_higher_die_goes_first_and_ties_are_rolled_again():
    scene = generals_placed().do("next", "next", dice=(3, 3, 2, 5))
    assert (scene.state.turn, scene.state.active, scene.state.phase) == (1, 1, "draw")
    assert [e.facts["die"] for e in scene.events if e.kind == "roll"] == [3, 3, 2, 5]


def test_m6_a_general_goes_in_the_rearmost_rank():
    scene = Scene().do("portal to d1", "portal to k1")
    assert scene.ends("place") == {f"d{row}" for row in range(1, 7)}


def test_m6_a_full_rank_opens_the_next_whoever_fills_it():
    mine = {f"d{row}": "One" for row in range(1, 6)}
    assert turn(mine, hands=(["Two"], []), phase="place").ends("place") == {"d6"}
    scene = turn(mine, {"d6": "One"}, hands=(["Two"], []), phase="place")
    assert scene.ends("place") == {f"e{row}" for row in range(1, 8)}
    assert "rearmost rank" in scene.refusal("place two to f1")


def test_m6_with_no_free_space_the_card_stays_in_hand():
    scene = turn({"d1": "Pony"}, hands=(["Two"], []), phase="place")
    state = scene.state
    for space in state.board.half(0)[1:]:
        state.units[1][space] = Unit(space, 1, (scene.kind(1, "One"),), state.cards[1].traits)
    assert not scene.legal("place")

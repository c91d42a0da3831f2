from dataclasses import replace

import pytest

from engine.errors import SetupError
from tests.engine.manifest_jungle.scene import FORD, Scene, at, table


def on(**changes):
    return Scene(replace(table(), options={"map": {**FORD, **changes}}))


def test_a_designed_map_starts_with_its_portals_and_units_and_its_own_reserves():
    scene = on(reserves=[4, 0])
    assert scene.state.portals == [at("k4"), at("d4")]
    assert (scene.spaces(0), scene.spaces(1)) == ({"d3", "e4"}, {"k3", "j4", "k4"})
    assert (scene.name("d3"), scene.name("k3")) == ("General", "General")
    assert (len(scene.view(0).hand), scene.view(0).reserve_sizes) == (5, (4, 0))


@pytest.mark.parametrize("starter", [0, 1])
def test_the_map_says_who_starts(starter):
    state = on(starter=starter).do("next", "next").state
    assert (state.turn, state.active) == (1, starter)


def test_a_sentry_stays_at_its_post_for_the_rounds_that_the_map_gives():
    scene, could_move = on().do("next", "next"), []
    for _ in range(4):
        could_move.append(bool(scene.do("end").until("move").legal("move k4")))
        scene.do("end")
    assert could_move == [False, False, False, True]


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"rows": FORD["rows"][1:]}, "must be 7 lines of 14 letters"),
        ({"rows": [row.replace("t", "x") for row in FORD["rows"]]}, "must be 7 lines"),
        ({"rows": [row.replace("G", "#") for row in FORD["rows"]]}, "one general for each side"),
        ({"rows": [row.replace("t###", "t..#") for row in FORD["rows"]]}, "in one piece"),
        ({"rows": [row.replace("#", "T") for row in FORD["rows"]]}, "at most 8 units"),
        ({"portals": ["a1", "d4"]}, "has no space 'a1'"),
        ({"portals": ["d4", "k4"]}, "on the other side's half"),
        ({"starter": 2}, "cannot be read"),
    ],
)
def test_a_bad_map_is_refused_with_its_fault(changes, fault):
    with pytest.raises(SetupError, match=fault):
        on(**changes)

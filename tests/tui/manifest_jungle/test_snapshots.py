import pytest

from tests.tui.helpers import LARGE, SMALL, my_turn, store_instant_settings
from tests.tui.manifest_jungle.helpers import (
    GRIT,
    HALF,
    LANCER,
    MY_TURN,
    NEAR,
    PONY,
    SET_UP,
    SHIELD,
    SHOVE,
    SNARE,
    after,
    setup_of,
)
from tui.app import CardJungle
from tui.games.manifest_jungle.ui import UI

TABLE = {"mine": [LANCER, PONY, GRIT, SHOVE, SHIELD], "theirs": [LANCER, SNARE], "seed": 6}
ARMIES = (*SET_UP, "place pony to d4", "place lancer to d2", "-place lancer to k3")
FIGHT = (*ARMIES, *NEAR[4:], "-play tripwire at h5", MY_TURN)


def building(app):
    app.remember("manifest-jungle", "map", HALF)
    UI.start_game(app, setup_of(), 3)


SCENES = {
    "builder": (building, ["space"]),
    "march": (after(*ARMIES, MY_TURN, "next", **TABLE), ["right"] * 5),
    "odds": (after(*FIGHT, "next", "next", "next", **TABLE), []),
    "dice": (after(*FIGHT, "attack g4 at h4", "pass", "-pass", **TABLE), []),
    "gallery": (after(*FIGHT, "next", **TABLE), ["question_mark", "tab"]),
}


def picture(snap_compare, scene, size, **settings):
    opening, keys = SCENES[scene]

    async def get_there(pilot):
        await pilot.pause()
        if pilot.app.session:
            await my_turn(pilot)
        for key in keys:
            await pilot.press(key)
            await pilot.pause()

    store_instant_settings(**settings)
    return snap_compare(CardJungle(opening, lambda: 0), terminal_size=size, run_before=get_there)


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "120x40"])
@pytest.mark.parametrize("scene", SCENES)
def test_screen(snap_compare, scene, size):
    assert picture(snap_compare, scene, size)


def test_ascii(snap_compare):
    assert picture(snap_compare, "odds", SMALL, drawing="ascii", theme="daylight")

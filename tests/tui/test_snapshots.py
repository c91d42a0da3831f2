"""The shared screens and Jungle Brawl's, at both sizes."""

import pytest

from tests.tui.helpers import LARGE, SMALL, choose, my_turn, store_instant_settings, table
from tests.tui.jungle_brawl.test_play import OPENING, scripted
from tui.app import CardJungle
from tui.catalog import ui_for

GAME = "jungle-brawl"
WHOLE = [step.move for step in ui_for(GAME).tutorial().steps]
SCENES = {
    "home": (None, []),
    "table": (None, ["New game", "Jungle Brawl", "Skip it"]),
    "settings": (None, ["Settings"]),
    "rules": (None, ["Rules", "Jungle Brawl"]),
    "six-players": (table(GAME, levels=["normal"] * 5), []),
    "pile": (scripted(*OPENING), []),
    "result": (scripted(*WHOLE), []),
}


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "120x40"])
@pytest.mark.parametrize("scene", SCENES)
def test_screen(snap_compare, scene, size):
    opening, rows = SCENES[scene]

    async def get_there(pilot):
        await pilot.pause()
        for row in rows:
            await choose(pilot, row)
        if opening:
            await my_turn(pilot)

    store_instant_settings()
    assert snap_compare(CardJungle(opening, lambda: 0), terminal_size=size, run_before=get_there)


@pytest.mark.parametrize(
    "look", [{"theme": "daylight"}, {"drawing": "ascii"}], ids=["light", "ascii"]
)
def test_look(snap_compare, look):
    store_instant_settings(**look)
    assert snap_compare(CardJungle(scripted(*OPENING), lambda: 0), terminal_size=SMALL)

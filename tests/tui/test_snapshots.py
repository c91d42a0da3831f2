"""How a few screens look. `test_sizes` checks what all of them say."""

import pytest

from tests.tui.helpers import LARGE, SMALL, store_instant_settings
from tests.tui.scenes import SCENES, fix_the_figures, go_to
from tui.app import CardJungle

LOOKS = {
    "jungle-brawl": ("pile", LARGE, {}),
    "manifest-jungle": ("odds", LARGE, {}),
    "brawl": ("modifiers", LARGE, {}),
    "light": ("crowded pile", SMALL, {"theme": "daylight"}),
    "ascii": ("danger", SMALL, {"drawing": "ascii"}),
    "review": ("review", SMALL, {}),
}


@pytest.mark.parametrize("look", LOOKS)
def test_look(snap_compare, monkeypatch, look):
    name, size, settings = LOOKS[look]
    fix_the_figures(monkeypatch)
    store_instant_settings(**settings)
    app, scene = CardJungle(SCENES[name].opening, lambda: 0), SCENES[name]
    try:
        assert snap_compare(app, terminal_size=size, run_before=lambda pilot: go_to(scene, pilot))
    finally:
        app.finish_saving()

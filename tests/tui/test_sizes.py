"""No fact is cut off or covered on any screen, at any size, with pictures or without.

`SWEEP=100 pytest tests/tui/test_sizes.py` adds that many random sizes.
"""

import os
from itertools import combinations
from random import Random

import pytest
from textual.geometry import Region

from tests.tui.helpers import choose, running, text_of
from tests.tui.scenes import LONG, SCENES, fix_the_figures, go_to
from tui.drawing.canvas import Canvas
from tui.drawing.cells import width_of
from tui.drawing.sprites import sprite
from tui.widgets.zone import Zone

_rng = Random(0)
SIZES = [(80, 24), (96, 32), (100, 32), (110, 40), (240, 25), (82, 66), (200, 50), (240, 70)] + [
    (_rng.randint(80, 240), _rng.randint(24, 70)) for _ in range(int(os.environ.get("SWEEP", 0)))
]
SHORTENED = ("ActiveArea", "Inspector", "Dice", "TurningPointList", "manifest_jungle.zones.hand")
"""Zones that cut prose short on purpose, where a key shows the rest or the log tells it."""
STACKED = ("ActiveArea",)


class Auditor(Canvas):
    """Notes each word that is cut short, falls off the edge, or has something drawn over it."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.cut, self.lost, self._words = [], [], []

    def text(self, x, y, text, ink="", width=None):
        end = super().text(x, y, text, ink, width)
        if any(map(str.isalnum, text)):
            is_cut = end - x < width_of(text) or text.rstrip().endswith("…")
            if is_cut and "ww" not in text.lower() and "is thinking" not in text:
                self.cut.append(text)
            if not (x >= 0 and 0 <= y < self.height):
                self.lost.append(text)
            else:
                self._words.append((text, y, x, self._text[y][x:end]))
        return end

    def covered(self):
        return [
            text
            for text, y, x, written in self._words
            if any(a != b and a.isalnum() for a, b in zip(written, self._text[y][x:], strict=False))
        ]


def faults_of(zone, pictures):
    canvas, name = Auditor(*zone.size, zone.PAPER, pictures), f"{type(zone)}"
    zone.draw(canvas, zone.shown)
    found = {
        "off the edge": canvas.lost,
        "cut short": [] if any(each in name for each in SHORTENED) else canvas.cut,
        "covered": [] if any(each in name for each in STACKED) else canvas.covered(),
    }
    return [f"{type(zone).__name__}, {kind}: {texts}" for kind, texts in found.items() if texts]


def faults_on(app, facts):
    zones = [z for z in app.screen.query(Zone) if z.region and z.shown is not None]
    faults = [
        fault for z in zones for pictures in (True, False) for fault in faults_of(z, pictures)
    ]
    faults += [f"'{fact}' is missing" for fact in facts if fact not in text_of(app)]
    placed = [zone for zone in zones if zone.id != "scenery" and not zone.parent.max_scroll_y]
    faults += [f"{z} sticks out" for z in placed if not app.size.region.contains_region(z.region)]
    pairs = combinations(placed, 2)
    return faults + [f"{a} overlaps {b}" for a, b in pairs if a.region.overlaps(b.region)]


@pytest.mark.anyio
@pytest.mark.parametrize("name", SCENES)
async def test_every_fact_shows_whole_at_every_size(name, monkeypatch):
    fix_the_figures(monkeypatch)
    scene, faults = SCENES[name], {}
    async with running(scene.opening, now=lambda: 0) as pilot:
        await go_to(scene, pilot)
        for size in SIZES:
            await pilot.resize_terminal(*size)
            await pilot.pause()
            for fault in faults_on(pilot.app, scene.facts):
                faults.setdefault(fault, size)
    assert not faults, "\n".join(f"{size}: {fault}" for fault, size in faults.items())


def test_the_audit_notices_each_kind_of_fault():
    canvas = Auditor(20, 9)
    canvas.text(16, 0, "too long")
    canvas.text(0, 9, "too low")
    canvas.text(0, 0, LONG, width=8)
    for y, words in enumerate(("written over", "filled over", "drawn over"), 1):
        canvas.text(0, y, words)
    canvas.text(3, 1, "X")
    canvas.fill(Region(0, 2, 2, 1))
    canvas.sprite(0, 3, sprite("scenery", "stone"))
    assert (canvas.cut, canvas.lost) == (["too long"], ["too low"])
    assert canvas.covered() == ["written over", "filled over", "drawn over"]


@pytest.mark.anyio
async def test_a_dialog_fills_the_window_even_if_the_page_beneath_has_not_caught_up():
    """Textual crashes on a row that is missing or short."""
    async with running(is_new=True) as pilot:
        for row in ("New game", "Jungle Brawl", "Start the game"):
            await choose(pilot, row)
        for widget in (pilot.app.screen, pilot.app.screen.menu):
            lines = widget.render_lines(Region(0, 0, 90, 30))
            assert [line.cell_length for line in lines] == [90] * 30

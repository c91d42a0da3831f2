"""Announces a boss's second phase, with its face, its words and its new rule."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from textual.app import ComposeResult
from textual.geometry import Region

from engine.setup import Seat, Setup
from engine.text import printable
from tui.drawing.canvas import Canvas
from tui.drawing.cells import wrap_spans
from tui.drawing.charms import PICTURE_WIDTH, charm_picture
from tui.drawing.faces import FIERCE
from tui.drawing.shown_charm import shown_charm
from tui.drawing.sprites import Sprite
from tui.game_ui import GameUI
from tui.play.seat_view import AnySeatView
from tui.screens.dialogs import Dialog
from tui.widgets.labels import Picture
from tui.widgets.menu import MenuItem
from tui.widgets.zone import Zone


class SecondPhase(NamedTuple):
    """What the announcement shows. The functions take a width and a number of rows."""

    speech: str
    rules: str
    art: str
    face: Callable[[int, int], Sprite | None]
    stage: Callable[[int, int], Sprite]


def second_phase_of(ui: GameUI, setup: Setup, seat_view: AnySeatView, seat: Seat) -> SecondPhase:
    """Return the announcement for the boss in that seat."""
    woken = [
        shown_charm(ui.game.charm_effects, charm, seat == seat_view.seat)
        for charm in seat_view.charms[seat]
        if charm.is_second_phase
    ]
    staging, name = seat_view.staging, setup.names[seat]
    line = f': "{staging.second_phase_line}"' if staging.second_phase_line else ""
    return SecondPhase(
        printable(f"{name}{line}"),
        " ".join(f"{charm.name}: {charm.text}" for charm in woken),
        woken[0].art if woken else "",
        partial(ui.portrait, name, setup.decks[seat if ui.game.deck_per_seat else 0], FIERCE),
        partial(ui.stage, staging.stage),
    )


class SecondPhaseDialog(Dialog):
    """The announcement in a game that waits for the player."""

    DEFAULT_CSS = "SecondPhaseDialog #box > #scene { height: 30vh; max-height: 16; }"

    def __init__(self, phase: SecondPhase) -> None:
        super().__init__(f"SECOND PHASE. {phase.speech}", phase.rules, [MenuItem("Fight on")])
        self._phase = phase

    def compose_heading(self) -> ComposeResult:
        if self.host.shows_pictures:
            yield Picture(self._draw, id="scene")
        yield from super().compose_heading()

    def _draw(self, canvas: Canvas) -> None:
        canvas.sprite(0, 0, self._phase.stage(canvas.width, canvas.height))
        canvas.shade(canvas.area, "red", 0.2)
        if face := self._phase.face(canvas.width // 2, canvas.height):
            canvas.sprite_in(canvas.area, face)
        for x in (4, canvas.width - 4 - PICTURE_WIDTH):
            canvas.sprite(x, canvas.height // 2 - 2, charm_picture(self._phase.art))


class SecondPhaseBanner(Zone[SecondPhase]):
    """The announcement in real time and in a replay, which takes no key and stops nothing."""

    PAPER = "red~background~70"

    def draw(self, canvas: Canvas, phase: SecondPhase) -> None:
        area = canvas.area.shrink((0, 1, 0, 1))
        face = phase.face(3 * canvas.height, canvas.height) if canvas.pictures else None
        if face:  # One that is too tall loses its hair and its chin.
            canvas.sprite_in(Region(1, 0, face.width, canvas.height), face)
            area = area.shrink((0, 0, 0, face.width + 2))
        heading = [(" SECOND PHASE ", "red bold reverse"), (f" {phase.speech}", "italic")]
        lines = wrap_spans(heading, area.width) + wrap_spans([(phase.rules, "bold")], area.width)
        for y, line in enumerate(lines, max(0, area.height - len(lines)) // 2):
            canvas.spans(area.x, y, line)

"""The map builder's two zones: the map being edited, and the list of presets."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from textual import events
from textual.geometry import Region
from textual.message import Message

from engine.games.manifest_jungle import maps
from engine.games.manifest_jungle.board import NOWHERE, SIDE, Space, mirror, space_at
from engine.games.manifest_jungle.maps import Half
from engine.setup import Seat
from tui.drawing.canvas import Canvas
from tui.drawing.cells import truncate, wrap
from tui.drawing.panels import draw_panel
from tui.drawing.seats import SEAT_INKS
from tui.games.manifest_jungle.input.model import OnSpace
from tui.games.manifest_jungle.map_builder.presets import MapPreset
from tui.games.manifest_jungle.map_builder.race import Race, on_the_map
from tui.games.manifest_jungle.zones.grid import Grid, arrow
from tui.games.manifest_jungle.zones.pieces import draw_empty_portal
from tui.widgets.zone import Zone

NUMBERED = 9
"""How many of the map layouts in the builder's list can be chosen with a number key."""
_ABOUT_LINES = 3


class BuilderModel(NamedTuple):
    """The data that the map builder draws: both halves of the map, the cursor and the presets."""

    half: Half
    """The spaces of the player's half of the map."""
    other: Half | None
    """The spaces of the opponent's half of the map, or None if the player builds first."""
    cursor: Space
    preset: MapPreset | None
    """The listed layout that the player's half of the map came from, or None once it is edited."""
    presets: Sequence[MapPreset]
    race: Race | None
    seat: Seat


class MapEditor(Zone[BuilderModel]):
    """Shows both halves of the map, and lets the mouse add or remove the player's spaces."""

    @dataclass
    class Painted(Message):
        """The message that the mouse was pressed on a map space (`begins`) or dragged over it."""

        space: Space
        begins: bool

    _dragging = False

    def draw(self, canvas: Canvas, model: BuilderModel) -> None:
        grid, race, seat = Grid(canvas), model.race, model.seat
        placed, inks = partial(on_the_map, seat=seat), (SEAT_INKS[seat], SEAT_INKS[1 - seat])
        theirs = {placed(mirror(space)) for space in model.other or ()}
        ends = (race.my_portal, race.their_portal) if race else ()
        portals = {placed(at): inks[side] for side, at in enumerate(ends) if at != NOWHERE}
        grid.draw_land(theirs.union(map(placed, model.half)), portals)
        for space in maps.AREA:
            canvas.clickable(grid.click_area(placed(space)), OnSpace(space))
            if space in model.half:
                grid.mark(placed(space), "■", inks[0])
        for space in theirs:
            grid.mark(space, "□", inks[1])
        for here, onward in pairwise(race.their_way if race else ()):
            if here in model.half:
                grid.highlight(placed(here), inks[1], 0.2)
                grid.mark(placed(here), arrow(placed(here), placed(onward)), f"{inks[1]} bold")
        for space, ink in portals.items():
            draw_empty_portal(grid, space, ink, is_own=placed(space) not in model.half)
        grid.draw_coordinates()
        for space in maps.crossings(model.half, model.other):
            tile = grid.tile(space)
            canvas.text(tile.right, tile.y + (tile.height - 1) // 2, "══", "good bold")
        if model.other is None:
            corners = space_at(SIDE + 1, 2), space_at(2 * SIDE - 2, 5)
            far = Region.from_union([grid.tile(placed(corner)) for corner in corners])
            text = "You build first. They will see your half, and fit theirs to it."
            far = far._replace(height=2 + len(wrap(text, far.width - 2)))
            canvas.paint_over(far, "surface")
            canvas.paragraph(far.shrink((1, 1, 1, 1)), text, "muted", centred=True)
        grid.draw_cursor(placed(model.cursor))

    def on_mouse_down(self, event: events.MouseDown) -> None:
        """Start a drag if the mouse is on the player's half of the map, and report that space."""
        self._dragging = self.target_at(event) is not None
        self._paint(event, begins=True)

    def on_mouse_up(self) -> None:
        """End the drag that adds or removes spaces of the map."""
        self._dragging = False

    def on_mouse_move(self, event: events.MouseMove) -> None:
        """Report the space under the mouse during a drag, so that it is added or removed."""
        if event.button and self._dragging:
            self._paint(event, begins=False)

    def _paint(self, event: events.MouseEvent, begins: bool) -> None:
        """Report the map space under the mouse, to add or remove it. A press `begins` a drag."""
        if isinstance(target := self.target_at(event), OnSpace):
            self.post_message(self.Painted(target.space, begins))


class PresetList(Zone[BuilderModel]):
    """Lists the ready-made and saved map layouts, and describes the chosen one. It can scroll."""

    def draw(self, canvas: Canvas, model: BuilderModel) -> None:
        presets = model.presets
        shown = min(len(presets), canvas.height - _ABOUT_LINES - 3)
        chosen = presets.index(model.preset) if model.preset in presets else -1
        first = max(0, min(chosen + 2, len(presets)) - shown)
        title = "Presets" if shown == len(presets) else f"{shown} of {len(presets)}"
        inside = draw_panel(canvas, Region(0, 1, canvas.width, shown + 2), title)
        for number, preset in list(enumerate(presets))[first : first + shown]:
            row, is_chosen = Region(1, inside.y + number - first, inside.width, 1), number == chosen
            key = f"{'►' if is_chosen else ' '}{number + 1 if number < NUMBERED else ' '} "
            ink = ("cyan " if preset.is_kept else "") + ("bold" if is_chosen else "")
            name = truncate(preset.name, inside.width - len(key))
            canvas.fill(row, "on panel" if is_chosen else "")
            canvas.spans(row.x, row.y, [(key, "accent bold"), (name, ink.strip())])
            canvas.clickable(row, preset)
        about = model.preset.about if model.preset else "A half of your own making. s keeps it."
        canvas.paragraph(canvas.area.shrink((inside.bottom + 1, 1, 0, 1)), about, "muted")

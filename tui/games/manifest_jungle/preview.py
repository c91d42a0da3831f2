"""Draws a small picture of a designed map, for the panel that describes a stop."""

from textual.geometry import Region

from engine.games.manifest_jungle import designed_maps
from engine.games.manifest_jungle.board import rank_and_row, side_of
from engine.games.manifest_jungle.designed_maps import DesignedMap
from tui.drawing.canvas import Canvas
from tui.drawing.scenery import faded
from tui.drawing.seats import SEAT_INKS
from tui.drawing.sprites import Sprite
from tui.games.manifest_jungle.stages import look_named
from tui.games.manifest_jungle.zones.grid import window_of

_MARKS = (
    (designed_maps.TROOPS[0], "●", 0),
    (designed_maps.GENERALS[0], "G", 0),
    (designed_maps.TROOPS[1], "●", 1),
    (designed_maps.SENTRY, "!", 1),
    (designed_maps.GENERALS[1], "G", 1),
)
"""Each letter of a map that stands for a unit, with its mark and its seat."""


def draw_map_preview(canvas: Canvas, area: Region, design: DesignedMap) -> int:
    """Draw the map with its portals and units in the middle of the area, and return the rows used.

    A space is up to three rows high. In a very low area it is one pixel, and has no mark.
    """
    window, look = window_of(design), look_named(design.scenery)
    is_marked = area.height >= window.height
    if not (is_marked or canvas.pictures):
        return 0
    across, down = (3 if area.width >= 3 * window.width else 2, 2) if is_marked else (1, 1)
    for rows in (2, 3):
        if area.height >= rows * window.height and area.width >= (2 * rows + 1) * window.width:
            across, down = 2 * rows + 1, 2 * rows
    top = area.y + (area.height - (down * window.height + 1) // 2) // 2
    marks = {design.portal(seat): ("◎", seat) for seat in (0, 1)}
    marks |= {at: (mark, seat) for letter, mark, seat in _MARKS for at in design.marked(letter)}
    left = area.x + (area.width - across * window.width) // 2
    for space in design.board().spaces:
        rank, row = rank_and_row(space)
        x, y = left + across * (rank - window.x), top + down * (row - window.y) / 2
        colour = faded(look.grounds[side_of(space)], 0.46 + 0.08 * ((rank + row) % 2))
        mark, seat = marks.get(space, ("" if canvas.pictures else "·", None))
        ink = "muted" if seat is None else SEAT_INKS[seat]
        canvas.sprite(x, y, Sprite([[colour if is_marked or not mark else ink] * across] * down))
        y += down // 4
        if is_marked and mark:
            canvas.text(x + across // 2, int(y), mark, f"{ink} bold")
        for owner in (0, 1):
            if is_marked and space == design.portal(owner) and mark != "◎":
                canvas.text(x + across // 2 - 1, int(y), "◎", f"{SEAT_INKS[owner]} bold")
    return (down * window.height + 1) // 2

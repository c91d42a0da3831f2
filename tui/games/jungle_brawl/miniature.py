"""Draws a thumbnail of a game of Jungle Brawl."""

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.games.jungle_brawl.animals import face_at
from tui.games.jungle_brawl.seat_view import SeatView

_SMALL_FACE_WIDTH = 8


def draw_miniature(canvas: Canvas, area: Region, seat_view: SeatView) -> None:
    """Draw the players' faces in a row. If they do not all fit, draw those with the most life."""
    life = seat_view.view.life
    seats = sorted(range(len(life)), key=lambda seat: -life[seat])[
        : area.width // _SMALL_FACE_WIDTH
    ]
    step = area.width // len(seats)
    for place, seat in enumerate(sorted(seats)):
        if face := face_at(seat_view, seat, step, area.height):
            canvas.sprite_in(Region(area.x + place * step, area.y, step, area.height), face)

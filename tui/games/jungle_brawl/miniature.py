"""A game in miniature: the faces round the table."""

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.games.jungle_brawl.animals import face_at
from tui.games.jungle_brawl.seat_view import SeatView

_SMALL_FACE = 8


def draw_miniature(canvas: Canvas, area: Region, seat_view: SeatView) -> None:
    """Those with the most life, if there is no room for all."""
    life = seat_view.view.life
    seats = sorted(range(len(life)), key=lambda seat: -life[seat])[: area.width // _SMALL_FACE]
    step = area.width // len(seats)
    for place, seat in enumerate(sorted(seats)):
        if face := face_at(seat_view, seat, step, area.height):
            canvas.sprite_in(Region(area.x + place * step, area.y, step, area.height), face)

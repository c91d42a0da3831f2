"""Draws a thumbnail of a game of Brawl."""

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.sprites import mirrored
from tui.games.brawl.fighters import CHEER, DOWN, READY, WIDEST, appearance_of, fighter, head
from tui.games.brawl.seat_view import SeatView


def draw_miniature(canvas: Canvas, area: Region, seat_view: SeatView) -> None:
    """Draw the two fighters facing each other, or only their heads if the area is small."""
    outcome = seat_view.outcome
    for far, half in enumerate(area.split_vertical(area.width // 2)):
        seat, pose = seat_view.seat ^ far, READY
        if outcome and not outcome.is_draw:
            pose = CHEER if seat in outcome.winners else DOWN
        appearance = appearance_of(seat_view.view.rules.characters[seat])
        figure = fighter(appearance, seat_view.ink(seat), pose)
        if half.width < WIDEST or 2 * half.height < figure.height:
            figure = head(appearance, seat_view.ink(seat), pose)
        canvas.sprite_in(half, mirrored(figure) if far else figure)

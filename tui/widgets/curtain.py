"""Draws the curtain that hides a hand while friends pass the keyboard."""

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.cells import Span, width_of
from tui.drawing.palette import BLACK, mix
from tui.play.seat_view import AnySeatView

CURTAIN = "curtain"
"""The value that a click on the curtain reports."""
_VELVET, _FRINGE = "#8c1f33", "#c8a850"
_FOLD = (0.5, 0.3, 0.1, 0.0, 0.1, 0.3)
"""How deep the shadow is in each column of one fold of the cloth."""
_MIN_HEIGHT_FOR_TRIM = 6


def draw_curtain(canvas: Canvas, seat_view: AnySeatView, secret: str = "hand") -> None:
    """Cover the canvas with a curtain, and put on it the name of the person who may lift it."""
    has_trim = canvas.height >= _MIN_HEIGHT_FOR_TRIM
    if canvas.pictures:
        for x in range(canvas.width):
            shadow = _FOLD[x % len(_FOLD)]
            canvas.paint_over(Region(x, 0, 1, canvas.height), mix(_VELVET, BLACK, shadow))
            if has_trim:
                canvas.paint_over(Region(x, canvas.height - 1, 1, 1), mix(_FRINGE, BLACK, shadow))
    else:
        canvas.fill(canvas.area, "line", "▒")
    if not seat_view.is_due:
        return
    seat = seat_view.seat
    lines: list[list[Span]] = [
        [(seat_view.name(seat), f"{seat_view.ink(seat)} bold")],
        [(" v ", "accent bold reverse"), (f" shows your {secret}", "")],
    ]
    if not has_trim:
        lines = [[*lines[0], ("  ", ""), *lines[1]]]
    width = 4 + max(width_of("".join(text for text, _ in line)) for line in lines)
    height = 4 if has_trim else canvas.height
    sign = Region((canvas.width - width) // 2, (canvas.height - height) // 2, width, height)
    canvas.paint_over(sign, "surface")
    canvas.fill(sign, "on surface")
    for row, line in enumerate(lines, (height - len(lines)) // 2):
        canvas.centre(sign, row, line)
    canvas.clickable(canvas.area, CURTAIN)

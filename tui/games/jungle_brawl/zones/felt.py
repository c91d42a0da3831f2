"""Draws the green table top that is the background of the zones in the middle of the screen."""

from tui.drawing.canvas import Canvas
from tui.drawing.palette import BLACK, mix
from tui.drawing.scenery import BARK, faded

FELT = faded("#1f8a50", 0.66)
_RIM = faded(BARK, 0.15)


def draw_felt(canvas: Canvas) -> None:
    """Fill the canvas with green felt, with the table's rim along the top if there is room."""
    canvas.paint_over(canvas.area, FELT)
    if canvas.pictures and canvas.height > 9:
        canvas.text(0, 0, "▀" * canvas.width, f"{_RIM} on {mix(FELT, BLACK, 0.3)}")

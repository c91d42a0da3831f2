"""Draws the bar charts of the review page and the statistics page."""

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.palette import mix

GRADE_INKS = {"Sharp": "good", "Sound": "cyan", "Loose": "warn", "Careless": "bad"}
"""The colour of each grade that the coach can give for a game."""
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def draw_column(canvas: Canvas, x: int, area: Region, fraction: float, ink: str) -> None:
    """Draw one bar of a bar chart in column `x`, filling a fraction of the area's height."""
    eighths = round(8 * area.height * fraction)
    for row in range(area.height):
        if eighths > 8 * row:
            fade = min(0.7, 0.12 * ((eighths - 1) // 8 - row)) * canvas.pictures
            glyph = _EIGHTHS[min(8, eighths - 8 * row)]
            canvas.text(x, area.bottom - 1 - row, glyph, mix(ink, "surface", fade))

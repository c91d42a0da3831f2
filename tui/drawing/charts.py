"""What the review's plot and the statistics' share."""

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.palette import mix

GRADE_INKS = {"Sharp": "good", "Sound": "cyan", "Loose": "warn", "Careless": "bad"}
_EIGHTHS = " ▁▂▃▄▅▆▇█"


def draw_column(canvas: Canvas, x: int, area: Region, share: float, ink: str) -> None:
    """Fills that share of the area's height, from the bottom. It is brightest at the top."""
    eighths = round(8 * area.height * share)
    for row in range(area.height):
        if eighths > 8 * row:
            depth = min(0.7, 0.12 * ((eighths - 1) // 8 - row)) * canvas.pictures
            glyph = _EIGHTHS[min(8, eighths - 8 * row)]
            canvas.text(x, area.bottom - 1 - row, glyph, mix(ink, "surface", depth))

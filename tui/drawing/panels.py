"""Draws a page's background, and the panels and tabs that keep text readable on top of it."""

from collections.abc import Mapping

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.scenery import jungle


def draw_backdrop(canvas: Canvas) -> None:
    """Fill the canvas with a dimmed picture of the jungle."""
    canvas.sprite(0, 0, jungle(canvas.width, canvas.height, canvas.height // 6, dimming=0.25))


def draw_panel(canvas: Canvas, area: Region, title: str = "") -> Region:
    """Draw a solid panel with a title bar, or a frame if pictures are off. Return its inside."""
    if not canvas.pictures:
        return canvas.box(area, title=title)
    canvas.paint_over(area, "surface")
    if title:
        canvas.paint_over(area._replace(height=1), "panel")
        canvas.text(area.x + 2, area.y, title, "bold", area.width - 3)
    return area.shrink((1, 1, 1, 1))


def draw_tabs(canvas: Canvas, area: Region, titles: Mapping[str, str], chosen: str) -> None:
    """Draw a row of clickable tabs, with the chosen one highlighted.

    `titles` maps each tab's name to its label. `chosen` is a name, and a click reports the name.
    """
    x = area.x + 1
    for name, title in titles.items():
        ink = "accent bold reverse" if name == chosen else "muted"
        end = canvas.text(x, area.y, f" {title} ", f"{ink} on background")
        canvas.clickable(Region(x, area.y, end - x, 1), name)
        x = end + 2

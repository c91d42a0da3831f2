"""Zones that only show a title, some text or a picture."""

from collections.abc import Callable
from typing import NamedTuple

from tui.drawing.canvas import Canvas
from tui.drawing.panels import draw_backdrop
from tui.widgets.zone import Zone


class Title(Zone[str]):
    PAPER = "surface"

    def draw(self, canvas: Canvas, title: str) -> None:
        canvas.spans(1, 0, [("CARD JUNGLE", "green bold"), ("  ›  ", "line"), (title, "bold")])


class InkedText(NamedTuple):
    """Some text and the ink to write it in."""

    text: str
    ink: str = ""


class Paragraph(Zone[InkedText]):
    def draw(self, canvas: Canvas, inked: InkedText) -> None:
        canvas.paragraph(canvas.area.shrink((0, 1, 0, 1)), inked.text, inked.ink)


class Picture(Zone[Callable[[Canvas], None]]):
    """Shows whatever a function draws."""

    def draw(self, canvas: Canvas, paint: Callable[[Canvas], None]) -> None:
        paint(canvas)


class Backdrop(Picture):
    """The jungle, behind the whole of a page."""

    def __init__(self) -> None:
        super().__init__(draw_backdrop, id="scenery")

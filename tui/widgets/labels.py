"""Simple widgets that only show a title, some text or a picture."""

from collections.abc import Callable
from typing import NamedTuple

from tui.drawing.canvas import Canvas
from tui.drawing.panels import draw_backdrop
from tui.widgets.zone import Zone


class Title(Zone[str]):
    """The bar at the top of a page, which shows the app's name and the page's title."""

    PAPER = "surface"

    def draw(self, canvas: Canvas, title: str) -> None:
        canvas.spans(1, 0, [("CARD JUNGLE", "green bold"), ("  ›  ", "line"), (title, "bold")])


class InkedText(NamedTuple):
    """A text, and the ink (colour and attributes) in which to write it."""

    text: str
    ink: str = ""


class Paragraph(Zone[InkedText]):
    """A widget that shows one word-wrapped text."""

    def draw(self, canvas: Canvas, inked: InkedText) -> None:
        canvas.paragraph(canvas.area.shrink((0, 1, 0, 1)), inked.text, inked.ink)


class Picture(Zone[Callable[[Canvas], None]]):
    """A widget that is given a function, and shows what the function draws on its canvas."""

    def draw(self, canvas: Canvas, paint: Callable[[Canvas], None]) -> None:
        paint(canvas)


class Backdrop(Picture):
    """A picture of the jungle that fills the page behind the other widgets."""

    def __init__(self) -> None:
        super().__init__(draw_backdrop, id="scenery")

"""Zones that only say something."""

from collections.abc import Callable
from typing import NamedTuple

from tui.drawing.canvas import Canvas
from tui.widgets.zone import Zone


class Title(Zone[str]):
    PAPER = "surface"

    def draw(self, canvas: Canvas, title: str) -> None:
        canvas.spans(1, 0, [("CARD JUNGLE", "green bold"), ("  ›  ", "line"), (title, "bold")])


class Words(NamedTuple):
    text: str
    ink: str = ""


class Paragraph(Zone[Words]):
    def draw(self, canvas: Canvas, words: Words) -> None:
        canvas.paragraph(canvas.area.shrink((0, 1, 0, 1)), words.text, words.ink)


class Picture(Zone[Callable[[Canvas], None]]):
    """Shows whatever a function draws."""

    def draw(self, canvas: Canvas, paint: Callable[[Canvas], None]) -> None:
        paint(canvas)

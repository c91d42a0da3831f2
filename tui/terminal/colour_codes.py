"""Turns the cells of a canvas, or a line that Textual has rendered, into the cells of a frame."""

from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from sys import intern
from typing import Protocol, TypeVar

from rich.cells import split_graphemes
from rich.color import Color, ColorSystem
from rich.style import Style
from textual.color import Color as TextualColor
from textual.strip import Strip

from tui.terminal.frames import PLAIN, Pen, Row

Value = TypeVar("Value")
_ATTRIBUTES = {"bold": 1, "dim": 2, "italic": 3, "underline": 4, "reverse": 7, "strike": 9}
_shared_pen = cache(Pen)


class Colours(Hashable, Protocol):
    """The palette, which gives the names of inks and papers their meaning."""

    def style(self, ink: str, paper: str) -> Style:
        """Return the Rich style for an ink on a paper."""
        ...


class _Table(dict[str, Value]):
    """A function's results by argument. It is quicker than `cache`, and is read for every cell."""

    def __init__(self, function: Callable[[str], Value]) -> None:
        self._function = function

    def __missing__(self, name: str) -> Value:
        return self.setdefault(name, self._function(name))


class ColourCodes:
    """The escape codes for a palette's colours on one kind of terminal, each worked out once."""

    def __init__(
        self, palette: Colours, system: ColorSystem, tints: tuple[TextualColor, ...]
    ) -> None:
        """`tints` are translucent colours that are laid over every colour, as under a dialog."""
        self._system, self._tints = system, tints
        self._pen_of_ink = _Table(
            lambda ink: self._pen(palette.style(ink, "background"))
        ).__getitem__
        self._code_of_paper = _Table(
            lambda paper: self._code(palette.style("", paper).bgcolor, is_text=False)
        ).__getitem__
        self._codes_of_style = cache(self._codes)

    def of_canvas_row(self, texts: list[str], inks: list[str], papers: list[str]) -> Row:
        """Return the cells for a row of characters, and the names of their inks and papers."""
        return Row(texts, [*map(self._pen_of_ink, inks)], [*map(self._code_of_paper, papers)])

    def of_strip(self, strip: Strip) -> Row:
        """Return the cells for a line that Textual has rendered."""
        row = Row([], [], [])
        for text, style, _ in strip:
            cells, (pen, paper) = _cells(text), self._codes_of_style(style)
            row.texts.extend(cells)
            row.pens.extend([pen] * len(cells))
            row.papers.extend([paper] * len(cells))
        return row

    def _codes(self, style: Style | None) -> tuple[Pen, str]:
        return (self._pen(style), self._code(style.bgcolor, False)) if style else (PLAIN, "")

    def _pen(self, style: Style) -> Pen:
        attributes = (f"{code};" for name, code in _ATTRIBUTES.items() if getattr(style, name))
        return _shared_pen("".join(attributes), self._code(style.color, is_text=True))

    def _code(self, colour: Color | None, is_text: bool) -> str:
        """Return the parameters that set the colour of the text, or else of the background."""
        if colour is None:
            return ""
        for tint in self._tints:
            colour = (TextualColor.from_rich_color(colour) + tint).rich_color
        return intern(";".join(colour.downgrade(self._system).get_ansi_codes(is_text)) + ";")


colour_codes = cache(ColourCodes)
"""Returns the one `ColourCodes` for a palette, a kind of terminal and some tints."""


@lru_cache(1024)
def _cells(text: str) -> tuple[str, ...]:
    """Split text into one string for each cell. A wide character's second cell is ""."""
    if text.isascii():
        return tuple(text)
    spans = (span for span in split_graphemes(text)[0] if span[2])
    return tuple(cell for a, b, width in spans for cell in (text[a:b], *[""] * (width - 1)))

"""Replaces each character with ASCII of the same width, for terminals that lack the glyphs."""

import unicodedata
from functools import lru_cache

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter

from tui.drawing.cells import cells

_LOOKALIKES = {
    "-": "─╌┄┈–—−▔",
    "=": "━═≡",
    "|": "│╎┆┊┃║▏▕▎▌▐▊▍▋▉",
    "#": "█▓■▮◼",
    ":": "▒",
    ".": "░·∙",
    "_": "▁▂▃▄",
    '"': "▀“”",
    "'": "‘’",
    "*": "•★✦◆●♥♦※",
    "!": "✶",
    "o": "○◇□▯◦☆°",
    "&": "♣",
    "@": "◎◉",
    ">": "►▸›»→⇒",
    "<": "◄◂‹«←⇐",
    "^": "▲▴↑△",
    "v": "▼▾↓▽",
    "x": "×✗✕╳",
    "/": "╱↗↙",
    "\\": "╲↘↖",
    "~": "≈↔⇄…",
    "+": "✓±†",
}
_ASCII_FOR = {glyph: plain for plain, glyphs in _LOOKALIKES.items() for glyph in glyphs}


@lru_cache(4096)
def to_ascii(text: str, kept_widths: tuple[str, ...] = ()) -> str:
    """Return the text with every non-ASCII character replaced by a lookalike, or else by "?".

    A letter is left unchanged if its Unicode East Asian Width, such as "W" for wide, is one of
    `kept_widths`.
    """
    if text.isascii():
        return text
    plain, keeping = [], False
    for cell in cells(text):
        if cell:  # An empty cell is the second half of a wide character, so it follows the first.
            keeping = cell.isalpha() and unicodedata.east_asian_width(cell[0]) in kept_widths
        plain.append(cell if keeping else _cell_to_ascii(cell))
    return "".join(plain)


def _cell_to_ascii(cell: str) -> str:
    """Return the one ASCII character that looks most like a cell's text, or "?"."""
    glyph = cell[:1] or "?"
    if glyph in _ASCII_FOR:
        return _ASCII_FOR[glyph]
    if "\u2500" <= glyph <= "\u257f":  # These are the corners and joints of boxes.
        return "+"
    if "\u2580" <= glyph <= "\u259f":  # These are the block elements.
        return "#"
    letter = unicodedata.normalize("NFKD", glyph)[0]
    return letter if letter.isascii() else "?"


class AsciiFilter(LineFilter):
    """A Textual filter that passes everything on the screen through `to_ascii`."""

    def __init__(self, *kept_widths: str) -> None:
        super().__init__()
        self._kept_widths = kept_widths

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        """Return the segments with each character that the terminal lacks replaced by ASCII."""
        return [
            Segment(to_ascii(text, self._kept_widths), style, control)
            for text, style, control in segments
        ]

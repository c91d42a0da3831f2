"""Drawing for terminals without Unicode: each glyph is replaced by ASCII of the same width."""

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
    ".": "░·…∙",
    "_": "▁▂▃▄",
    '"': "▀“”",
    "'": "‘’",
    "*": "•★✦✶◆●♥♦※",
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
    "~": "≈↔⇄",
    "+": "✓±",
}
_PLAIN = {glyph: plain for plain, glyphs in _LOOKALIKES.items() for glyph in glyphs}


@lru_cache(4096)
def to_ascii(text: str) -> str:
    return text if text.isascii() else "".join(_plain(cell) for cell in cells(text))


def _plain(cell: str) -> str:
    glyph = cell[:1] or "?"
    if glyph in _PLAIN:
        return _PLAIN[glyph]
    if "\u2500" <= glyph <= "\u257f":  # The corners and joints of boxes.
        return "+"
    if "\u2580" <= glyph <= "\u259f":  # Blocks.
        return "#"
    letter = unicodedata.normalize("NFKD", glyph)[0]
    return letter if letter.isascii() else "?"


class AsciiFilter(LineFilter):
    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(to_ascii(text), style, control) for text, style, control in segments]

"""Drawing for terminals that lack glyphs: each glyph is replaced by ASCII of the same width."""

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
_PLAIN = {glyph: plain for plain, glyphs in _LOOKALIKES.items() for glyph in glyphs}


@lru_cache(4096)
def to_ascii(text: str, kept: tuple[str, ...] = ()) -> str:
    """Letters stay as they are if their East Asian Width, such as "W" for wide, is in `kept`."""
    if text.isascii():
        return text
    plain, keeping = [], False
    for cell in cells(text):
        if cell:  # An empty one is the second half of a wide character, and shares its fate.
            keeping = cell.isalpha() and unicodedata.east_asian_width(cell[0]) in kept
        plain.append(cell if keeping else _plain(cell))
    return "".join(plain)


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
    def __init__(self, *kept: str) -> None:
        super().__init__()
        self._kept = kept

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [
            Segment(to_ascii(text, self._kept), style, control) for text, style, control in segments
        ]

"""Frames, which are whole screens of cells, and the escape codes that turn one into the next.

Textual sends every row of a widget that has changed, with all its colours for each run of text.
Across a picture, where nearly every cell has colours of its own, that is slow to work out and more
than a slow connection can carry.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from operator import is_not, ne
from typing import NamedTuple

from textual.geometry import Offset

_NEARBY_CHANGES = re.compile(rb"\x01(?:\x00{0,3}\x01)*")
"""Matches a stretch of changed cells (bytes of 1), with gaps of up to three unchanged cells."""


class Pen(NamedTuple):
    """How a cell's text is written, as parameters of an escape code. Each ends in ";" or is ""."""

    attributes: str = ""
    colour: str = ""


PLAIN = Pen()


class Row(NamedTuple):
    """A row of cells. The second cell of a wide character has the text ""."""

    texts: list[str]
    pens: list[Pen]
    papers: list[str]
    """Each cell's background colour, as the parameters of an escape code."""

    @classmethod
    def blank(cls, width: int) -> "Row":
        """Return a row of spaces in the terminal's own colours."""
        return cls([" "] * width, [PLAIN] * width, [""] * width)

    def paste(self, x: int, other: "Row", start: int, end: int) -> None:
        """Copy the cells of `other` from `start` up to `end` over this row's, from column `x`."""
        texts, stop = self.texts, x + min(end, len(other.texts)) - start
        if stop <= x:
            return
        if not texts[x]:  # A wide character that is cut in two is erased.
            texts[x - 1] = " "
        if stop < len(texts) and not texts[stop]:
            texts[stop] = " "
        texts[x:stop] = other.texts[start:end]
        self.pens[x:stop], self.papers[x:stop] = other.pens[start:end], other.papers[start:end]
        texts[x] = texts[x] or " "
        if end < len(other.texts) and not other.texts[end]:
            texts[stop - 1] = " "


class Frame(NamedTuple):
    """Everything that the terminal shows at one moment."""

    rows: list[Row]
    cursor: Offset | None = None
    """The cell on which the terminal's cursor rests, if the screen has a chosen row."""


def codes_between(old: Frame | None, new: Frame) -> str:
    """Return what to send a terminal that shows `old`, or anything if None, to make it show `new`.

    A colour is sent only when it differs from that of the cell written before.
    """
    pieces: list[str] = []
    add, last_pen, last_paper = pieces.append, PLAIN, ""
    for y, start, end in _changes(old, new):
        add(f"\x1b[{y + 1};{start + 1}H")
        texts, pens, papers = new.rows[y]
        for x in range(start, end):
            text, pen, paper = texts[x], pens[x], papers[x]
            if text == " " and not (pen.attributes or last_pen.attributes):
                pen = last_pen  # The colour of a space's text cannot be seen.
            if pen is not last_pen or paper is not last_paper:
                # A terminal that draws symbols too wide still shows the words in their places.
                if text.isalpha() and not "".join(texts[start:x]).isascii():
                    add(f"\x1b[{y + 1};{x + 1}H")
                add(_switch(last_pen, last_paper, pen, paper))
                last_pen, last_paper = pen, paper
            add(text)
    return "".join(pieces) + "\x1b[0m" if pieces else ""


@lru_cache(16384)
def _switch(old_pen: Pen, old_paper: str, pen: Pen, paper: str) -> str:
    """Return the escape code that changes from one pen and paper to another."""
    if pen.attributes != old_pen.attributes or not (pen.colour and paper):
        parameters = f"0;{pen.attributes}{pen.colour}{paper}"
    else:
        parameters = pen.colour * (pen != old_pen) + paper * (paper != old_paper)
    return parameters and f"\x1b[{parameters[:-1]}m"


def _changes(old: Frame | None, new: Frame) -> Iterator[tuple[int, int, int]]:
    """Yield the row, the first column and the end of each stretch of cells that must be sent."""
    old_rows = old.rows if old and len(old.rows) == len(new.rows) else None
    for y, row in enumerate(new.rows):
        before, width = old_rows[y] if old_rows else None, len(row.texts)
        if row == before:
            continue
        # A wide character must not be cut in two.
        if not before or len(before.texts) != width or "" in row.texts or "" in before.texts:
            yield y, 0, width
            continue
        # Equal colours are nearly always one object, and comparing identities is much quicker.
        differs = (
            int.from_bytes(map(ne, row.texts, before.texts))
            | int.from_bytes(map(is_not, row.pens, before.pens))
            | int.from_bytes(map(is_not, row.papers, before.papers))
        )
        for stretch in _NEARBY_CHANGES.finditer(differs.to_bytes(width)):
            yield y, *stretch.span()

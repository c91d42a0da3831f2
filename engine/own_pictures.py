"""Checks the pictures that a deck carries. They are drawn in letters, as the built-in art is."""

from collections.abc import Collection
from textwrap import dedent
from typing import NamedTuple

from engine.fields import Fields
from engine.text import count, fold, listed, shorten

LETTERS = "kKswSnbBTtrRodyYegGlacCuUvVp"
"""The letters that stand for colours. The screens hold the colours themselves."""
CLEAR = "."
FACE_MARKS = "<>_"
"""The marks for the eyes and the mouth. Each covers a pixel of the colour on its left."""


class Frame(NamedTuple):
    """What a picture is used as, the pixels that it has room for, and its placeholders."""

    use: str
    width: int
    height: int
    placeholders: str = "123"


class Art(NamedTuple):
    """The picture that a card or a fighter has chosen. At most one of the two is not empty."""

    name: str = ""
    """The name of a built-in picture."""
    drawing: str = ""
    """The rows of one of the deck's own pictures, filled out to the size of its frame."""


class OwnPictures:
    """The table `pictures` of a deck file."""

    def __init__(self, deck: Fields) -> None:
        self._deck, self._names = deck, deck.names_in("pictures")
        self._table = deck.table("pictures", self._names) if self._names else deck
        self._unused = dict.fromkeys(self._names)
        self._is_use_known = True

    def chosen(self, fields: Fields, key: str, built_in: Collection[str], frame: Frame) -> Art:
        """Return the picture that the key names, if any. The deck's own pictures come first."""
        if "\n" in fields.lines(key, "").strip():
            fields.refuse(key, f"'{key}' takes a name; put the drawing under [pictures]")
        if not self._deck.is_sound("pictures"):  # The name may be one of those.
            return Art()
        own = {fold(name) for name in self._names}
        options = [*self._names, *(name for name in built_in if name not in own)]
        name = fields.choice(key, options, default="")
        self._is_use_known &= fields.is_sound(key)
        if not name or name not in self._names:
            return Art(name)
        self._unused.pop(name, None)
        return Art(drawing=self._drawing(name, frame))

    def check_all_are_used(self, frame: Frame) -> None:
        """Report each picture that nothing has chosen, and any errors that it has in `frame`."""
        for name in self._unused:
            if self._is_use_known and self._deck.is_sound("cards"):
                self._table.fail(
                    f"""nothing uses '{shorten(name)}'; add art = "{shorten(name)}\""""
                )
            self._drawing(name, frame)

    def _drawing(self, name: str, frame: Frame) -> str:
        """Return the named picture, standing in the middle of the bottom of the frame."""
        rows = _rows(self._table.lines(name))
        for fault in _faults(rows, frame):
            self._table.fail(f"'{shorten(name)}' {fault}", name)
        padded = [CLEAR * frame.width] * (frame.height - len(rows))
        return "\n".join(padded + [row.center(frame.width, CLEAR) for row in rows])


def _rows(text: str) -> list[str]:
    """Return a picture's rows, with only those spaces round them that were meant as pixels."""
    typed = [row for row in dedent(text).splitlines() if row.strip()]
    rows = [row.strip() for row in typed]
    is_block = len(set(map(len, typed))) == 1
    is_uneven = len(set(map(len, rows))) > 1
    is_indented = any(row[0].isspace() for row in typed)
    # Any one of these alone is a mere slip, or no fault at all.
    return typed if is_block + is_uneven + is_indented > 1 else rows


def _faults(rows: list[str], frame: Frame) -> list[str]:
    """Return what is wrong with a picture, each as words that can follow its name."""
    if not "".join(rows).strip(CLEAR):
        return ["is empty"]
    faults, widths = [], [len(row) for row in rows]
    width = max(widths, key=widths.count)
    if spaced := [str(n) for n, row in enumerate(rows, 1) if any(map(str.isspace, row))]:
        where = f"spaces in rows {listed(spaced)}" if spaced[1:] else f"a space in row {spaced[0]}"
        faults.append(f"has {where}; use '{CLEAR}' for transparent")
    if width > frame.width or len(rows) > frame.height:
        most = f"{frame.use} is at most {frame.width} by {frame.height}"
        faults.append(f"is {width} pixels wide and {len(rows)} high, but {most}")
    for number, row in enumerate(rows, 1):
        if len(row) != width and not spaced:
            others = "others" if widths.count(width) > 1 else f"row {widths.index(width) + 1}"
            uneven = f"has {count(len(row), 'pixel')} in row {number}, and {width} in {others}"
            faults.append(f"{uneven}; use '{CLEAR}' for transparent")
        for letter in dict.fromkeys("".join(row.split())):
            if letter not in LETTERS + CLEAR + frame.placeholders:
                faults.append(f"has {letter!r} in row {number}, which is no colour in {frame.use}")
            elif letter == row[0] and letter in FACE_MARKS:
                faults.append(f"has {letter!r} first in row {number}, with no pixel on its left")
    return faults

"""Finds out which characters the terminal can show, from its environment and by asking it."""

import os
import re
import sys
from enum import Enum, auto

from textual.events import CursorPosition

_CONSOLES = re.compile(r"(screen\.)?(linux|cons25|wsvt|hurd|cygwin)")
_OLD_TERMINALS = re.compile(r"(screen\.)?(vt\d|(pc|sco)?ansi|pcvt|sun|wy\d)")
_SAMPLE = "─█●"
"""A line, a block and a symbol: some terminals widen only one kind."""
# On the second row, because an answer about the first reads the same as Shift+F3 and its kin.
WIDTH_QUERY = f"\x1b[2;1H{_SAMPLE}\x1b[6n\x1b[2K"
"""Prints the sample, asks where the cursor is and wipes the row. Nothing waits for an answer."""


class Glyphs(Enum):
    """What a terminal can show."""

    UNICODE = auto()
    WIDE = auto()
    """Unicode, but with two cells for each character of East Asian "ambiguous" width."""
    CONSOLE = auto()
    """A font of a few hundred glyphs: the letters of the player's language, and few shapes."""
    ASCII = auto()


LETTERS_KEPT = {Glyphs.WIDE: ("W", "F", "H", "N"), Glyphs.CONSOLE: ("A", "N"), Glyphs.ASCII: ()}
"""Where shapes are drawn in ASCII: the East Asian Widths of the letters that a name may keep."""


class TerminalGlyphs:
    """What this terminal can show, and what each value of the Drawing setting means on it."""

    def __init__(self) -> None:
        self._found = _by_environment()
        self.in_doubt = self._found in (Glyphs.UNICODE, Glyphs.WIDE)
        """Whether `WIDTH_QUERY` could tell more."""

    def take_answer(self, cursor: CursorPosition) -> bool:
        """Takes in the answer to `WIDTH_QUERY`. Returns whether it changes anything."""
        if cursor.y != 1 or not self.in_doubt:
            return False
        before, self.in_doubt = self._found, False
        if cursor.x == len(_SAMPLE):
            self._found = Glyphs.UNICODE
        elif len(_SAMPLE) < cursor.x <= 2 * len(_SAMPLE):
            self._found = Glyphs.WIDE
        else:  # It does not read UTF-8, and has made a character of each byte or dropped some.
            self._found = Glyphs.ASCII
        return self._found is not before

    def under(self, drawing: str) -> Glyphs:
        return {"unicode": Glyphs.UNICODE, "ascii": Glyphs.ASCII}.get(drawing, self._found)

    def opposite_of(self, drawing: str) -> str:
        """The setting that draws the other way: "auto" if that does, as it suits any terminal."""
        in_unicode = self.under(drawing) is Glyphs.UNICODE
        if in_unicode != (self._found is Glyphs.UNICODE):
            return "auto"
        return "ascii" if in_unicode else "unicode"


def _by_environment() -> Glyphs:
    if sys.platform == "win32":
        return Glyphs.UNICODE
    term, locale = os.environ.get("TERM", ""), _locale()
    if _OLD_TERMINALS.match(term) or "utf8" not in locale.lower().replace("-", ""):
        return Glyphs.ASCII
    if _CONSOLES.match(term):
        return Glyphs.CONSOLE
    if widened := os.environ.get("VTE_CJK_WIDTH") or os.environ.get("RUNEWIDTH_EASTASIAN"):
        return Glyphs.WIDE if widened in ("1", "wide") else Glyphs.UNICODE
    return Glyphs.WIDE if locale.startswith(("ja_", "ko_", "zh_")) else Glyphs.UNICODE


def _locale() -> str:
    """With no locale at all, as in a container, UTF-8 is assumed."""
    # In the C locale Python turns on its UTF-8 mode and overwrites LC_CTYPE.
    coerced = sys.flags.utf8_mode and os.environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8", "UTF-8")
    names = ("LC_ALL", "LANG") if coerced else ("LC_ALL", "LC_CTYPE", "LANG")
    return next(filter(None, map(os.environ.get, names)), "C.UTF-8")

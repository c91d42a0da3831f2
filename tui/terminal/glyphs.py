"""Finds out which characters the terminal can show, from its environment and by asking it."""

import os
import re
import sys
from enum import Enum, auto

from textual.events import CursorPosition

from tui.terminal.capabilities import is_served

_CONSOLES = re.compile(r"(screen\.)?(linux|cons25|wsvt|hurd|cygwin)")
_OLD_TERMINALS = re.compile(r"(screen\.)?(vt\d|(pc|sco)?ansi|pcvt|sun|wy\d)")
_SAMPLE = "─█●"
"""Text printed to measure how wide the terminal draws symbols.

It has a line, a block and a shape, because some terminals widen only one of these.
"""
# The query uses the second row, because an answer about the first looks like Shift+F3.
WIDTH_QUERY = f"\x1b[2;1H{_SAMPLE}\x1b[6n\x1b[2K"
"""Escape codes that print sample text and ask where the cursor is, to measure the text's width."""


class Glyphs(Enum):
    """The set of characters that a terminal can show."""

    UNICODE = auto()
    WIDE = auto()
    """Unicode, but with two cells for each character of East Asian "ambiguous" width."""
    CONSOLE = auto()
    """A console font, which has the letters of the player's language but few shapes."""
    ASCII = auto()


SHOWABLE_WIDTH_CLASSES = {
    Glyphs.WIDE: ("W", "F", "H", "N"),
    Glyphs.CONSOLE: ("A", "N"),
    Glyphs.ASCII: (),
}
"""The non-ASCII letters that can be shown by each kind of terminal without full Unicode.

Each key is a terminal's character set, and its value lists Unicode East Asian Width classes.
"""


class TerminalGlyphs:
    """Detects which characters this terminal can show, and applies the Drawing setting to that."""

    def __init__(self) -> None:
        self._detected = _guess_from_environment()
        self.needs_query = self._detected in (Glyphs.UNICODE, Glyphs.WIDE)
        """Whether the terminal should still be sent `WIDTH_QUERY` to confirm what it can show."""

    def record_answer(self, cursor: CursorPosition) -> bool:
        """Note the cursor's place after the sample text, which tells how wide symbols are drawn.

        Return whether that changes the set of characters that the terminal is thought to show.
        """
        if cursor.y != 1 or not self.needs_query:
            return False
        before, self.needs_query = self._detected, False
        if cursor.x == len(_SAMPLE):
            self._detected = Glyphs.UNICODE
        elif len(_SAMPLE) < cursor.x <= 2 * len(_SAMPLE):
            self._detected = Glyphs.WIDE
        else:  # The terminal does not read UTF-8, so it has shown or dropped each byte.
            self._detected = Glyphs.ASCII
        return self._detected is not before

    def for_setting(self, drawing: str) -> Glyphs:
        """Return the glyphs to draw with when the Drawing setting has the given value."""
        return {"unicode": Glyphs.UNICODE, "ascii": Glyphs.ASCII}.get(drawing, self._detected)

    def toggled_setting(self, drawing: str) -> str:
        """Return the Drawing setting that switches from Unicode to ASCII, or the reverse.

        "auto" is preferred whenever it has that effect, because it suits any terminal.
        """
        in_unicode = self.for_setting(drawing) is Glyphs.UNICODE
        if in_unicode != (self._detected is Glyphs.UNICODE):
            return "auto"
        return "ascii" if in_unicode else "unicode"


def _guess_from_environment() -> Glyphs:
    """Return the glyphs that TERM, the locale and other environment variables suggest."""
    if sys.platform == "win32" or is_served():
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
    """Return the name of the user's locale, or C.UTF-8 if none is set, as in a container."""
    # In the C locale Python turns on its UTF-8 mode and overwrites LC_CTYPE.
    coerced = sys.flags.utf8_mode and os.environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8", "UTF-8")
    names = ("LC_ALL", "LANG") if coerced else ("LC_ALL", "LC_CTYPE", "LANG")
    return next(filter(None, map(os.environ.get, names)), "C.UTF-8")

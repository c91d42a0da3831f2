"""Cleans and compares text that people typed, and formats numbers and lists in English."""

import difflib
import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache

# This matches control characters, lone surrogates, line separators and marks that reorder a line.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069]")
# Normalising sorts each run of combining marks in quadratic time, so a long run is taken in pieces.
# Unicode allows 30 in a row. Every such mark is outside both ASCII and \w.
_MANY_MARKS = re.compile(r"([^\w\x00-\x7f]{30})")
# This maps a CJK keyboard's full-width letters to ASCII. NFKC would also make x² the same as x2.
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}


def printable(text: str) -> str:
    """Return the text on one line, without any character that a terminal would act on."""
    if not text.isascii():
        text = "".join(unicodedata.normalize("NFC", piece) for piece in _MANY_MARKS.split(text))
    return " ".join(_UNPRINTABLE.sub(" ", text).split())


def shorten(text: str, limit: int = 40) -> str:
    """Return the text made printable, and cut with "..." to at most `limit` characters."""
    text = printable(text)
    return text if len(text) <= limit else text[: limit - 3] + "..."


@lru_cache(maxsize=1024)  # Every deal reads its decks, which repeat the same few words.
def fold(text: str) -> str:
    """Return the form in which names are compared: `Lick  Wounds` becomes `lick-wounds`."""
    plain = printable(text).translate(_FULL_WIDTH).casefold()
    return "-".join(re.sub("[-_]", " ", plain).split())


def suggestion(word: str, known: Iterable[str], allowed: Collection[str] | None = None) -> str:
    """Return the end of an error message: "did you mean ...?", or else the names to choose from.

    If only some of the `known` names are `allowed` here, no other is offered.
    """
    by_fold = {fold(name): name for name in known}
    offered = [name for name in by_fold.values() if allowed is None or name in allowed]
    close = difflib.get_close_matches(fold(word)[:80], by_fold, n=1)
    if close and by_fold[close[0]] in offered:
        return f"did you mean '{shorten(by_fold[close[0]])}'?"
    return f"choose from {', '.join(map(shorten, offered))}" if offered else "remove it"


def count(number: int, noun: str) -> str:
    """Return the number followed by the noun, in the plural if need be: `1 card`, `2 cards`."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def ordinal(number: int) -> str:
    """Return the number as an ordinal: `1st`, `2nd`, `11th`."""
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10)
    return f"{number}{ending or 'th'}"


def listed(words: Iterable[str]) -> str:
    """Join one or more words as an English list: `A`, `A and B`, `A, B and C`."""
    *most, last = words
    return f"{', '.join(most)} and {last}" if most else last

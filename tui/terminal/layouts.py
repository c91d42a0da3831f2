"""Finds a key's place on the keyboard from what it types, under layouts with other alphabets."""

import os
import unicodedata
from typing import NamedTuple

from textual.keys import _character_to_key

AZERTY_DIGITS = "ampersand é quotation_mark apostrophe left_parenthesis minus è underscore ç à"
"""Textual's names for the keys that AZERTY keyboards have where others have 1 to 9 and 0."""
_QWERTY = "qwertyuiop[] asdfghjkl;' zxcvbnm,./ ?"
_ROWS = {
    "ru": "йцукенгшщзхъ фывапролджэ ячсмитьбю. ,",
    "uk": "йцукенгшщзхї фівапролджє ячсмитьбю. ,",
    "be": "йцукенгшўзх' фывапролджэ ячсмітьбю. ,",
    "bg": ",уеишщксдзц; ьяаожгтнвмч юйъэфхпрлб ?",
    "sr": "љњертзуиопшђ асдфгхјклчћ жџцвбнм,.- _",
    "mk": "љњертѕуиопшѓ асдфгхјклчќ зџцвбнм,./ ?",
    "el": ";ςερτυθιοπ[] ασδφγηξκλ΄' ζχψωβνμ,./ ?",
    "he": "/'קראטוןםפ][ שדגכעיחלךף, זסבהנמצתץ. ?",
    "ar": "ضصثقفغعهخحجد شسيبلاتنمكط ئءؤرﻻىةوزظ ؟",
    "fa": "ضصثقفغعهخحجچ شسیبلاتنمکگ ظطزرذدپو./ ؟",
    "ka": "ქწერტყუიოპ[] ასდფგჰჯკლ;' ზხცვბნმ,./ ?",
    "th": "ๆไำพะัีรนยบล ฟหกดเ้่าสวง ผปแอิืทมใฝ ฦ",
}
"""By language: what the same keys type as those of `_QWERTY`."""
_LAYOUTS = {language: dict(zip(rows, _QWERTY, strict=True)) for language, rows in _ROWS.items()}
_UNKNOWN = {",": "?"}
"""Before any letter is typed: the one guess, for ЙЦУКЕН, that does no harm if it is wrong."""


class Keypress(NamedTuple):
    """A key as a page gets it."""

    name: str
    """What bindings call it: Textual's name for `latin`, with any modifiers."""
    typed: str
    """The text that it types, if any."""
    latin: str
    """That text in lower case; under another alphabet, what QWERTY has in the key's place."""


class LayoutTracker:
    """Terminals do not name the layout, so it is told from the last letter, or else the locale.

    That matters for punctuation, and where layouts put one letter in different places.
    """

    def __init__(self) -> None:
        locale = os.environ.get("LC_ALL") or os.environ.get("LANG", "")
        self._usual = self._layout = _LAYOUTS.get(locale.partition("_")[0], _UNKNOWN)

    def read(self, key: str, character: str | None) -> Keypress:
        if character and character.isprintable():
            latin = self._latin(character)
            return Keypress(_character_to_key(latin) if len(latin) == 1 else key, character, latin)
        modifiers, plus, last = key.rpartition("+")
        if len(last) == 1 and not last.isascii():
            key = modifiers + plus + self._latin(last)
        return Keypress(key, "", "")

    def _latin(self, character: str) -> str:
        character = character.lower()
        if character.isdecimal():
            return str(int(character))
        if not character.isascii():
            layouts = (self._layout, self._usual, *_LAYOUTS.values())
            self._layout = next((each for each in layouts if character in each), self._layout)
        elif character.isalpha():
            self._layout = {}
        # An input method types wide punctuation, which normalises to the usual kind.
        return self._layout.get(character) or unicodedata.normalize("NFKC", character)

"""Translates keys typed in other alphabets to the QWERTY keys in the same positions."""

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
"""The characters of each language's keyboard layout, in the same order of keys as `_QWERTY`."""
_LAYOUTS = {language: dict(zip(rows, _QWERTY, strict=True)) for language, rows in _ROWS.items()}
_UNKNOWN = {",": "?"}
"""The map from typed characters to QWERTY keys that is used until the layout is known.

It suits a Russian keyboard, and is harmless on others.
"""


class Keypress(NamedTuple):
    """A key press as a screen receives it, after translation from the keyboard's layout."""

    name: str
    """The key's name in Textual's bindings, with any modifiers, such as "ctrl+s".

    A key typed in another alphabet is named after the QWERTY key in the same position.
    """
    typed: str
    """The text that the key types, if any."""
    latin: str
    """The typed text in lower case or, in another alphabet, the QWERTY key in that position."""


class LayoutTracker:
    """Guesses the keyboard layout from the last letter typed, or else from the locale.

    Terminals do not report the layout. It is needed to translate punctuation, and letters that
    different layouts put in different places.
    """

    def __init__(self) -> None:
        locale = os.environ.get("LC_ALL") or os.environ.get("LANG", "")
        self._locale_layout = self._layout = _LAYOUTS.get(locale.partition("_")[0], _UNKNOWN)

    def read(self, key: str, character: str | None) -> Keypress:
        """Return the key press for Textual's key name and character, translated to QWERTY."""
        if character and character.isprintable():
            latin = self._latin(character)
            return Keypress(_character_to_key(latin) if len(latin) == 1 else key, character, latin)
        modifiers, plus, last = key.rpartition("+")
        if len(last) == 1 and not last.isascii():
            key = modifiers + plus + self._latin(last)
        return Keypress(key, "", "")

    def _latin(self, character: str) -> str:
        """Return the QWERTY character in this one's position, and update the guessed layout."""
        character = character.lower()
        if character.isdecimal():
            return str(int(character))
        if not character.isascii():
            layouts = (self._layout, self._locale_layout, *_LAYOUTS.values())
            self._layout = next((each for each in layouts if character in each), self._layout)
        elif character.isalpha():
            self._layout = {}
        # An input method types wide punctuation, which normalises to the usual kind.
        return self._layout.get(character) or unicodedata.normalize("NFKC", character)

"""How keys really arrive from a terminal: repeated, run together, or from another layout."""

AZERTY_DIGITS = "ampersand é quotation_mark apostrophe left_parenthesis minus è underscore ç à"
"""Textual's names for the keys that AZERTY keyboards have where others have 1 to 9 and 0."""
_REPEAT_SECONDS = 0.06


class HeldKeyDetector:
    """Terminals report no releases, so a key that repeats faster than a finger taps is held."""

    def __init__(self) -> None:
        self._key = ""
        self._time = 0.0

    def is_held(self, key: str, time: float) -> bool:
        held = key == self._key and time - self._time <= _REPEAT_SECONDS
        self._key, self._time = key, time
        return held


def began_with_escape(key: str) -> bool:
    """Escape and a quick letter arrive as Alt and that letter.

    Textual in turn reads Alt+B and Alt+F as Ctrl+Left and Ctrl+Right.
    """
    return key.startswith(("alt+", "ctrl+left", "ctrl+right"))

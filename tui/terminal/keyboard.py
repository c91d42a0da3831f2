"""How keys really arrive from a terminal: repeated, run together, or in another encoding."""

import sys
from contextlib import suppress

from textual.app import App

from tui.terminal.capabilities import is_connected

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


def tolerate_foreign_bytes(app: App[None]) -> None:
    """Ignores keys that are not UTF-8, such as é in Latin-1, which would end Textual's input."""
    if sys.platform == "win32":
        return
    from textual.drivers.linux_driver import LinuxDriver

    class TolerantDriver(LinuxDriver):
        def run_input_thread(self) -> None:
            while not self.exit_event.is_set() and is_connected():
                with suppress(UnicodeDecodeError, OSError):
                    super().run_input_thread()

    if app.driver_class is LinuxDriver:
        app.driver_class = TolerantDriver

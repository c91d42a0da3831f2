"""Finds out whether there is a terminal, and how large it is."""

import os
import sys

from engine.errors import CardJungleError


class NoTerminalError(CardJungleError):
    """Input or output is not a terminal that the app can draw on."""


def require_terminal() -> None:
    if not is_connected():
        raise NoTerminalError("playing needs a terminal, but input or output is not one")
    if os.environ.get("TERM") == "dumb":
        raise NoTerminalError("playing needs a terminal that can move its cursor, but TERM is dumb")
    _wait_for_foreground()


def _wait_for_foreground() -> None:
    """The system stops a background job that drains its terminal, until `fg`."""
    if sys.platform != "win32":
        import termios

        try:
            termios.tcdrain(0)
        except termios.error as error:
            raise NoTerminalError("playing needs a terminal, but its shell has gone") from error


def ignore_size_variables() -> None:
    """Rich and Textual would believe these, which go stale, over the window's real size."""
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)


def is_connected() -> bool:
    return all(os.isatty(descriptor) for descriptor in (0, 1, 2))

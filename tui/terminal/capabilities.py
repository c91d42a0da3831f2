"""Finds out whether there is a terminal, and what it can show."""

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


def has_unicode() -> bool:
    """Whether the locale is UTF-8. With no locale at all, as in a container, it is assumed."""
    if sys.platform == "win32":
        return True
    # In the C locale Python turns on its UTF-8 mode and overwrites LC_CTYPE.
    coerced = sys.flags.utf8_mode and os.environ.get("LC_CTYPE") in ("C.UTF-8", "C.utf8", "UTF-8")
    for name in ("LC_ALL", "LANG") if coerced else ("LC_ALL", "LC_CTYPE", "LANG"):
        if locale := os.environ.get(name):
            return "utf8" in locale.lower().replace("-", "")
    return True

"""Checks that the app has a terminal to draw on, and that its real size and colours are used."""

import os
import sys

from engine.errors import CardJungleError


class NoTerminalError(CardJungleError):
    """Input or output is not a terminal that the app can draw on."""


def is_served() -> bool:
    """Return whether `textual serve` has started the app, so that its terminal is in a browser."""
    return os.environ.get("TEXTUAL_DRIVER") == "textual.drivers.web_driver:WebDriver"


def require_terminal() -> None:
    """Raise `NoTerminalError` if there is no usable terminal. In the background, wait for `fg`."""
    if is_served():
        return
    if not is_connected():
        raise NoTerminalError("playing needs a terminal, but input or output is not one")
    if os.environ.get("TERM") == "dumb":
        raise NoTerminalError("playing needs a terminal that can move its cursor, but TERM is dumb")
    _wait_for_foreground()


def _wait_for_foreground() -> None:
    """If the app was started as a background job, wait until `fg` brings it to the foreground."""
    if sys.platform != "win32":
        import termios

        try:
            termios.tcdrain(0)  # The system stops a background job that calls this.
        except termios.error as error:
            raise NoTerminalError("playing needs a terminal, but its shell has gone") from error


def ignore_size_variables() -> None:
    """Unset COLUMNS and LINES, which Rich and Textual would prefer to the window's real size."""
    if not is_served():  # The server gives the browser's first size in COLUMNS and ROWS.
        for name in ("COLUMNS", "LINES"):
            os.environ.pop(name, None)


def correct_colour_variables() -> None:
    """Stop Rich from sending 24-bit colours to GNU screen, which would show other colours instead.

    Screen passes on the COLORTERM of the terminal around it, but version 4 has only 256 colours,
    and so by default has version 5. tmux may have the same TERM, but converts colours correctly.
    """
    term = os.environ.get("TERM", "")
    in_screen = os.environ.get("STY") or (term.startswith("screen") and not os.environ.get("TMUX"))
    if in_screen and os.environ.get("COLORTERM", "").strip().lower() in ("truecolor", "24bit"):
        del os.environ["COLORTERM"]
        if term.startswith(("screen", "xterm")) and not term.endswith("-256color"):
            os.environ["TERM"] = f"{term}-256color"  # Rich would otherwise use only 16 colours.


def is_connected() -> bool:
    """Return whether stdin, stdout and stderr all still lead to a terminal, or to a browser."""
    return is_served() or all(map(_is_terminal, (0, 1, 2)))


def _is_terminal(descriptor: int) -> bool:
    if sys.platform == "win32" and os.isatty(descriptor):  # There, even NUL is a "tty".
        import ctypes
        import msvcrt

        handle, mode = ctypes.c_void_p(msvcrt.get_osfhandle(descriptor)), ctypes.c_ulong()
        return bool(ctypes.windll.kernel32.GetConsoleMode(handle, ctypes.byref(mode)))
    return os.isatty(descriptor)

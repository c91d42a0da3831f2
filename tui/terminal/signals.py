"""Ends the app in good order when a signal arrives or the terminal is closed."""

import asyncio
import os
import signal
from collections.abc import Callable
from types import FrameType

from textual.app import App

from tui.terminal.capabilities import is_connected

_ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGQUIT", "SIGHUP", "SIGBREAK")
_ENDING_SECONDS = 5.0
"""How long after a signal the app may take to end by itself."""


async def run_with_signals(app: App[None], save: Callable[[], None]) -> int:
    """Runs the app and returns its exit status.

    It calls `save` at the end. If the terminal goes away, or a signal does not end the app soon,
    it then ends the process without returning.
    """
    loop, status = asyncio.get_running_loop(), 0

    def on_signal(number: int, frame: FrameType | None) -> None:
        nonlocal status
        status = 128 + number
        loop.call_soon_threadsafe(end)

    def end() -> None:
        loop.call_later(_ENDING_SECONDS if is_connected() else 0, end_now)
        app.exit()

    def end_now() -> None:
        save()
        os._exit(status or 1)

    def watch_terminal() -> None:
        if not is_connected():  # There is nothing left to restore.
            end_now()
        loop.call_later(1, watch_terminal)

    numbers = [getattr(signal, name) for name in _ENDING_SIGNALS if hasattr(signal, name)]
    usual = {number: signal.signal(number, on_signal) for number in numbers}
    watch_terminal()
    try:
        await app.run_async()
    finally:
        save()
        for number, handler in usual.items():  # Printing an error may yet block on the terminal.
            signal.signal(number, handler)
    return status or app.return_code or 0

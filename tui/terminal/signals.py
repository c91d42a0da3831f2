"""Ends the app in good order when a signal arrives or the terminal is closed."""

import asyncio
import os
import signal
from collections.abc import Callable
from types import FrameType

from textual.app import App

from tui.terminal.capabilities import is_connected

_ENDING_SIGNALS = ("SIGINT", "SIGTERM", "SIGQUIT", "SIGHUP", "SIGBREAK")


async def run_with_signals(app: App[None], save: Callable[[], None]) -> int:
    """Runs the app and returns its exit status.

    If the terminal goes away, this calls `save` and ends the process without returning.
    """
    loop, status = asyncio.get_running_loop(), 0

    def on_signal(number: int, frame: FrameType | None) -> None:
        nonlocal status
        status = 128 + number
        loop.call_soon_threadsafe(app.exit if is_connected() else watch_terminal)

    def watch_terminal() -> None:
        # With the terminal gone there is nothing to restore, and Textual would wait on it for ever.
        if not is_connected():
            save()
            os._exit(status or 1)
        loop.call_later(1, watch_terminal)

    for name in _ENDING_SIGNALS:
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), on_signal)
    watch_terminal()
    await app.run_async()
    return status or app.return_code or 0

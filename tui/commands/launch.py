"""Runs the app in a real terminal. However it ends, this saves the game and reports any error."""

import asyncio
import gc
import os
import platform
import tempfile
import time
import traceback
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from types import FrameType

from ai.signals import exit_status, handle_signals
from engine.errors import CardJungleError
from tui.app import CardJungle
from tui.terminal.capabilities import ignore_size_variables, is_connected, require_terminal
from tui.terminal.driver import install_driver

_DESCRIPTORS = 12
"""The number of file descriptors needed for the event loop, the terminal, a save and its lock."""
_EXIT_SECONDS = 5.0
"""How long the app may take to exit after a signal, before the process is ended by force."""


def launch(opening: Callable[[CardJungle], None] | None = None) -> int:
    """Run the app and return its exit status. `opening`, if given, opens the first screen."""
    _require_descriptors()
    require_terminal()
    ignore_size_variables()
    app = CardJungle(opening)
    install_driver(app)
    try:
        status = asyncio.run(_run(app))
    except Exception as error:
        app.crash, status = app.crash or error, 1
    if isinstance(app.crash, CardJungleError):
        raise app.crash
    if app.crash:
        saved = f"could not be saved ({app.save_error})" if app.save_error else "is saved"
        report = _write_report(app.crash, app.store.home)
        raise CardJungleError(f"something went wrong. Your game {saved}. {report}")
    if app.save_error:
        raise CardJungleError(f"your last game could not be saved: {app.save_error}")
    return status


def _require_descriptors() -> None:
    """Raise `OSError` now if too few file descriptors are free, rather than during a game."""
    with ExitStack() as files:
        for _ in range(_DESCRIPTORS):
            files.enter_context(Path(os.devnull).open("rb"))


async def _run(app: CardJungle) -> int:
    """Run the app until it exits or a signal arrives, save the game and return the exit status.

    If the terminal is closed, or the app is slow to exit after a signal, this saves the game and
    ends the process without returning.
    """
    loop, status = asyncio.get_running_loop(), 0

    def on_signal(number: int, frame: FrameType | None) -> None:
        nonlocal status
        status = exit_status(number)
        loop.call_soon_threadsafe(ask_to_exit)

    def ask_to_exit() -> None:
        loop.call_later(_EXIT_SECONDS if is_connected() else 0, force_exit)
        app.exit()

    def force_exit() -> None:
        app.finish_saving()
        os._exit(status or 1)

    def watch_terminal() -> None:
        if not is_connected():  # A closed terminal does not need restoring.
            force_exit()
        loop.call_later(1, watch_terminal)

    loop.call_later(1, _tune_garbage_collector)
    with handle_signals(on_signal):
        watch_terminal()
        try:
            await app.run_async()
        finally:
            app.finish_saving()
    return status or app.return_code or 0


def _tune_garbage_collector() -> None:
    """Make garbage collections small and frequent, since a large one would delay a key press."""
    gc.freeze()
    gc.set_threshold(5000, 10, 100)


def _write_report(error: BaseException, home: Path) -> str:
    """Write a crash report, and return a sentence that gives its path, or else the error."""
    error = getattr(error, "error", error)  # Textual wraps what a worker raises.
    heading = f"Python {platform.python_version()} on {platform.platform()}\n\n"
    report = heading + "".join(traceback.format_exception(error))
    name = time.strftime(f"cardjungle-error-%Y%m%d-%H%M%S-{os.getpid()}.txt")
    for folder in (home / "reports", None):
        with suppress(OSError):
            path = (folder or Path(tempfile.gettempdir())) / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(report, "utf-8", "replace")
            return f"The report is in {path}"
    return f"No report could be written; the error was {error!r}"

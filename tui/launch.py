"""Runs the app in a real terminal, and sees that every way out saves and tidies up."""

import asyncio
import gc
import os
import platform
import signal
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from types import FrameType

from engine.errors import CardJungleError
from tui.app import CardJungle
from tui.terminal import is_connected, require_terminal

_ENDINGS = ("SIGINT", "SIGTERM", "SIGQUIT", "SIGHUP", "SIGBREAK")


def launch(opening: Callable[[CardJungle], None] | None = None) -> int:
    require_terminal()
    os.environ["PYTHONSAFEPATH"] = "1"  # Or the worker would import from the current folder.
    app = CardJungle(opening)
    _tolerate_foreign_bytes(app)
    try:
        status = asyncio.run(_run(app))
    except Exception as error:
        app.crash, status = app.crash or error, 1
    finally:
        app.close_session()
    if isinstance(app.crash, CardJungleError):
        raise app.crash
    if app.crash:
        saved = f"could not be saved ({app.unsaved})" if app.unsaved else "is saved"
        report = _write_report(app.crash, app.store.home)
        raise CardJungleError(f"something went wrong. Your game {saved}. {report}")
    if app.unsaved:
        raise CardJungleError(f"your last game could not be saved: {app.unsaved}")
    return status


async def _run(app: CardJungle) -> int:
    loop, status = asyncio.get_running_loop(), 0

    def end(number: int, frame: FrameType | None) -> None:
        nonlocal status
        status = 128 + number
        loop.call_soon_threadsafe(app.exit if is_connected() else watch)

    def watch() -> None:
        # With the terminal gone there is nothing to restore, and Textual would wait on it for ever.
        if not is_connected():
            app.close_session()
            os._exit(status or 1)
        loop.call_later(1, watch)

    for name in _ENDINGS:
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), end)
    watch()
    # A full collection stalls a key for tens of milliseconds, and what is loaded by now stays.
    loop.call_later(1, gc.freeze)
    await app.run_async()
    return status or app.return_code or 0


def _tolerate_foreign_bytes(app: CardJungle) -> None:
    """A key that is not UTF-8, such as é in a Latin-1 terminal, would end Textual's input."""
    if sys.platform == "win32":
        return
    from textual.drivers.linux_driver import LinuxDriver

    class Driver(LinuxDriver):
        def run_input_thread(self) -> None:
            while not self.exit_event.is_set() and is_connected():
                with suppress(UnicodeDecodeError, OSError):
                    super().run_input_thread()

    if app.driver_class is LinuxDriver:
        app.driver_class = Driver


def _write_report(error: BaseException, home: Path) -> str:
    """Says where the report is; if it cannot be written anywhere, what the error was."""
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

"""Runs the app in a real terminal. However it ends, the game is saved and an error reported."""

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

from engine.errors import CardJungleError
from tui.app import CardJungle
from tui.terminal.capabilities import ignore_size_variables, require_terminal
from tui.terminal.driver import install_driver
from tui.terminal.signals import run_with_signals

_DESCRIPTORS = 12
"""Enough for the event loop, the terminal, a save and its lock."""


def launch(opening: Callable[[CardJungle], None] | None = None) -> int:
    """Runs the app to its end, and returns the exit status."""
    _require_descriptors()
    require_terminal()
    ignore_size_variables()
    os.environ["PYTHONSAFEPATH"] = "1"  # Or the worker would import from the current folder.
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
    """Raises `OSError` now, and not when the event loop is half built or a game is under way."""
    with ExitStack() as files:
        for _ in range(_DESCRIPTORS):
            files.enter_context(Path(os.devnull).open("rb"))


async def _run(app: CardJungle) -> int:
    asyncio.get_running_loop().call_later(1, _collect_little_and_often)
    return await run_with_signals(app, save=app.close_session)


def _collect_little_and_often() -> None:
    """A large collection of garbage would stall a key, and what is loaded by now stays anyway."""
    gc.freeze()
    gc.set_threshold(5000, 10, 100)


def _write_report(error: BaseException, home: Path) -> str:
    """Writes a crash report. Returns a sentence that says where, or else what the error was."""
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

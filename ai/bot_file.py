"""Loads a player's own bot from its Python file, and calls it. This runs only in a worker."""

import inspect
import io
import random
import reprlib
import sys
import traceback
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from engine.errors import cause_of
from engine.text import shorten

_LONGEST_CAUSE = 200
_MOST_PRINTED = 100_000
"""The most characters that are kept of what a bot prints in one call."""


class Reply(NamedTuple):
    """What came of a call to a bot. It holds no object that the bot made."""

    choice: int | None = None
    """The index of the chosen move, or None if the bot chose none."""
    fault: str = ""
    """The cause of the bot's failure, if it failed."""
    line: int | None = None
    """The line of the file at which it failed, if there is one."""
    printed: str = ""


class _Printed(io.StringIO):
    """Collects what a bot prints, up to a limit, since it may print in an endless loop."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, _MOST_PRINTED - self.tell())])
        return len(text)

    def take(self) -> str:
        """Return the text that has been collected, and forget it."""
        text = self.getvalue()
        self.truncate(self.seek(0))
        return text


_printed = _Printed()


def load(file: Path, seat: int, seed: int) -> Reply:
    """Run the file afresh as the bot in that seat. No two seats share their global variables."""
    return _guarded(file, seed, partial(_load, file, seat))


def ask(file: Path, seat: int, seed: int, view: Any, moves: Sequence[Any], may_wait: bool) -> Reply:
    """Return the choice of the bot in that seat, which is loaded first if this process is new."""
    if _module_name(seat) not in sys.modules and (loaded := load(file, seat, seed)).fault:
        return loaded

    def choose() -> Reply:
        move = sys.modules[_module_name(seat)].choose(view, list(moves), random.Random(seed))
        if move is None:
            return Reply(fault="" if may_wait else "choose returned None, but it must move")
        if move not in moves:
            shown = repr(move) if isinstance(move, type(moves[0])) else reprlib.repr(move)
            return Reply(fault=f"choose returned {shown}, which is not one of the moves")
        return Reply(moves.index(move))

    return _guarded(file, seed, choose)


def _module_name(seat: int) -> str:
    """Return the name of a seat's module. The file's own name might be a standard module's."""
    return f"own_bot_{seat}"


def _load(file: Path, seat: int) -> Reply:
    try:
        source = file.read_bytes()
    except OSError as error:
        return Reply(fault=cause_of(error))
    # Dataclasses look their module up by name. `import` would leave a __pycache__ beside the file.
    module = sys.modules[_module_name(seat)] = ModuleType(_module_name(seat))
    module.__file__ = str(file)
    exec(compile(source, str(file), "exec"), vars(module))
    if not callable(getattr(module, "choose", None)):
        return Reply(fault="it has no function choose(view, moves, rng)")
    if inspect.iscoroutinefunction(module.choose):
        return Reply(fault="choose must be a plain def, not an async def")
    return Reply()


def _guarded(file: Path, seed: int, call: Callable[[], Reply]) -> Reply:
    """Return the call's reply, or one that says what it raised, with what the bot printed."""
    sys.stdout = sys.stderr = _printed
    random.seed(seed + 1)  # A bot that uses `random` in place of `rng` repeats too.
    try:
        reply = call()
    except BaseException as error:  # The bot may call `sys.exit`.
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == str(file)]
        line, cause = lines[-1] if lines else None, str(error)
        if isinstance(error, SyntaxError) and not lines:
            line, cause = error.lineno, error.msg
        reply = Reply(fault=f"{type(error).__name__}: {cause}".removesuffix(": "), line=line)
    return reply._replace(fault=shorten(reply.fault, _LONGEST_CAUSE), printed=_printed.take())

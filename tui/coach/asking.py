"""How the coach's screens put questions to the worker, and word its answers."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

import anyio

from ai.catalog import strategy_for
from engine.text import printable
from tui.worker import Worker, WorkerLostError

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")
_PATIENCE = 20.0
"""Seconds for a job, and for a bot's search ahead of it, after which the process counts as lost."""
_running: set[asyncio.Task[object]] = set()


async def ask(
    worker: Worker, job: Callable[[*Arguments], Result], *arguments: *Arguments
) -> Result:
    """Runs a short job, in a new process if need be. Raises `WorkerLostError` if that dies too.

    Cancelling this lets the job run out, since the bots would otherwise lose their process.
    """

    async def attempt() -> Result:
        with anyio.move_on_after(_PATIENCE):
            return await worker.run(job, *arguments)
        raise WorkerLostError

    async def shielded() -> Result:
        task = asyncio.create_task(attempt())
        _running.add(task)
        task.add_done_callback(_forget)
        return await asyncio.shield(task)

    with suppress(WorkerLostError):
        return await shielded()
    return await shielded()


def _forget(task: asyncio.Task[object]) -> None:
    _running.discard(task)
    if not task.cancelled():
        task.exception()  # Nobody may be waiting any more, and asyncio would complain.


def percent(chance: float) -> str:
    """Only a certainty reads as 0% or 100%."""
    points = round(100 * chance)
    return f"{min(99, max(1, points)) if 1e-9 < chance < 1 - 1e-9 else points}%"


def described(game: str, view: object, move: object) -> str:
    return printable(strategy_for(game).game.describe(view, move))


def explained(game: str, view: object, move: object) -> str:
    return printable(strategy_for(game).explain(view, move))

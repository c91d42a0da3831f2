"""Runs the coach's jobs in the search process, which it shares with the bots."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

import anyio

from tui.play.worker import SearchWorker, WorkerLostError

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")
_TIMEOUT = 20.0
"""Seconds for a job, and for a bot's search ahead of it, after which the process counts as lost."""
_running: set[asyncio.Task[object]] = set()


async def run_job(
    worker: SearchWorker, job: Callable[[*Arguments], Result], *arguments: *Arguments
) -> Result:
    """Runs a short job, in a new process if need be. Raises `WorkerLostError` if that dies too.

    Cancelling this lets the job run out, since the bots would otherwise lose their process.
    """

    async def attempt() -> Result:
        with anyio.move_on_after(_TIMEOUT):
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

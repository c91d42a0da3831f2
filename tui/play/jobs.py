"""Runs the coach's jobs in the worker process that the bots use for their searches."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

import anyio

from ai.processes import WorkerLostError
from tui.play.worker import SearchWorker

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")
_TIMEOUT = 20.0
"""The seconds allowed for a job, including any wait for a bot's search to finish first."""
_running: set[asyncio.Task[object]] = set()


async def run_job(
    worker: SearchWorker, job: Callable[[*Arguments], Result], *arguments: *Arguments
) -> Result:
    """Return the result of a short job from the worker, trying twice if its process is lost.

    Cancelling this lets the job finish, since killing the process would delay the bots' next
    search. Raises `WorkerLostError` if the second try fails too.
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
    """Drop the reference that kept a finished job's task alive, and silence its exception."""
    _running.discard(task)
    if not task.cancelled():
        task.exception()  # asyncio logs an exception that no caller has retrieved.

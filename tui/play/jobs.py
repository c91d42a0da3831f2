"""Runs the coach's jobs in the worker process that the bots use for their searches."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar, TypeVarTuple

from ai.processes import WorkerLostError
from tui.play.worker import SearchWorker

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")
_TIMEOUT = 20.0
"""The seconds for which a job may run."""
_ABANDONED_SECONDS = 3.0
"""The seconds that a job is given to finish once nobody wants its result."""
_running: set[asyncio.Task[object]] = set()


async def run_job(
    worker: SearchWorker, job: Callable[[*Arguments], Result], *arguments: *Arguments
) -> Result:
    """Return the result of a short job from the worker, trying twice if its process is lost.

    Raises a `WorkerError` if there is no result. A job that fails or takes too long is not tried
    again. Cancelling this gives the job a moment to finish, since killing the process would delay
    the bots' next search.
    """

    async def attempt() -> Result:
        task = asyncio.create_task(worker.run(job, *arguments, seconds=_TIMEOUT))
        _running.add(task)
        task.add_done_callback(_forget)
        try:
            return await asyncio.shield(task)
        except asyncio.CancelledError:
            asyncio.get_running_loop().call_later(_ABANDONED_SECONDS, task.cancel)
            raise

    with suppress(WorkerLostError):
        return await attempt()
    return await attempt()


def _forget(task: asyncio.Task[object]) -> None:
    """Drop the reference that kept a finished job's task alive, and silence its exception."""
    _running.discard(task)
    if not task.cancelled():
        task.exception()  # asyncio logs an exception that no caller has retrieved.

"""A background worker whose jobs have time limits, and whose process starts when it is needed."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from math import inf
from typing import TypeVar, TypeVarTuple

import anyio

from ai.processes import JobFailedError, JobTimeoutError, Worker, WorkerLostError
from ai.subprocesses import LONGEST_CAUSE
from engine.errors import CardJungleError, cause_of
from engine.text import shorten

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")
_START_SECONDS = 20.0
_STEP_SECONDS = 0.5


class TimedWorker:
    """Runs jobs one at a time in a worker process, and starts a new process if that one dies."""

    def __init__(self) -> None:
        self._worker = Worker(background=True)
        self._one_at_a_time = asyncio.Lock()

    async def run(
        self,
        job: Callable[[*Arguments], Result],
        *arguments: *Arguments,
        seconds: float | None = None,
    ) -> Result:
        """Return the result of calling a module-level function in the worker process.

        The job is stopped if it runs for `seconds`, which do not include its wait for other jobs.
        Cancelling this while the job runs kills the process. Any failure raises a `WorkerError`,
        except that a `CardJungleError` from the job itself is raised as it is.
        """
        async with self._one_at_a_time:
            await self._start()
            with _time_limit(seconds):
                try:
                    return await self._worker.run(partial(job, *arguments))
                except CardJungleError:
                    raise
                except ImportError as error:
                    raise WorkerLostError(str(error)) from error
                except Exception as error:
                    cause = shorten(f"{type(error).__name__}: {error}", LONGEST_CAUSE)
                    raise JobFailedError(f"the calculation failed ({cause})") from error
            raise JobTimeoutError(f"the calculation took more than {seconds:.0f} seconds")

    async def close(self) -> None:
        """Kill the worker process, if there is one."""
        await self._worker.stop()

    async def _start(self) -> None:
        """Make sure that the worker process is running, or raise `WorkerLostError`."""
        with _time_limit(_START_SECONDS):
            try:
                return await self._worker.start()
            except OSError as error:
                cause = cause_of(error)
                raise WorkerLostError(f"a worker process cannot be started ({cause})") from error
        raise WorkerLostError(f"a worker process did not start in {_START_SECONDS:.0f} seconds")


@contextmanager
def _time_limit(seconds: float | None) -> Iterator[None]:
    """Leave the block once the app has been running for `seconds`, unless that is None.

    Unlike `anyio.move_on_after`, this barely counts time in which the app was stopped or asleep.
    """

    async def count_down(left: float) -> None:
        while left > 0:
            await anyio.sleep(_STEP_SECONDS)
            left -= _STEP_SECONDS
        scope.cancel()

    with anyio.CancelScope() as scope:
        counting = asyncio.create_task(count_down(inf if seconds is None else seconds))
        try:
            yield
        finally:
            counting.cancel()

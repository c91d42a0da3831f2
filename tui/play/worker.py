"""Runs the bots' searches in another process, since in a thread they would delay every key."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from importlib import import_module
from math import inf
from typing import TypeVar, TypeVarTuple

import anyio

from ai.bot import Answer, Question, think, think_quickly
from ai.catalog import strategy_for
from ai.processes import JobFailedError, JobTimeoutError, Worker, WorkerLostError
from ai.subprocesses import LONGEST_CAUSE
from engine.errors import CardJungleError
from engine.text import shorten

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")
_GRACE_SECONDS = 10.0
"""How long a search may run past its own time limit before it is stopped."""
_START_SECONDS = 20.0
_STEP_SECONDS = 0.5


class SearchWorker:
    """Runs jobs one at a time in a worker process, and starts a new process if that one dies."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        """Create the worker, whose process starts when needed. `warn` shows a warning."""
        self.warn = warn
        self._worker = Worker(background=True)
        self._one_at_a_time = asyncio.Lock()
        self._last_search_failed = False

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

    async def warm_up(self, game: str) -> None:
        """Start the process and import the game's bots, so that the first search is not slow."""
        with suppress(CardJungleError):  # The first search reports the failure.
            await self.run(_import_bots, game, seconds=_START_SECONDS)

    async def think(self, question: Question) -> Answer:
        """Return a bot's choice of move, using the worker process if the bot searches.

        If the search fails, tell the player why, and return the rule-based move as a stand-in.
        """
        if question.settings.kind != "search":
            return think(question)
        try:
            answer = await self.run(
                think, question, seconds=(question.seconds or 0) + _GRACE_SECONDS
            )
        except CardJungleError as error:
            if not self._last_search_failed:
                self.warn(f"The opponent could not search, so it made a rule-based move: {error}.")
            self._last_search_failed = True
            return replace(think_quickly(question), is_stand_in=True)
        self._last_search_failed = False
        return answer

    async def _start(self) -> None:
        """Make sure that the worker process is running, or raise `WorkerLostError`."""
        with _time_limit(_START_SECONDS):
            try:
                return await self._worker.start()
            except OSError as error:
                cause = (error.strerror or str(error)).lower()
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


def _import_bots(game: str) -> None:
    strategy_for(game)
    import_module("ai.evaluator.network")  # It imports numpy, which is slow to load.

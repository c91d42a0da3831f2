"""Runs the bots' searches in another process, since in a thread they would delay every key."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from math import ceil
from typing import TypeVar, TypeVarTuple

import anyio

from ai.bot import Answer, Question, think, think_quickly
from ai.catalog import strategy_for
from ai.processes import WorkerLostError, run_in_worker, start_workers

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")
_GRACE_SECONDS = 10.0
"""How long a search may run past its own time limit before its process counts as lost."""
_STEP_SECONDS = 0.5


class SearchWorker:
    """Runs jobs one at a time in a worker process, and starts a new process if that one dies."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        """Create the worker, whose process starts when needed. `notify` shows a warning."""
        self._notify = notify
        self._one_at_a_time = asyncio.Lock()
        self._starting: asyncio.Task[None] | None = None
        self._last_search_failed = False

    async def run(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Return the result of calling a module-level function in the worker process.

        Cancelling this kills the process. Raises `WorkerLostError` if the process dies.
        """
        async with self._one_at_a_time:
            self._starting = self._starting or asyncio.create_task(self._start())
            await asyncio.shield(self._starting)
            try:
                return await run_in_worker(partial(job, *arguments), background=True)
            except (WorkerLostError, asyncio.CancelledError):
                self._starting = None
                raise
            except OSError as error:  # The system has refused to start a process.
                self._starting = None
                raise WorkerLostError from error

    async def close(self) -> None:
        """Wait for a process that is still starting, so that it is killed with the event loop."""
        if self._starting:
            await self._starting

    async def warm_up(self, game: str) -> None:
        """Start the process and import the game's bots, so that the first search is not slow."""
        with suppress(WorkerLostError):
            await self.run(_import_bots, game)

    async def think(self, question: Question) -> Answer:
        """Return a bot's choice of move, using the worker process if the bot searches.

        If the process dies or hangs, warn the player and return the rule-based move instead.
        """
        if question.settings.kind != "search":
            return think(question)
        try:
            with _fail_after_running_for((question.seconds or 0) + _GRACE_SECONDS):
                answer = await self.run(think, question)
        except (WorkerLostError, TimeoutError):
            if not self._last_search_failed:
                self._notify("The opponent's search stopped, so it made a rule-based move.")
            self._last_search_failed = True
            return think_quickly(question)
        self._last_search_failed = False
        return answer

    async def _start(self) -> None:
        """Start the worker process, ignoring any failure."""
        with suppress(WorkerLostError, OSError):  # The job that follows reports the failure.
            await start_workers(1, background=True)


@contextmanager
def _fail_after_running_for(seconds: float) -> Iterator[None]:
    """Cancel the block and raise `TimeoutError` once the app has been running for `seconds`.

    Unlike `anyio.fail_after`, this barely counts time in which the app was stopped or asleep.
    """

    async def count_down() -> None:
        for _ in range(ceil(seconds / _STEP_SECONDS)):
            await anyio.sleep(_STEP_SECONDS)
        scope.deadline = anyio.current_time()

    with anyio.fail_after(None) as scope:
        counting = asyncio.create_task(count_down())
        try:
            yield
        finally:
            counting.cancel()


def _import_bots(game: str) -> None:
    strategy_for(game)
    import_module("ai.evaluator.network")  # It imports numpy, which is slow to load.

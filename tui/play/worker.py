"""The one process that searches. In a thread, a search would hold up every key."""

import asyncio
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from math import ceil
from typing import TypeVar, TypeVarTuple

import anyio
from anyio import to_process

from ai.bot import Answer, Question, think, think_quickly
from ai.catalog import strategy_for

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")
_GRACE_SECONDS = 10.0
"""Seconds past a search's own deadline after which its process counts as lost."""
_STEP_SECONDS = 0.5


class WorkerLostError(Exception):
    """The process died or would not start. The next job starts another."""


class SearchWorker:
    """Runs searches in another process, one at a time, and restarts it if it dies."""

    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify
        self._one_at_a_time = anyio.CapacityLimiter(1)
        self._starting: asyncio.Task[None] | None = None
        self._lost = False

    async def run(self, job: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Runs a module-level function in the process. Cancelling kills it, so keep jobs short."""
        # anyio loses track of a process that is cancelled as it starts, so starting is shielded.
        starting = self._starting = self._starting or asyncio.create_task(self._start())
        await asyncio.shield(starting)
        try:
            return await self._send(job, arguments)
        except (WorkerLostError, asyncio.CancelledError):
            self._starting = None
            raise

    async def close(self) -> None:
        """Waits for a process that is still starting, so that it ends with the event loop."""
        if self._starting:
            await self._starting

    async def warm_up(self, game: str) -> None:
        """Starts the process and imports the game's bots, ahead of their first search."""
        with suppress(WorkerLostError):
            await self.run(_load, game)

    async def think(self, question: Question) -> Answer:
        """Any bot's answer. If its search is lost, it warns and gives the rule-based move."""
        if question.settings.kind != "search":
            return think(question)
        try:
            with _fail_after_awake((question.seconds or 0) + _GRACE_SECONDS):
                answer = await self.run(think, question)
        except (WorkerLostError, TimeoutError):
            if not self._lost:
                self._notify("The opponent's search stopped, so it made a rule-based move.")
            self._lost = True
            return think_quickly(question)
        self._lost = False
        return answer

    async def _start(self) -> None:
        with suppress(WorkerLostError):
            await self._send(os.getpid, ())

    async def _send(
        self, job: Callable[[*Arguments], Result], arguments: tuple[*Arguments]
    ) -> Result:
        try:
            return await to_process.run_sync(
                _run_in_process,
                os.getpid(),
                job,
                arguments,
                cancellable=True,
                limiter=self._one_at_a_time,
            )
        except (anyio.BrokenWorkerProcess, OSError) as error:
            raise WorkerLostError from error


@contextmanager
def _fail_after_awake(seconds: float) -> Iterator[None]:
    """`anyio.fail_after`, except that a stop or a sleep of any length counts as one short step."""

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


def _run_in_process(
    parent: int, job: Callable[[*Arguments], Result], arguments: tuple[*Arguments]
) -> Result:
    _set_up_process(parent)
    return job(*arguments)


def _load(game: str) -> None:
    strategy_for(game)
    import_module("ai.evaluator.network")  # With numpy, it would hold up the first search.


@cache
def _set_up_process(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # On Windows a parent's id outlives it; there the process ends with its job, at the closed pipe.
    if sys.platform != "win32":
        os.nice(5)
        os.setpgid(0, 0)  # Stopped with the app's job, it might never be continued or see it die.
        threading.Thread(target=_exit_with_parent, args=(parent,), daemon=True).start()


def _exit_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(0)

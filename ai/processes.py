"""Shares numbered jobs among processes, and leaves none behind however the run ends.

Each worker has a pipe of its own, so its death reads as the end of that pipe. The standard pools
share one pipe among their workers, and wait for ever if a worker dies while it is writing.
"""

import os
import signal
import sys
import threading
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from multiprocessing import get_context, parent_process, resource_tracker
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from engine.errors import CardJungleError

if sys.platform == "win32":
    from multiprocessing.connection import PipeConnection as Connection
else:
    from multiprocessing.connection import Connection

Result = TypeVar("Result")
_QUEUED = 2
"""Numbers that a worker holds at once, so that it need not wait for the next."""
_LEAD = 16
"""How many results a worker may be ahead of the caller. This bounds the memory used."""


class WorkerDiedError(CardJungleError):
    """A process was killed, or crashed."""


def in_order(job: Callable[[int], Result], count: int, jobs: int) -> Generator[Result, None, None]:
    """`job(0)`, `job(1)` and so on, from that many processes. Closing it ends them."""
    if min(jobs, count) <= 1:
        yield from map(job, range(count))
        return
    workers: dict[Connection, BaseProcess] = {}
    try:
        for _ in range(min(jobs, count)):
            with signals_deferred():
                pipe, process = _start_worker()
                workers[pipe] = process
        yield from _gather(job, count, list(workers))
    except (EOFError, ConnectionError):
        raise WorkerDiedError("a worker process died, so the run was stopped") from None
    finally:
        with signals_deferred():
            for process in workers.values():
                process.kill()
            for pipe, process in workers.items():
                process.join()
                pipe.close()


@contextmanager
def signals_deferred() -> Iterator[None]:
    """Holds back Ctrl+C and the like until the block is done."""
    names = ("SIGINT", "SIGTERM", "SIGHUP")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    arrived: list[int] = []
    before = {}
    try:
        with suppress(ValueError):  # Not the main thread, which alone is interrupted.
            for number in numbers:
                if signal.getsignal(number) not in (signal.SIG_IGN, None):
                    before[number] = signal.signal(number, lambda sent, _: arrived.append(sent))
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        if arrived:
            signal.raise_signal(arrived[0])


def _gather(job: Callable[[int], Result], count: int, pipes: list[Connection]) -> Iterator[Result]:
    for pipe in pipes:
        pipe.send(job)
    held = dict.fromkeys(pipes, 0)
    done: dict[int, Result | Exception] = {}
    given = 0
    for number in range(count):
        while number not in done:
            limit = min(count, number + _LEAD * len(pipes))
            while given < limit and held[pipe := min(held, key=held.__getitem__)] < _QUEUED:
                pipe.send(given)
                held[pipe] += 1
                given += 1
            ready = wait(pipes)
            for pipe in filter(ready.__contains__, pipes):
                done.update(pipe.recv())
                held[pipe] -= 1
        result = done.pop(number)
        if isinstance(result, Exception):
            raise result
        yield result


def _start_worker() -> tuple[Connection, BaseProcess]:
    ours, theirs = get_context("spawn").Pipe()
    process = get_context("spawn").Process(target=_serve, args=(theirs,), daemon=True)
    with theirs, _safe_path(), _ctrl_c_blocked():
        process.start()
    return ours, process


@contextmanager
def _safe_path() -> Iterator[None]:
    """Or a new Python would import from the current folder, which may hold a `signal.py`."""
    before = os.environ.get("PYTHONSAFEPATH")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        del os.environ["PYTHONSAFEPATH"]
        if before is not None:
            os.environ["PYTHONSAFEPATH"] = before


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """A worker inherits the block, so it is deaf to Ctrl+C even while it imports."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Starting it later would lift the block.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows has no blocking.
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        job = pipe.recv()
        while True:
            number = pipe.recv()
            pipe.send({number: _result_or_error(job, number)})


def _result_or_error(job: Callable[[int], Any], number: int) -> Any:
    try:
        return job(number)
    except Exception as error:
        return error


def _exit_with_parent() -> None:
    if parent := parent_process():
        parent.join()
        os._exit(1)

"""Runs functions in worker processes, for the arena, the trainers and the app's searches.

`multiprocessing` does not work inside Textual, and `anyio.to_process` can neither say why a process
died nor start a Python that prints. So a `Worker` talks to a plain subprocess through its pipes.
"""

import asyncio
import atexit
import logging
import os
import pickle
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Callable, Generator, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, TypeVar, cast

import anyio
from anyio.abc import Process
from anyio.streams.buffered import BufferedByteReceiveStream

from ai.numpy_loader import skip_trial
from ai.signals import defer_signals
from ai.subprocesses import LONGEST_CAUSE, describe_exit, python_command
from ai.worker_process import READY, REPLY_SIZE
from engine.errors import CardJungleError
from engine.text import shorten

if TYPE_CHECKING:
    from anyio.from_thread import BlockingPortal

Result = TypeVar("Result")
Batch = dict[int, Result | Exception]
"""A map from each job's number to its result, or to the exception that it raised."""
_BATCH_SECONDS = 0.2
"""Quick jobs are sent in batches that take about this long, since each message has a cost."""
_LARGEST_BATCH = 64
_BATCHES_AHEAD = 16
"""How many batches each worker may be ahead of the caller. This bounds the memory used."""
_MOST_WORKERS = 8 * (os.cpu_count() or 1)
"""A limit on the number of workers, since more would only use memory."""
_PIPE_CLOSED = anyio.IncompleteRead, anyio.BrokenResourceError, anyio.ClosedResourceError


class WorkerError(CardJungleError):
    """A job that was given to a worker process has no result. The message names the cause."""


class WorkerLostError(WorkerError):
    """The worker cannot run jobs: its process died or would not start, or lacks a library."""


class JobTimeoutError(WorkerError):
    """One job took too long, and was stopped. Other jobs may still succeed."""


class JobFailedError(WorkerError):
    """One job raised an unexpected exception. Other jobs may still succeed."""


class Worker:
    """One worker process, which runs one job at a time.

    It is killed when its event loop ends, and exits by itself if its parent is killed.
    """

    def __init__(self, background: bool = False) -> None:
        """Create the worker, but not yet its process.

        A `background` worker has a low priority, Ctrl+Z does not stop it, and it does not load the
        program's main module, so its jobs must be defined elsewhere.
        """
        self._background = background
        self._process: Process | None = None
        self._has_died = False

    async def start(self) -> None:
        """Start a process, unless one is running. Raises `WorkerLostError` or `OSError`."""
        if self._process and self._process.returncode is None:
            return
        logging.getLogger("asyncio").addFilter(_is_worth_logging)
        command = python_command(f"from ai.worker_process import serve; serve({os.getpid()})")
        # With a fixed hash seed, a player's bot that goes through a set repeats its choices.
        variables = {**os.environ, "PYTHONHASHSEED": "0"}
        process = await anyio.open_process(command, stderr=subprocess.STDOUT, env=variables)
        self._process = process
        self._keeper = asyncio.create_task(_kill_when_cancelled(process))
        assert process.stdout
        self._replies = BufferedByteReceiveStream(process.stdout)
        async with self._killed_on_failure():
            try:
                await self._replies.receive_until(READY, sys.maxsize)
            except anyio.IncompleteRead as error:
                if not (printed := self._replies.buffer.decode(errors="replace").strip()):
                    raise
                cause = f"{describe_exit(await process.wait())}, {printed.splitlines()[-1]}"
                raise WorkerLostError(
                    f"a worker process died as it started ({shorten(cause, LONGEST_CAUSE)})"
                ) from error
            main = {} if self._background else _main_module()
            # numpy may have killed the last process, so the next one takes care, and can say so.
            await self.run(
                partial(_set_up, main, self._background, trusts_numpy=not self._has_died)
            )

    async def run(self, job: Callable[[], Result]) -> Result:
        """Return the result of calling `job`, which must be picklable, or raise its exception.

        Cancelling this kills the process. Raises `WorkerLostError` if the process has died.
        """
        request = pickle.dumps(
            pickle.dumps(job)
        )  # The outer layer can be read even if not the job.
        async with self._killed_on_failure() as process:
            assert process.stdin
            await process.stdin.send(request)
            (size,) = REPLY_SIZE.unpack(await self._replies.receive_exactly(REPLY_SIZE.size))
            reply = await self._replies.receive_exactly(size)
        result, error = pickle.loads(reply)
        if error is not None:
            raise error
        return cast(Result, result)

    async def stop(self) -> None:
        """Kill the process, if there is one, and wait until it has gone."""
        process, self._process = self._process, None
        if process:
            await _kill(process)

    @asynccontextmanager
    async def _killed_on_failure(self) -> AsyncIterator[Process]:
        """Kill the process if the block fails or is cancelled, as its reply would be left unread.

        If the block fails because the process has died, raise a `WorkerLostError` that says how.
        """
        if not (process := self._process):
            raise WorkerLostError("a worker process was stopped")
        try:
            try:
                yield process
            except _PIPE_CLOSED as error:
                self._has_died = True
                cause = describe_exit(await process.wait())
                raise WorkerLostError(f"a worker process died ({cause})") from error
        except BaseException:
            await self.stop()
            raise


async def _kill_when_cancelled(process: Process) -> None:
    """Wait for the process to end, and kill it if the event loop ends first."""
    try:
        await process.wait()
    finally:
        await _kill(process)


async def _kill(process: Process) -> None:
    """Kill the process unless it has ended, close its pipes and wait until it has gone."""
    with suppress(ProcessLookupError):
        process.kill()
    with anyio.CancelScope(shield=True):
        await process.aclose()


def in_order(job: Callable[[int], Result], count: int, jobs: int) -> Generator[Result, None, None]:
    """Yield `job(0)` to `job(count - 1)` in order, computed by up to `jobs` processes.

    Closing the generator kills the processes. Raises `WorkerLostError` if one of them dies.
    """
    workers = min(jobs, count, _MOST_WORKERS)
    if workers <= 1:
        yield from map(job, range(count))
        return
    idle_workers: asyncio.Queue[Worker] = asyncio.Queue()
    finished: SimpleQueue[Future[Batch[Result]]] = SimpleQueue()
    results: Batch[Result] = {}

    async def start_worker() -> None:
        await (worker := Worker()).start()
        idle_workers.put_nowait(worker)

    async def run_batch(numbers: range) -> Batch[Result]:
        worker = await idle_workers.get()
        batch = await worker.run(partial(_call_each, job, numbers))
        idle_workers.put_nowait(worker)
        return batch

    with event_loop_in_thread() as portal:
        started, sent = time.monotonic(), 0
        for starting in [portal.start_task_soon(start_worker) for _ in range(workers)]:
            starting.result()
        for number in range(count):
            jobs_per_second = number / workers / (time.monotonic() - started + _BATCH_SECONDS)
            size = min(1 + int(jobs_per_second * _BATCH_SECONDS), _LARGEST_BATCH)
            while sent < min(count, number + size * _BATCHES_AHEAD * workers):
                numbers = range(sent, min(count, sent + size))
                portal.start_task_soon(run_batch, numbers).add_done_callback(finished.put)
                sent = numbers.stop
            while number not in results:
                results.update(finished.get().result())
            result = results.pop(number)
            if isinstance(result, Exception):
                raise result
            yield result


@contextmanager
def event_loop_in_thread() -> Iterator["BlockingPortal"]:
    """Run an event loop in another thread during the block, then kill the loop's workers."""
    from anyio.from_thread import start_blocking_portal  # The app starts sooner without it.

    # A worker imports the main script under this name, so its results may refer to it.
    sys.modules.setdefault("__mp_main__", sys.modules["__main__"])
    stack = ExitStack()
    try:
        with defer_signals():  # A portal that is interrupted as it starts waits for ever.
            portal = stack.enter_context(start_blocking_portal())
            stack.callback(portal.call, portal.stop, True)
            # A generator left open is closed after Python has frozen the thread, and would hang.
            stack.callback(atexit.unregister, atexit.register(stack.close))
        yield portal
    except WorkerLostError as error:
        raise WorkerLostError(f"{error}, so the run was stopped") from error
    finally:
        stack.close()


def _main_module() -> dict[str, str]:
    """Return where this program's main module is, in the form that `multiprocessing` reads."""
    main = sys.modules["__main__"]
    if main.__spec__:
        return {"init_main_from_name": main.__spec__.name}
    path = getattr(main, "__file__", "")
    return {"init_main_from_path": path} if Path(path).is_file() else {}


def _set_up(main: dict[str, str], background: bool, trusts_numpy: bool) -> None:
    """Prepare a new worker process for its jobs. `main` says where the program's main module is."""
    if trusts_numpy:
        skip_trial()
    if background and sys.platform != "win32":
        os.nice(5)
        os.setpgid(0, 0)  # If Ctrl+Z stopped the worker too, it might never be continued.
    if main:
        from multiprocessing import spawn  # The app's worker starts sooner without it.

        spawn.prepare(main)


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Filter out the harmless warning that asyncio gives on killing a worker that is dead."""
    return "will report returncode 255" not in str(record.msg)


def _call_each(job: Callable[[int], Result], numbers: range) -> Batch[Result]:
    """Call the job with each number, and return the results up to the first exception."""
    results: Batch[Result] = {}
    for number in numbers:
        try:
            results[number] = job(number)
        except Exception as error:
            results[number] = error
            break
    return results

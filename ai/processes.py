"""Runs functions in worker processes, for the arena, the trainers and the app's searches.

The processes come from `anyio.to_process`, because `multiprocessing` does not work inside Textual.
They are killed when their event loop ends, and exit by themselves if their parent is killed.
"""

import atexit
import logging
import os
import runpy
import signal
import sys
import threading
import time
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from queue import SimpleQueue
from types import ModuleType
from typing import TYPE_CHECKING, TypeVar

import anyio
from anyio import to_process

from ai.signals import defer_signals
from engine.errors import CardJungleError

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
"""A limit on the number of workers, since anyio gives up on one that takes 20 seconds to start."""


class WorkerError(CardJungleError):
    """A job that was given to a worker process has no result. The message names the cause."""


class WorkerLostError(WorkerError):
    """The worker cannot run jobs: its process died or would not start, or lacks a library."""


class JobTimeoutError(WorkerError):
    """One job took too long, and was stopped. Other jobs may still succeed."""


class JobFailedError(WorkerError):
    """One job raised an unexpected exception. Other jobs may still succeed."""


async def start_workers(count: int, background: bool = False) -> list[int]:
    """Make sure that `count` worker processes are ready for `run_in_worker`. Return their ids.

    Never cancel this, because anyio loses track of a process that is cancelled as it starts.
    """
    main = sys.modules["__main__"]
    main_name = main.__spec__.name if main.__spec__ and main.__package__ else None
    pids: list[int] = []

    async def start() -> None:
        with anyio.CancelScope(shield=True):
            pids.append(await run_in_worker(partial(_import_main, main_name), background))

    logging.getLogger("asyncio").addFilter(_is_worth_logging)
    try:
        with ExitStack() as undo:
            if not os.environ.get("PYTHONSAFEPATH"):  # Workers must not use the current folder.
                os.environ["PYTHONSAFEPATH"] = "1"
                undo.callback(os.environ.pop, "PYTHONSAFEPATH", None)
            if main_name and hasattr(main, "__file__"):  # anyio would run it outside its package.
                undo.callback(setattr, main, "__file__", vars(main).pop("__file__"))
            async with anyio.create_task_group() as tasks:
                for _ in range(count):
                    tasks.start_soon(start)
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from errors.exceptions[0].__cause__
    return pids


async def run_in_worker(job: Callable[[], Result], background: bool = False) -> Result:
    """Return the result of calling `job`, which must be picklable, in a worker process.

    Cancelling this kills the process. A `background` worker has a low priority, and Ctrl+Z does
    not stop it. Raises `WorkerLostError` if the process dies.
    """
    call = partial(_set_up_and_call, job, os.getpid(), background)
    try:
        # The caller limits how many jobs run at once, so anyio's shared limiter is not used.
        return await to_process.run_sync(call, cancellable=True, limiter=anyio.CapacityLimiter(1))
    except (anyio.BrokenWorkerProcess, ProcessLookupError) as error:
        raise WorkerLostError("the worker process died") from error


def in_order(job: Callable[[int], Result], count: int, jobs: int) -> Generator[Result, None, None]:
    """Yield `job(0)` to `job(count - 1)` in order, computed by up to `jobs` processes.

    Closing the generator kills the processes. Raises `CardJungleError` if one of them dies.
    """
    workers = min(jobs, count, _MOST_WORKERS)
    if workers <= 1:
        yield from map(job, range(count))
        return
    idle_workers = anyio.Semaphore(workers)
    finished: SimpleQueue[Future[Batch[Result]]] = SimpleQueue()
    results: Batch[Result] = {}

    async def run_batch(numbers: range) -> Batch[Result]:
        await idle_workers.acquire()
        # anyio silently replaces an idle worker that has died, or that it has retired as unused.
        # That must not be cancelled, so it is made to happen here and not in the batch itself.
        with anyio.CancelScope(shield=True):
            pid = await run_in_worker(os.getpid)
        longest_idle = time.monotonic() - min(last_seen.values())
        if pid not in last_seen and longest_idle < to_process.WORKER_MAX_IDLE_TIME:
            raise WorkerLostError
        batch = await run_in_worker(partial(_call_each, job, numbers))
        last_seen[pid] = time.monotonic()
        idle_workers.release()  # A lost worker is not released, so that none starts in its place.
        return batch

    with _event_loop_in_thread() as portal:
        started, sent = time.monotonic(), 0
        with defer_signals():
            last_seen = dict.fromkeys(portal.call(start_workers, workers), started)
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
def _event_loop_in_thread() -> Iterator["BlockingPortal"]:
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
        raise CardJungleError("a worker process died, so the run was stopped") from error
    finally:
        stack.close()


def _import_main(name: str | None) -> int:
    """Load the module that the parent ran with `python -m`, if any. Return this process's id."""
    if name and not name.endswith(".__main__"):  # A package's `__main__` may run when imported.
        main = sys.modules["__main__"] = sys.modules["__mp_main__"] = ModuleType("__mp_main__")
        vars(main).update(runpy.run_module(name, run_name="__mp_main__", alter_sys=True))
    return os.getpid()


def _is_worth_logging(record: logging.LogRecord) -> bool:
    """Filter out the harmless warning that asyncio gives if anyio kills a worker that is dead."""
    return "will report returncode 255" not in str(record.msg)


def _call_each(job: Callable[[int], Result], numbers: range) -> Batch[Result]:
    """Call the job with each number, and return the results."""
    results: Batch[Result] = {}
    for number in numbers:
        try:
            results[number] = job(number)
        except Exception as error:
            results[number] = error
    return results


def _set_up_and_call(job: Callable[[], Result], parent_pid: int, background: bool) -> Result:
    """Run a job inside a worker process, first setting the process up if this is its first job."""
    _set_up_worker(parent_pid, background)
    return job()


@cache
def _set_up_worker(parent_pid: int, background: bool) -> None:
    """Make this worker process ignore Ctrl+C and exit with its parent. This runs only once."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Windows keeps reporting a dead parent's id, so there a worker exits only after its job.
    if sys.platform != "win32":
        threading.Thread(target=_exit_with_parent, args=(parent_pid,), daemon=True).start()
        if background:
            os.nice(5)
            os.setpgid(0, 0)  # If Ctrl+Z stopped the worker too, it might never be continued.


def _exit_with_parent(parent_pid: int) -> None:
    """Wait until the parent process has gone, and then end this one."""
    while os.getppid() == parent_pid:
        time.sleep(0.2)
    os._exit(0)

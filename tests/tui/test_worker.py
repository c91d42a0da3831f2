import asyncio
import os
import sys
import time

import anyio
import psutil
import pytest

from ai import timed_worker
from ai.bot import Question
from ai.levels import bot_named
from ai.processes import JobFailedError, JobTimeoutError, WorkerLostError
from engine.games.jungle_brawl.game import GAME
from engine.match import Match
from tests.conformance.kits.jungle_brawl import table
from tui.play import jobs
from tui.play import worker as worker_module
from tui.play.jobs import run_job
from tui.play.worker import SearchWorker

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("answers", [True, False], ids=["the app was stopped", "the search hangs"])
async def test_a_search_is_given_up_only_if_it_stays_silent_while_the_app_runs(
    answers, monkeypatch
):
    match, notices = Match(GAME, table(2), 1), []
    seat = match.movers()[0]
    question = Question(GAME.name, seat, match.view(seat), bot_named(GAME.name, "mcts:5"), 1)
    worker = SearchWorker(notices.append)
    process = psutil.Process(await worker.run(os.getpid))
    process.suspend()
    if not answers:
        monkeypatch.setattr(worker_module, "_GRACE_SECONDS", 0.01)
    thinking = asyncio.create_task(worker.think(question))
    await asyncio.sleep(0.01)
    loop = asyncio.get_running_loop()
    monkeypatch.setattr(loop, "time", lambda time=loop.time: time() + 3600)
    await asyncio.sleep(0.01)
    if answers:
        process.resume()
    answer = await thinking
    assert answer.move in match.moves(seat)
    assert bool(notices) == answer.is_stand_in != answers


@pytest.fixture
async def worker():
    """A worker, which must leave no process behind once it is closed."""
    before, worker = set(psutil.Process().children()), SearchWorker(print)
    yield worker
    await worker.close()
    assert set(psutil.Process().children()) <= before


@pytest.fixture
def at_start_up(tmp_path, monkeypatch):
    """Return a function that makes every new Python run some code as it starts."""
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    return (tmp_path / "sitecustomize.py").write_text


async def test_a_python_that_prints_as_it_starts_works_like_any_other(worker, at_start_up):
    at_start_up(
        "import os; print('Hello', end=''); os.write(1, b'\\xff'); os.write(2, bytes(99999))"
    )
    process = await worker.run(os.getpid)
    assert await worker.run(os.write, 1, b"A job prints too.") == 17
    assert await worker.run(os.getpid) == process


async def test_a_python_that_cannot_start_is_quoted(worker, at_start_up):
    at_start_up("import sys; sys.modules['pickle'] = None")
    with pytest.raises(WorkerLostError, match=r"started .*ModuleNotFoundError: import of pickle"):
        await run_job(worker, os.getpid)


async def test_a_python_that_hangs_as_it_starts_is_given_up(worker, at_start_up, monkeypatch):
    at_start_up("import time; time.sleep(600)")
    monkeypatch.setattr(timed_worker, "_START_SECONDS", 0)
    with pytest.raises(WorkerLostError, match="did not start"):
        await worker.run(os.getpid)


async def test_a_python_that_has_gone_is_reported(worker, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/no/such/python")
    with pytest.raises(WorkerLostError, match="no such file"):
        await worker.run(os.getpid)


async def test_a_job_may_be_cancelled_at_any_moment_of_the_start(worker):
    for steps in range(12):
        job = asyncio.create_task(worker.run(time.sleep, 600))
        for _ in range(steps):
            await asyncio.sleep(0)
        job.cancel()
        await asyncio.wait([job])
    assert await worker.run(abs, -1) == 1


async def test_a_job_that_raises_is_named_and_the_process_goes_on(worker):
    process = await worker.run(os.getpid)
    with pytest.raises(JobFailedError, match="ZeroDivisionError"):
        await run_job(worker, divmod, 1, 0)
    with pytest.raises(JobFailedError, match="cannot pickle"):
        await run_job(worker, memoryview, b"")
    assert await worker.run(os.getpid) == process


async def test_a_slow_job_is_tried_once_and_the_next_job_runs(worker, monkeypatch):
    await worker.run(os.getpid)
    monkeypatch.setattr(jobs, "_TIMEOUT", 0)
    run, tries = worker.run, []
    monkeypatch.setattr(
        worker, "run", lambda *job, **limit: tries.append(job) or run(*job, **limit)
    )
    with pytest.raises(JobTimeoutError, match="took more than 0 seconds"):
        await run_job(worker, time.sleep, 600)
    assert len(tries) == 1
    assert await run(abs, -1) == 1


async def test_a_job_that_nobody_wants_does_not_hold_up_the_next(worker, monkeypatch):
    monkeypatch.setattr(jobs, "_ABANDONED_SECONDS", 0)
    monkeypatch.setattr(jobs, "_TIMEOUT", 600)
    unwanted = asyncio.create_task(run_job(worker, time.sleep, 600))
    await asyncio.sleep(0)
    unwanted.cancel()
    with anyio.fail_after(120):
        assert await run_job(worker, abs, -1) == 1

import os
import signal
import subprocess
import sys
import time
from functools import partial
from operator import truediv
from pathlib import Path

import psutil
import pytest

from ai.processes import in_order
from ai.signals import defer_signals
from engine.errors import CardJungleError

SCRIPT = """
from typing import NamedTuple
from ai.processes import in_order

class Square(NamedTuple):
    area: int

def square(side):
    return Square(side * side)

if __name__ == "__main__":
    squares = in_order(square, 10**9, jobs=2)
    assert [next(squares) for _ in range(3)] == [(0,), (1,), (4,)]
    assert type(next(squares)) is Square
"""


@pytest.mark.parametrize("command", [["script.py"], ["-m", "package.module"]])
def test_a_script_may_define_the_job_and_its_result_and_exit_without_closing(tmp_path, command):
    (tmp_path / "script.py").write_text(SCRIPT)
    (tmp_path / "package").mkdir()
    (tmp_path / "package/sibling.py").touch()
    (tmp_path / "package/module.py").write_text("from . import sibling" + SCRIPT)
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    env.pop("PYTHONSAFEPATH", None)  # It would keep the script's folder off the path.
    done = subprocess.run(
        [sys.executable, *command], cwd=tmp_path, env=env, capture_output=True, timeout=60
    )
    assert (done.returncode, done.stderr) == (0, b"")


def test_results_come_in_order_and_an_error_in_its_place():
    before = set(psutil.Process().children())
    results = in_order(partial(pow, 2), 10**12, jobs=3)
    assert [next(results) for _ in range(200)] == [2**n for n in range(200)]
    results.close()
    with pytest.raises(ZeroDivisionError):
        next(in_order(partial(truediv, 1), 5, jobs=2))
    assert set(psutil.Process().children()) <= before


def test_the_death_of_an_idle_worker_is_reported_too():
    before = set(psutil.Process().children())
    results = in_order(abs, 10**5, jobs=3)
    next(results)
    time.sleep(0.2)  # The workers get as far ahead as they may, and then wait.
    workers = set(psutil.Process().children()) - before
    for worker in workers:
        worker.kill()
    while any(worker.is_running() for worker in workers):
        time.sleep(0.01)
    with pytest.raises(CardJungleError, match="a worker process died"):
        list(results)
    assert set(psutil.Process().children()) <= before


def test_a_deferred_signal_arrives_after_the_block():
    steps = []
    before = signal.signal(signal.SIGTERM, lambda *_: steps.append("signal"))
    try:
        with defer_signals():
            signal.raise_signal(signal.SIGTERM)
            steps.append("block")
    finally:
        signal.signal(signal.SIGTERM, before)
    assert steps == ["block", "signal"]

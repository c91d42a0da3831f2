"""Tests what Windows does in a way of its own. `make check-windows` runs these under Wine."""

import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from ai import processes
from saves.decks import built_in_texts
from tui.terminal.driver import install_driver

ROOT = Path(__file__).parents[2]
CARDJUNGLE = sys.executable, "-m", "tui"
windows_only = pytest.mark.skipif(sys.platform != "win32", reason="is about Windows")
BUSY_WORKER = """
import asyncio, functools, os, time
from ai.processes import Worker

async def main():
    await (worker := Worker()).start()
    pid = await worker.run(os.getpid)
    asyncio.get_running_loop().call_later(0.5, lambda: print(pid, flush=True))
    await worker.run(functools.partial(time.sleep, 600))

asyncio.run(main())
"""


def test_piped_output_and_errors_are_utf_8_whatever_the_code_page(home):
    (home / "decks").mkdir(parents=True)
    text = built_in_texts("jungle-brawl")[0].replace('"Classic"', '"Łódź"')
    (home / "decks" / "mine.toml").write_text(text, "utf-8")
    (home / "decks" / "bad.toml").write_text('game = "Łódź"', "utf-8")
    env = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*CARDJUNGLE, "decks", "list"], cwd=ROOT, env=env, capture_output=True)
    assert "Łódź" in done.stdout.decode()
    assert "Łódź" in done.stderr.decode()


@windows_only
@pytest.mark.parametrize("line", ["--help", "decks list", "decks export brawl Bongo"])
def test_a_command_stops_in_silence_when_its_reader_has_gone(line):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        command = [*CARDJUNGLE, *line.split()]
        done = subprocess.run(command, cwd=ROOT, stdout=pipe, stderr=subprocess.PIPE, timeout=60)
    assert (done.returncode, done.stderr) == (141, b"")


@windows_only
def test_nul_is_not_taken_for_a_terminal(home):
    null = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
    done = subprocess.run([*CARDJUNGLE, "play", "jungle-brawl"], cwd=ROOT, timeout=60, **null)
    assert (done.returncode, home.exists()) == (1, False)


@windows_only
def test_more_workers_run_at_once_than_windows_can_wait_for_in_one_call(monkeypatch):
    monkeypatch.setattr(processes, "_MOST_WORKERS", 256)
    before = len(psutil.Process().children())
    results = processes.in_order(abs, 1000, jobs=65)
    assert next(results) == 0
    assert len(psutil.Process().children()) == before + 65
    assert list(results) == list(range(1, 1000))


@windows_only
def test_a_worker_in_the_middle_of_a_job_ends_when_its_parent_is_killed():
    command = [sys.executable, "-c", BUSY_WORKER]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    left = psutil.wait_procs([worker], 60)[1]
    for process in left:
        process.kill()
    assert left == []


@windows_only
def test_the_console_is_asked_for_the_same_kitty_features_as_any_terminal(monkeypatch):
    from textual.drivers import win32
    from textual.drivers.windows_driver import WindowsDriver

    monkeypatch.setattr(win32, "XTermParser", win32.XTermParser)  # This puts it back afterwards.
    app, sent = SimpleNamespace(driver_class=WindowsDriver), []
    install_driver(app)
    driver = object.__new__(app.driver_class)
    driver._writer_thread = SimpleNamespace(write=sent.append)
    driver.write("\x1b[>1u")
    assert sent == ["\x1b[>5u"]

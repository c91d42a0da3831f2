"""Runs tests with Windows's Python under Wine, and then plays, kills and resumes a game there.

python -m tests.tools.check_windows FOLDER [TEST... | game]
"""

import os
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from saves.store import Store
from tests.tools.benchmarks.terminal import ENTER, Terminal
from tests.tools.wine import ROOT, Wine, windows_path
from tests.tui.helpers import store_instant_settings

TESTS = [
    "tests/engine",
    "tests/saves",
    "tests/play",
    "tests/ai/test_processes.py",
    "tests/tui/test_commands.py",
    "tests/tui/test_play_command.py",
    "tests/tui/test_windows.py",
    "tests/tui/test_worker.py",
]
PLAY = "play", "jungle-brawl", "--players", "2", "--wins", "1", "--level", "hard", "--seed", "1"
PATIENCE_SECONDS = 300


def run_tests(wine: Wine, tests: list[str]) -> int:
    """Run pytest, print its output and return its exit status."""
    command = [*wine.python, "-m", "pytest", "-q", "-rfEs", "-p", "no:cacheprovider", *tests]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=ROOT, env=wine.environment, **pipes) as tester:
        while output := tester.stdout.read1():
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return tester.returncode


def play_kill_and_resume(wine: Wine, home: Path) -> None:
    """Play against a bot that searches, kill the program, and resume the game to its end."""
    os.environ["CARDJUNGLE_HOME"] = str(home)
    store_instant_settings()
    store, env = Store(), wine.environment | {"CARDJUNGLE_HOME": windows_path(home)}
    with Terminal(*PLAY, python=wine.python, env=env) as terminal:
        play_until(terminal, lambda: (latest := store.latest()) and latest.summary.moves >= 6)
        terminal.process.kill()
    killed = store.read(store.latest().path)
    with Terminal("resume", python=wine.python, env=env) as terminal:
        play_until(terminal, store.finished)
    (finished,) = (store.read(listing.path) for listing in store.finished())
    before, after = killed.match.log, finished.match.log
    assert (finished.id, after[: len(before)]) == (killed.id, before), "another game was resumed"
    assert not finished.stand_ins, "the worker did not search"
    print(f"A game was killed after {len(before)} moves, and resumed to its end at {len(after)}.")


def play_until(terminal: Terminal, is_done) -> None:
    """Press keys that play cards. Wine's console garbles the screen, so only the saves are read."""
    keys, end = cycle(["1", "2", "3", " ", ENTER]), time.monotonic() + PATIENCE_SECONDS
    while not is_done():
        if terminal.process.poll() is not None or time.monotonic() > end:
            sys.exit(f"The game did not go on. Its last output was {terminal.output[-2000:]!r}")
        terminal.idle(0.3)
        if b"\x1b[?1049h" in terminal.output:  # The app has taken the console over.
            terminal.send(next(keys))


def main(folder: str, *only: str) -> int:
    wine = Wine(Path(folder))
    wine.set_up()
    status = 0 if only == ("game",) else run_tests(wine, list(only) or TESTS)
    if only in ((), ("game",)):
        with tempfile.TemporaryDirectory() as home:
            play_kill_and_resume(wine, Path(home))
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

"""Tests the real program when it is stopped or suspended, or its terminal stops reading."""

import os
import select
import shlex
import signal
import sys
from contextlib import contextmanager

import psutil
import pytest

from saves.store import Store
from tests.tui.helpers import store_instant_settings

termios = pytest.importorskip("termios", reason="needs a pseudo-terminal")

from tests.tools.benchmarks.terminal import CTRL_C, ENTER, Terminal, survivors  # noqa: E402

CTRL_S, CTRL_Z = "\x13", "\x1a"
PLAY = ("play", "jungle-brawl", "--players", "2", "--seed", "1")
BRAWL = ("play", "brawl", "--seed", "1")
TABLE, PAUSED = "cover your life", "Paused. Press Enter"
BASH = "import os; os.execvp('bash', ['bash', '--norc', '--noprofile', '-b', '-i'])"
# The real app, which also makes a file when Brawl pauses, for when its screen cannot be read.
WITNESSED = """
import os, pathlib, sys
from tui.cli import main
from tui.games.brawl.real_time.timer_loop import TimerLoop

pause = TimerLoop.pause
TimerLoop.pause = lambda self: (pause(self), pathlib.Path(os.environ["WITNESS"]).touch())
sys.exit(main(sys.argv[1:]))
"""
# The real app, on which SIGUSR1 acts as an hour's sleep does: only the wall clock moves on.
SLEEPY = """
import signal, sys, time
from tui.cli import main

wall, naps = time.time, []
time.time = lambda: wall() + sum(naps)
signal.signal(signal.SIGUSR1, lambda *_: naps.append(3600))
sys.exit(main(sys.argv[1:]))
"""


@pytest.fixture(autouse=True)
def quick(home):
    store_instant_settings()


@contextmanager
def in_bash(*arguments, line="{}"):
    """Type the command at the prompt of a shell with job control."""
    with Terminal(program=("-c", BASH), env={"PS1": "$ ", "HISTFILE": ""}) as terminal:
        terminal.wait_for("$ ")
        terminal.modes_before = termios.tcgetattr(terminal.slave)
        terminal.send(line.format(shlex.join([sys.executable, "-m", "tui", *arguments])) + ENTER)
        yield terminal


def app_in(terminal):
    return next(p for p in terminal.family() if p.cmdline()[1:3] == ["-m", "tui"])


def is_stopped(process):
    return process.status() == psutil.STATUS_STOPPED


def shell_says(terminal, word, after=""):
    """Type `after`, then wait until `word` appears in the output that follows."""
    start = len(terminal.output)
    terminal.send(after)
    terminal.wait_for(lambda _: word.encode() in terminal.output[start:])


def bring_back(terminal, sign=TABLE):
    shell_says(terminal, "cleared", after=r"printf '\033[2J%sed\n' clear" + ENTER)
    terminal.send("fg" + ENTER)
    # A frame that SIGSTOP cut short is finished before the app takes the keyboard again.
    terminal.wait_for(lambda _: not termios.tcgetattr(terminal.slave)[3] & termios.ISIG)
    terminal.wait_for(sign)


def quit_to_the_prompt(terminal):
    app = app_in(terminal)
    terminal.send(CTRL_C)
    terminal.wait_for(lambda _: not survivors([app], 0) and terminal.is_restored())
    shell_says(terminal, "status 0", after="echo status $?" + ENTER)


def is_free(listing):
    release = Store().lock_game(listing.summary.id)
    return release is not None and release() is None


def stop_reading(terminal):
    """Make the app redraw, without reading its output, until the terminal's buffer is full."""
    while select.select([], [terminal.slave], [], 0.05)[1]:
        terminal.send("\x0c")
        select.select([], [], [], 0.02)
    terminal.send("\x0c" * 50)


def fill_up(terminal):
    """Fill the terminal's buffer from outside, while the app has nothing waiting to be written."""
    terminal.idle(0.3)
    with open(os.ttyname(terminal.slave), "wb", buffering=0, opener=without_waiting) as slave:
        while select.select([], [slave], [], 0.1)[1]:
            while slave.write(b"\0" * 16):
                pass


def without_waiting(path, _):
    return os.open(path, os.O_WRONLY | os.O_NONBLOCK | os.O_NOCTTY)


@pytest.mark.parametrize("line", ["{}", 'sh -c "{}; exit"'], ids=["alone", "under make"])
def test_suspending_gives_the_terminal_back_and_fg_takes_it_at_its_new_size(line):
    with in_bash(*PLAY, line=line) as terminal:
        terminal.wait_for(TABLE)
        shell_says(terminal, "Stopped", after=CTRL_Z)
        terminal.wait_for(lambda _: is_stopped(app_in(terminal)) and terminal.is_restored())
        terminal.resize(70, 20)
        bring_back(terminal, lambda text: "70x20" in text and TABLE not in text)
        terminal.resize(80, 24)
        terminal.wait_for(TABLE)
        terminal.send("1")
        terminal.wait_for("u undo")
        quit_to_the_prompt(terminal)


def test_suspending_with_no_shell_to_return_to_does_not_freeze_the_game():
    with Terminal(*PLAY) as terminal:
        terminal.wait_for(TABLE)
        terminal.send(CTRL_Z)
        terminal.wait_for(lambda _: terminal.output.count(b"\x1b[?2004h") == 2)
        terminal.send(CTRL_S + "1")  # Nor does Ctrl+S stop the output.
        terminal.wait_for("u undo")


@pytest.mark.parametrize("stop", [signal.SIGSTOP, signal.SIGTSTP])
def test_brawl_stopped_from_outside_comes_back_paused_through_bg_and_fg(stop):
    with in_bash(*BRAWL) as terminal:
        terminal.wait_for("get ready")
        app = app_in(terminal)
        os.killpg(app.pid, stop)
        shell_says(terminal, "Stopped")
        terminal.send("bg" + ENTER)
        terminal.wait_for(lambda _: not is_stopped(app) and terminal.is_restored())
        bring_back(terminal, PAUSED)
        app.send_signal(stop)
        shell_says(terminal, "Stopped")
        bring_back(terminal, PAUSED)
        quit_to_the_prompt(terminal)


@pytest.mark.parametrize("stop", [signal.SIGSTOP, signal.SIGTSTP])
def test_ctrl_c_straight_after_a_stop_with_no_shell_restores_the_terminal(stop):
    with Terminal(*PLAY) as terminal:
        terminal.wait_for(TABLE)
        app = app_in(terminal)
        app.send_signal(stop)
        terminal.wait_for(lambda _: is_stopped(app))
        app.resume()
        terminal.send(CTRL_C)
        assert terminal.wait_for_exit() in (0, 128 + signal.SIGINT)
        assert terminal.is_restored()


@pytest.mark.parametrize(
    ("stop", "first"), [(signal.SIGTSTP, ""), (signal.SIGSTOP, ""), (signal.SIGTSTP, "bg; ")]
)
def test_killing_a_stopped_or_background_job_in_mid_search_ends_it_in_good_order(stop, first):
    with in_bash(*PLAY, "--level", "mcts:1000000") as terminal:
        terminal.wait_for(TABLE)
        terminal.send("1")
        terminal.wait_for(lambda text: TABLE not in text)  # Or the shell would read the key.
        terminal.wait_for(lambda _: len(terminal.family()) == 3 and Store().latest())
        family = terminal.family()[1:]
        os.killpg(family[0].pid, stop)
        shell_says(terminal, "Stopped")
        terminal.send(f"{first}kill %1{ENTER}")
        terminal.wait_for(lambda _: not survivors(family, 0) and terminal.is_restored())
        terminal.wait_for(lambda _: b"Exit 143" in terminal.output)
    assert is_free(Store().latest())


def test_a_game_started_in_the_background_waits_for_fg():
    with in_bash(*PLAY, line="{} &") as terminal:
        shell_says(terminal, "Stopped")
        assert b"\x1b[?1049h" not in terminal.output
        bring_back(terminal)


@pytest.mark.parametrize(
    ("block", "ending"),
    [
        (stop_reading, "SIGTERM"),
        (stop_reading, "SIGHUP"),
        (stop_reading, CTRL_C),
        (fill_up, CTRL_C),
    ],
)
def test_a_terminal_that_reads_nothing_does_not_keep_the_game_from_ending(block, ending):
    with Terminal(*PLAY, size=(200, 50)) as terminal:
        terminal.wait_for(TABLE)
        terminal.send("1")
        terminal.wait_for(lambda text: "u undo" in text and "h hint" in text)
        block(terminal)
        if ending == CTRL_C:
            terminal.send(ending)
        else:
            terminal.process.send_signal(getattr(signal, ending))
        status = terminal.process.wait(60)
        assert status == (0 if ending == CTRL_C else 128 + getattr(signal, ending))
        terminal.wait_for(lambda _: terminal.is_restored())
    assert Store().latest().summary.moves >= 2
    assert is_free(Store().latest())


def test_brawl_pauses_while_the_terminal_takes_nothing_and_shows_it_afterwards(tmp_path):
    paused = tmp_path / "paused"
    with Terminal(*BRAWL, program=("-c", WITNESSED), env={"WITNESS": str(paused)}) as terminal:
        terminal.wait_for("get ready")
        termios.tcflow(terminal.slave, termios.TCOOFF)
        terminal.wait_for(lambda _: paused.exists())
        termios.tcflow(terminal.slave, termios.TCOON)
        terminal.wait_for(PAUSED)
        terminal.send(ENTER)
        terminal.wait_for("get ready")


def test_brawl_wakes_from_a_laptops_sleep_paused():
    with Terminal(*BRAWL, program=("-c", SLEEPY)) as terminal:
        terminal.wait_for("0:01")
        terminal.process.send_signal(signal.SIGUSR1)
        terminal.wait_for(PAUSED)

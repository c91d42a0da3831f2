"""Tests the real program in a pseudo-terminal, with signals, locales, colours and sizes."""

import re
import signal
import subprocess
import sys

import pytest
from rich.console import Console

from saves.store import Store
from tests.tui.helpers import store_instant_settings
from tui.terminal.capabilities import correct_colour_variables

pytest.importorskip("termios", reason="needs a pseudo-terminal")

from tests.tools.benchmarks.terminal import CTRL_C, ROOT, Terminal, survivors

PLAY = ("play", "jungle-brawl", "--players", "2", "--seed", "1")
CRASHING = """
import sys
from tui.cli import main
from tui.screens.game import GameScreen

GameScreen.action_rules = lambda self: 1 / 0
sys.exit(main(sys.argv[1:]))
"""
SIZELESS = """
import sys, termios
from tui.cli import main

termios.tcsetwinsize(0, (0, 0))
sys.exit(main(sys.argv[1:]))
"""


@pytest.fixture(autouse=True)
def quick(home):
    store_instant_settings(drawing="auto")


def make_a_move(terminal):
    terminal.wait_for("cover your life")
    terminal.send("1")
    terminal.wait_for(lambda text: "u undo" in text and "h hint" in text)


def moves_saved():
    return Store().latest().summary.moves


@pytest.mark.parametrize("ending", [CTRL_C, "SIGINT", "SIGTERM", "SIGQUIT", "SIGHUP"])
def test_every_way_out_saves_restores_the_terminal_and_ends_the_worker(ending):
    with Terminal(*PLAY, "--level", "mcts:5") as terminal:
        make_a_move(terminal)
        family = terminal.family()
        if ending == CTRL_C:
            terminal.send(ending)
        else:
            terminal.process.send_signal(getattr(signal, ending))
        assert terminal.wait_for_exit() == (
            0 if ending == CTRL_C else 128 + getattr(signal, ending)
        )
        assert terminal.is_restored()
        assert b"Traceback" not in terminal.output
        assert len(family) == 2
        assert not survivors(family, 60)
    assert moves_saved() >= 2


@pytest.mark.parametrize("end", [Terminal.hang_up, lambda terminal: terminal.process.kill()])
def test_a_closed_terminal_or_a_kill_in_mid_search_leaves_a_game_and_no_process(end):
    with Terminal(*PLAY, "--level", "mcts:1000000") as terminal:
        terminal.wait_for("cover your life")
        terminal.send("1")
        terminal.wait_for(lambda _: len(terminal.family()) == 2 and Store().latest())
        family = terminal.family()
        end(terminal)
        assert not survivors(family, 60)
    with Terminal("resume") as terminal:
        terminal.wait_for("Monkey")


def test_an_unexpected_error_saves_restores_and_says_where_the_report_is(home):
    with Terminal(*PLAY, program=("-c", CRASHING)) as terminal:
        make_a_move(terminal)
        terminal.send("?")
        assert terminal.wait_for_exit() == 1
        assert terminal.is_restored()
    (report,) = (home / "reports").iterdir()
    assert f"Your game is saved. The report is in {report}".encode() in terminal.output
    assert b"Traceback" not in terminal.output
    assert "ZeroDivisionError" in report.read_text()
    assert moves_saved() >= 2


@pytest.mark.parametrize("locale", [{"LC_ALL": "C"}, {"LC_ALL": "", "LC_CTYPE": "", "LANG": "C"}])
def test_a_locale_that_is_not_utf8_gets_ascii_and_its_keys_do_no_harm(locale):
    with Terminal(*PLAY, env=locale) as terminal:
        terminal.wait_for("cover your life")
        terminal.send(b"\xe9\xff")
        terminal.idle(0.2)
        make_a_move(terminal)
        terminal.send("?")
        terminal.wait_for("Your turn")
    assert terminal.output.isascii()


@pytest.mark.parametrize(
    ("env", "used", "unused"),
    [
        ({"NO_COLOR": "1"}, rb"\[1[;m]", rb"[\[;]([34][0-8]|9[0-7]|10[0-7])(;[\d;]+)?m"),
        ({"COLORTERM": "", "TERM": "xterm"}, rb"[\[;]9[0-7][;m]", rb"[34]8;[25];[\d;]+m"),
        ({"COLORTERM": ""}, rb"38;5;", rb"[34]8;2;[\d;]+m"),
        ({"TERM": "screen", "STY": "1.pts-0.host"}, rb"38;5;", rb"[34]8;2;[\d;]+m"),
    ],
    ids=["none", "16", "256", "screen"],
)
def test_only_the_colours_that_the_terminal_has_are_used(env, used, unused):
    with Terminal(*PLAY, env=env) as terminal:
        make_a_move(terminal)
        terminal.send("s")
        terminal.wait_for("Save this position")
    assert re.search(used, terminal.output)
    assert not re.search(unused, terminal.output)


@pytest.mark.parametrize(
    ("variables", "system"),
    [
        ("TERM=screen.xterm-256color STY=1.host", "256"),
        ("TERM=xterm-256color STY=1.host", "256"),
        ("TERM=screen STY=1.host TMUX=/socket COLORTERM=24bit", "256"),
        ("TERM=screen-256color", "256"),
        ("TERM=screen STY=1.host COLORTERM=", "standard"),
        ("TERM=screen TMUX=/socket", "truecolor"),
        ("TERM=xterm-256color", "truecolor"),
    ],
)
def test_colorterm_is_believed_except_in_gnu_screen(monkeypatch, variables, system):
    for variable in variables.split():
        monkeypatch.setenv(*variable.split("="))
    correct_colour_variables()
    assert Console(force_terminal=True).color_system == system


def test_a_kitty_terminal_takes_a_russian_layout_and_a_chinese_name():
    with Terminal(*PLAY) as terminal:
        terminal.wait_for("cover your life")
        (flags,) = map(int, re.findall(rb"\x1b\[>(\d+)u", terminal.output))
        all_keys_as_codes, with_places = flags & 8, flags & 4

        def send_text(text, key=0):
            codes = ":".join(str(ord(character)) for character in text)
            terminal.send(f"\x1b[{key};;{codes}u" if all_keys_as_codes else text)

        send_text("ы", ord("ы"))
        terminal.wait_for("Save this position")
        send_text("我的第一个存档")
        terminal.send("\x1b[13u" if all_keys_as_codes else "\r")
        terminal.wait_for("Saved as: 我的第一个存档")
        terminal.send(f"\x1b[{ord('с')}{'::99' if with_places else ''};5u")
        assert terminal.wait_for_exit() == 0


def test_a_small_window_pauses_the_game_until_the_room_is_back():
    with Terminal(*PLAY, size=(60, 20)) as terminal:
        terminal.wait_for("needs 80x24")
        terminal.send("2")
        terminal.resize(1, 1)
        terminal.idle(0.2)
        terminal.resize(80, 24)
        make_a_move(terminal)


@pytest.mark.parametrize(("columns", "lines"), [("70", "20"), ("500", "200")])
def test_the_real_size_of_the_window_wins_over_exported_variables(columns, lines):
    with Terminal(*PLAY, size=(130, 45), env={"COLUMNS": columns, "LINES": lines}) as terminal:
        terminal.wait_for(lambda text: "Esc menu" in text.splitlines()[44])
        terminal.resize(60, 21)
        terminal.wait_for("60x21")


def test_a_terminal_that_reports_no_size_is_taken_for_80x24():
    with Terminal(*PLAY, size=(100, 30), program=("-c", SIZELESS)) as terminal:
        terminal.wait_for(lambda text: "Esc menu" in text.splitlines()[23])
        assert not any(line[80:].strip() for line in terminal.text.splitlines())


@pytest.mark.parametrize("arguments", [(), PLAY])
def test_no_terminal_at_all_is_one_line_on_stderr(arguments):
    command = [sys.executable, "-m", "tui", *arguments]
    done = subprocess.run(command, cwd=ROOT, input="", capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert re.fullmatch("cardjungle: playing needs a terminal.*\n", done.stderr)
    assert Store().latest() is None

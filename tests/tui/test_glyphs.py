"""Tests how the app chooses between Unicode and ASCII for the terminal that it runs in."""

import unicodedata

import pyte
import pytest
from textual.events import CursorPosition

from saves.settings import SettingsFile
from saves.store import Store
from tests.tui.helpers import store_instant_settings
from tui.terminal.glyphs import Glyphs, TerminalGlyphs

pytest.importorskip("termios", reason="needs a pseudo-terminal")

from tests.tools.benchmarks.terminal import Terminal

PLAY = ("play", "jungle-brawl", "--players", "2", "--seed", "1")
F2 = "\x1bOQ"


class WideScreen(pyte.Screen):
    """An emulated terminal screen that gives two cells to each character of ambiguous width."""

    def draw(self, data):
        widths = map(unicodedata.east_asian_width, data)
        super().draw("".join(c + " " * (w == "A") for c, w in zip(data, widths, strict=True)))


@pytest.mark.parametrize(
    ("variable", "value", "glyphs"),
    [
        ("TERM", "xterm-kitty", Glyphs.UNICODE),
        ("TERM", "vte-256color", Glyphs.UNICODE),
        ("TERM", "linux", Glyphs.CONSOLE),
        ("TERM", "screen.linux", Glyphs.CONSOLE),
        ("TERM", "vt100", Glyphs.ASCII),
        ("TERM", "vt220", Glyphs.ASCII),
        ("TERM", "ansi", Glyphs.ASCII),
        ("LC_ALL", "de_DE.ISO-8859-1", Glyphs.ASCII),
        ("LC_ALL", "ja_JP.eucJP", Glyphs.ASCII),
        ("LC_ALL", "ja_JP.UTF-8", Glyphs.WIDE),
        ("LC_ALL", "kok_IN.utf8", Glyphs.UNICODE),
        ("VTE_CJK_WIDTH", "wide", Glyphs.WIDE),
        ("RUNEWIDTH_EASTASIAN", "1", Glyphs.WIDE),
        ("RUNEWIDTH_EASTASIAN", "0", Glyphs.UNICODE),
    ],
)
def test_environment_variables_choose_the_glyphs(variable, value, glyphs, monkeypatch):
    monkeypatch.setenv(variable, value)
    assert TerminalGlyphs().for_setting("auto") is glyphs


@pytest.mark.parametrize(
    ("x", "y", "glyphs"),
    [(3, 1, Glyphs.UNICODE), (4, 1, Glyphs.WIDE), (9, 1, Glyphs.ASCII), (1, 0, Glyphs.UNICODE)],
    ids=["narrow", "wide symbols only", "not UTF-8", "Shift+F3"],
)
def test_the_cursor_position_that_the_terminal_reports_chooses_the_glyphs(x, y, glyphs):
    terminal = TerminalGlyphs()
    assert terminal.record_answer(CursorPosition(x, y)) == (glyphs is not Glyphs.UNICODE)
    assert terminal.for_setting("auto") is glyphs


@pytest.mark.parametrize(("term", "other"), [("xterm", "ascii"), ("linux", "unicode")])
def test_switching_the_drawing_twice_comes_back_to_automatic(term, other, monkeypatch):
    monkeypatch.setenv("TERM", term)
    terminal = TerminalGlyphs()
    assert (terminal.toggled_setting("auto"), terminal.toggled_setting(other)) == (other, "auto")


def test_a_terminal_with_wide_glyphs_gets_ascii_frames_and_keeps_names_and_keys_typed_ahead():
    store_instant_settings(drawing="auto", name="森林")
    with Terminal(*PLAY, screen=WideScreen) as terminal:
        terminal.answer_queries()
        terminal.send("?")
        terminal.wait_for("Your turn")
        terminal.send("\x1b")
        terminal.wait_for(lambda text: "cover your life" in text and "森林" in text)
        terminal.wait_for(lambda text: text.replace("森林", "").isascii())


def test_the_terminals_answer_outweighs_an_east_asian_locale():
    with Terminal(*PLAY, env={"LC_ALL": "", "LC_CTYPE": "", "LANG": "ja_JP.UTF-8"}) as terminal:
        terminal.answer_queries()
        terminal.wait_for("♥")


def test_a_console_gets_ascii_frames_and_keeps_its_letters():
    store_instant_settings(drawing="auto", name="Лена")
    with Terminal(*PLAY, env={"TERM": "linux", "COLORTERM": ""}) as terminal:
        terminal.wait_for(lambda text: "cover your life" in text and "Лена" in text)
    assert all(c.isascii() or c in "Лена" for c in terminal.output.decode(errors="ignore"))


def test_a_garbled_home_screen_names_the_key_that_mends_it_and_the_choice_is_kept():
    with Terminal(screen=WideScreen) as terminal:
        terminal.wait_for("F2 if this looks garbled")
        terminal.send(F2)
        terminal.wait_for(lambda text: text.isascii() and "F2 switches back" in text)
        assert SettingsFile(Store()).current.drawing == "ascii"
        terminal.send(F2)
        terminal.wait_for("Drawing in Unicode")
        assert SettingsFile(Store()).current.drawing == "auto"

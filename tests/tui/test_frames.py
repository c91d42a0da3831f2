"""What reaches the terminal: the cells that changed, and the place of its cursor."""

import os
import re

import pyte
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.color import ColorSystem

from tests.tui.helpers import choose, running, table, text_of, until
from tui.drawing.canvas import Canvas
from tui.drawing.palette import THEMES
from tui.terminal import key_parser
from tui.terminal.colour_codes import colour_codes
from tui.terminal.frames import Frame, Row, codes_between

CODES = colour_codes(THEMES["jungle"], ColorSystem.TRUECOLOR, ())
WRITINGS = st.lists(
    st.tuples(
        st.integers(0, 11),
        st.integers(0, 1),
        st.sampled_from(["a", "  ", "b c", "▀▀▀"]),
        st.sampled_from(["", "red", "bold", "blue underline on panel", "reverse", "on red"]),
    ),
    max_size=6,
)


def frame_of(writings, width=12):
    canvas = Canvas(width, 2)
    for writing in writings:
        canvas.text(*writing)
    return Frame([CODES.of_canvas_row(*row) for row in canvas.rows()])


def seen_after(codes, width=12, height=2):
    """Return what a terminal shows. The colour of a plain space's text cannot be seen."""
    screen = pyte.Screen(width, height)
    pyte.Stream(screen).feed(codes)
    cells = [screen.buffer[y][x] for y in range(height) for x in range(width)]
    return [c._replace(fg="") if c.data == " " and not any(c[3:]) else c for c in cells]


@settings(max_examples=60)
@given(WRITINGS, WRITINGS)
def test_sending_the_changes_shows_the_same_as_sending_everything(before, after):
    old, new = frame_of(before), frame_of(after)
    changes = codes_between(None, old) + codes_between(old, new)
    assert seen_after(changes) == seen_after(codes_between(None, new))


def test_only_the_cells_that_differ_are_sent_unless_a_row_has_wide_characters():
    new = frame_of([(2, 0, "a"), (4, 0, "b"), (20, 0, "c"), (9, 1, "森")], 30)
    sent = re.sub(r"\x1b\[[\d;]*m", "", codes_between(frame_of([], 30), new))
    assert sent == "\x1b[1;3Ha b\x1b[1;21Hc\x1b[2;1H" + " " * 9 + "森" + " " * 19
    assert codes_between(new, new) == ""


def test_a_wide_character_that_a_widget_half_covers_is_erased():
    row = Row.blank(6)
    row.paste(0, frame_of([(0, 0, "森森森")]).rows[0], 0, 6)
    row.paste(1, frame_of([(0, 0, "ab")]).rows[0], 0, 2)
    assert row.texts == [" ", "a", "b", " ", "森", ""]


@pytest.mark.anyio
@pytest.mark.parametrize("drawing", ["unicode", "ascii"])
async def test_a_frame_shows_what_textual_would_have_rendered(drawing):
    async with running(table("jungle-brawl"), drawing=drawing) as pilot:
        app = pilot.app
        for key in ("escape", "down", "escape", "s", "x"):
            await pilot.press(key)
            await until(pilot, lambda: app.screen._frame_due_since is None)
            strips = app.screen._compositor.render_update(True, app._background_screens)
            theirs = strips.render_segments(app.console).replace("\n", "")
            ours = codes_between(None, app._frame_shown)
            assert seen_after(ours, 80, 24) == seen_after(theirs, 80, 24), key


def row_under_the_cursor(app):
    x, y = app.cursor_position
    return text_of(app).splitlines()[y][x:]


@pytest.mark.anyio
async def test_j_and_k_move_in_a_menu_and_the_cursor_rests_on_the_chosen_row():
    async with running() as pilot:
        for key, label in (("j", "Expedition"), ("j", "Daily deal"), ("k", "Expedition")):
            await pilot.press(key)
            await until(pilot, lambda: pilot.app.screen._frame_due_since is None)
            assert row_under_the_cursor(pilot.app).startswith(f"► {label}")


@pytest.mark.anyio
async def test_the_cursor_follows_a_dialog_and_j_and_k_are_typed_into_a_field():
    async with running(table("jungle-brawl")) as pilot:
        await pilot.press("escape")
        await until(pilot, lambda: row_under_the_cursor(pilot.app).startswith("► Back to the"))
        await choose(pilot, "Save under a name")
        await pilot.press("j", "k")
        assert " jk " in text_of(pilot.app)


@pytest.mark.parametrize(("more", "keys"), [(b"", ["escape"]), (b"[A", [])])
def test_on_a_local_terminal_escape_acts_at_once_unless_more_is_coming(more, keys, monkeypatch):
    reading, writing = os.pipe()
    os.write(writing, more)
    monkeypatch.setattr(key_parser, "_INPUT", reading)
    monkeypatch.setattr("textual.constants.ESCAPE_DELAY", 1000)
    parser = key_parser.LocalKeyParser()
    assert [stroke.key for stroke in (*parser.feed("\x1b"), *parser.tick())] == keys
    os.close(reading)
    os.close(writing)


def test_over_ssh_escape_waits_as_long_as_ever(monkeypatch):
    monkeypatch.setenv("SSH_CONNECTION", "from somewhere")
    assert not key_parser.sends_whole_keys()

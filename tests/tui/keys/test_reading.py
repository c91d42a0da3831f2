"""Tests how the terminal's bytes become the key names that bindings use."""

import pytest
from textual import constants

from tests.tui.brawl.helpers import match_of
from tui.games.brawl.input.lane_keys import PRESETS, LaneKeys, LaneSide
from tui.terminal.key_parser import KeyParser
from tui.terminal.layouts import LayoutTracker


@pytest.fixture(autouse=True)
def no_locale(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


def presses(*reads):
    parser, layout = KeyParser(), LayoutTracker()
    strokes = [stroke for read in reads for stroke in parser.feed(read)] + list(parser.tick())
    return [layout.read(stroke.key, stroke.character) for stroke in strokes]


def names(*reads):
    return " ".join(press.name for press in presses(*reads))


@pytest.mark.parametrize("key", [*" \r\t\x7f\x031-?bfgGп[O"])
def test_escape_loses_no_key_that_follows_it(key, monkeypatch):
    monkeypatch.setattr(constants, "ESCAPE_DELAY", 0)
    (alone,) = KeyParser().feed(key)
    for reads in (["\x1b" + key], ["\x1b", key]):
        parser = KeyParser()
        (stroke,) = [each for read in reads for each in parser.feed(read)] + list(parser.tick())
        assert (stroke.key, stroke.character) == (f"alt+{alone.key}", key)


def test_escape_sequences_are_still_keys(monkeypatch):
    assert names("\x1b\x1b[A\x1bOB\x1b[Z\x1b[1;5D\x1b[27u ") == (
        "escape up down shift+tab ctrl+left escape space"
    )
    monkeypatch.setenv("TERM", "linux")
    assert names("\x1b\t") == "shift+tab"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("пРыг,?1", "g h s u question_mark question_mark 1"),
        (",.", "question_mark full_stop"),
        ("пбю.g,.", "g comma full_stop slash g comma full_stop"),
        ("іїє", "s right_square_bracket apostrophe"),
        ("γΗς;?", "g h w q question_mark"),
        ("עי'/", "g h w q"),
        ("لا؟۳", "g h question_mark 3"),
        ("љсг", "q s g"),
        ("GH;/é&", "g h semicolon slash é ampersand"),
        ("？！１", "question_mark exclamation_mark 1"),
    ],
    ids=[
        "Russian",
        "first",
        "switched",
        "Ukrainian",
        "Greek",
        "Hebrew",
        "Persian",
        "Serbian",
        "Latin",
        "wide",
    ],
)
def test_a_key_is_named_by_its_place_and_still_types_what_it_typed(typed, meant):
    assert names(typed) == meant
    assert "".join(press.typed for press in presses(typed)) == typed


def test_the_locale_tells_layouts_of_one_alphabet_apart(monkeypatch):
    assert names("жг") == "semicolon u"
    monkeypatch.setenv("LC_ALL", "bg_BG.UTF-8")
    assert names("жгaж") == "g h a g"


@pytest.mark.parametrize(
    "sent",
    ["\x03", "\x1b[99;5u", "\x1b[99;69u", "\x1b[1089;5u", "\x1b[2350::99;5u", "\x1b[99::105;5u"],
    ids=["plain", "kitty", "Caps Lock", "Russian, no place", "Hindi", "Dvorak"],
)
def test_ctrl_c_is_ctrl_c(sent):
    assert names(sent) == "ctrl+c"


@pytest.mark.parametrize(
    ("keys", "typed"),
    [*((keys, "пн") for keys in PRESETS.values()), (LaneKeys("ывапролдцукенгшщ"), "ПН")],
)
def test_lanes_keep_their_places_under_another_alphabet(keys, typed):
    rules = match_of().view(0).rules
    sides = [keys.lane_side_pressed(press, rules) for press in presses(typed)]
    assert sides == [LaneSide(rules.lanes // 2 - 1, False), LaneSide(rules.lanes // 2, True)]

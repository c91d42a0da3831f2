"""A path means the same however it was typed, pasted or dropped."""

import sys
from pathlib import Path

import pytest

from saves import paths
from saves.paths import typed_path
from saves.store import Store

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="the shells and names of POSIX")
SPELLINGS = [
    "{home}/Ada's (new)  décks",
    "  {home}/Ada's (new)  décks \n",
    r"{home}/Ada\'s\ \(new\)\ \ décks ",
    r"'{home}/Ada'\''s (new)  décks' ",
    "'{home}/Ada's (new)  décks'",
    '"{home}/Ada\'s (new)  décks"',
    "~/Ada's (new)  décks",
    '"~/Ada\'s (new)  décks" ',
    "file://{home}/Ada's%20(new)%20%20d%C3%A9cks\r\n",
    "'file://localhost{home}/Ada%27s%20%28new%29%20%20d%C3%A9cks'",
]


@posix_only
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_path_whether_or_not_it_exists(
    spelling, tmp_path, monkeypatch
):
    monkeypatch.setenv("HOME", str(tmp_path))
    typed, meant = spelling.format(home=tmp_path), tmp_path / "Ada's (new)  décks"
    monkeypatch.setenv("CARDJUNGLE_HOME", typed)
    assert typed_path(typed) == Store().home == meant
    meant.mkdir()
    assert typed_path(typed) == meant


@posix_only
@pytest.mark.parametrize("name", [r"my\ deck", "my deck ", "'my deck'", "~nobody-at-all", "%20"])
def test_a_name_that_really_has_such_characters_is_taken_as_it_is(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for folder in (name, "my deck"):
        Path(folder).mkdir()
    assert typed_path(name) == Path(name)


@posix_only
def test_an_escaped_last_space_is_kept():
    assert typed_path(r"my\ deck\  ") == Path("my deck ")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"C:\new\(old)\ x.toml ", r"C:\new\(old)\ x.toml"),
        (r'"\\server\my decks\"', "\\\\server\\my decks\\"),
        ("file:///C:/my%20decks/a.toml", "C:/my decks/a.toml"),
        ("file://server/decks/a.toml", "//server/decks/a.toml"),
    ],
)
def test_on_windows_backslashes_separate_folders(typed, meant, monkeypatch):
    monkeypatch.setattr(paths, "_WINDOWS", True)
    assert typed_path(typed) == Path(meant)


@pytest.mark.parametrize("typed", [" ", "''", "'", "x" * 5000, "a\0b"])
def test_nonsense_stays_as_it_is_for_the_error_to_name(typed):
    assert typed_path(typed) == Path(typed)

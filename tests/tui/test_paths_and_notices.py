"""Paths are read alike wherever they are given, and a long one never hides a notice's cause."""

import errno
import re

import pytest
from textual.events import Paste

from saves import disk
from saves.decks import built_in_texts
from saves.settings import Settings
from saves.store import Store, export
from tests.saves.making import keep, new_record
from tests.tui.helpers import choose, running, table, text_of, until
from tui.cli import main
from tui.drawing.cells import elide, wrap
from tui.play.table_choices import last_choices

GAME = "jungle-brawl"


@pytest.fixture
def deck_file(tmp_path):
    path = tmp_path / "my  cafe\u0301.toml"
    path.write_text(built_in_texts(GAME)[0].replace("Classic", "Mine"), "utf-8")
    return path


@pytest.fixture
def deep_home(tmp_path, monkeypatch):
    home = tmp_path.joinpath(*["a rather long: name 森林"] * 25)
    monkeypatch.setenv("CARDJUNGLE_HOME", str(home))
    return home


def words_on(app):
    return " ".join(re.sub("[│▌▀]", " ", text_of(app)).split())


@pytest.mark.parametrize("room", [(78, 1), (78, 2), (58, 8), (34, 9)])
@pytest.mark.parametrize("folder", ["/x", "/my games", "/森林", "\\a: b"])
def test_an_elided_notice_keeps_its_opening_and_its_cause(room, folder):
    for depth in (*range(40), 300):
        notice = f"cannot write {folder * depth}/a.cjsave: no space left on device"
        short = elide(notice, *room)
        assert len(wrap(short, room[0])) <= room[1]
        assert short.startswith("cannot write ")
        assert short.endswith("/a.cjsave: no space left on device")
        assert short == notice or len(wrap(notice, room[0])) > room[1]


@pytest.mark.anyio
async def test_not_saving_gives_its_cause_at_80_columns(deep_home, monkeypatch):
    def full(*arguments, **keywords):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with running(table(GAME), size=(80, 24)) as pilot:
        with monkeypatch.context() as patch:
            patch.setattr(disk, "write", full)
            pilot.app.session.save()
            await until(pilot, lambda: "NOT SAVING" in text_of(pilot.app))
            assert "no space left on device." in text_of(pilot.app)
            for _ in range(3):
                pilot.app.warn("A long notice. " * 40)
            await until(pilot, lambda: "A long notice." in text_of(pilot.app))
            assert "no space left on device." in text_of(pilot.app)


@pytest.mark.anyio
async def test_a_pop_up_notice_that_just_fills_its_lines_is_shown_whole():
    async with running(size=(80, 24)) as pilot:
        pilot.app.warn(" ".join(["a" * 17, "b" * 18] * 3) + " END")
        await until(pilot, lambda: "a" * 17 in text_of(pilot.app))
        assert "END" in text_of(pilot.app)


@pytest.mark.anyio
async def test_the_list_the_dialog_and_a_passing_notice_give_their_cause(deep_home, monkeypatch):
    keep(Store(), new_record()).write_bytes(b"")
    async with running(size=(80, 24)) as pilot:
        app = pilot.app
        await choose(pilot, "Saved games")
        assert ".cjsave: the file is empty" in words_on(app)
        await pilot.press("escape")
        await choose(pilot, "Continue")
        assert ".cjsave: the file is empty. Its previous copy is good" in words_on(app)
        toasts = []
        monkeypatch.setattr(app, "notify", lambda text, **_: toasts.append(text))
        app.warn(app.store.latest().problem)
        assert toasts[0].endswith(".cjsave: the file is empty")
        assert len(wrap(toasts[0], 34)) <= 9


@pytest.mark.anyio
async def test_a_deck_file_dropped_on_the_prompt_opens(deck_file):
    async with running() as pilot:
        for row in ("New game", "Jungle Brawl", "Open a deck file"):
            await choose(pilot, row)
        pilot.app.post_message(Paste(f"'{deck_file}' "))
        await until(pilot, lambda: pilot.app.screen.query_one("Input").value)
        await pilot.press("enter")
        await until(pilot, lambda: "Mine" in text_of(pilot.app))


def test_every_command_reads_a_path_the_same_way(deck_file, tmp_path, capsys):
    save, games = tmp_path / "my game.cjsave", tmp_path / "my games"
    export(new_record(), save)
    arena = ["arena", GAME, "--bots", "easy,easy", "--games", "1", "--jobs", "1"]
    for argv in (
        ["decks", "check", deck_file.as_uri()],
        ["decks", "export", GAME, deck_file.as_uri()],
        ["replay", save.as_uri()],
        [*arena, "--deck", deck_file.as_uri(), "--save", games.as_uri()],
    ):
        assert main(argv) == 0
    assert len(list(games.iterdir())) == 1
    save.write_bytes(b"")
    assert main(["resume", save.as_uri()]) == 1
    assert f"{save}: the file is empty" in capsys.readouterr().err


def test_a_table_asks_once_for_the_bot_of_each_level():
    asked, record = [], new_record()
    choices = last_choices(record.match.game, Settings(), [])
    choices.levels = ["adaptive", "easy", "adaptive", "adaptive", "adaptive"]
    choices.with_random_decks(1).setup("abcdef", lambda level: asked.append(level) or record.bot(1))
    assert asked == ["adaptive", "easy"]

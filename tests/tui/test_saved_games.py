import errno
from dataclasses import replace

import pytest
from rich.cells import cell_len

from engine.catalog import GAMES
from engine.match import Match
from saves import disk
from saves.decks import built_in_decks
from saves.record import Record
from saves.store import Store
from tests.conformance.kits import jungle_brawl
from tests.tui.helpers import (
    choose,
    click_row,
    match_behind,
    my_turn,
    running,
    table,
    text_of,
    until,
)
from tui.catalog import ui_for
from tui.cli import main

pytestmark = pytest.mark.anyio
GAME = "jungle-brawl"
AWKWARD = ["[/", "[b]x", "../x", "CON", "a\x1b[31m\x07\nb", "x" * 500, "森林の王" * 9]


async def leave_a_game():
    async with running(table(GAME)) as pilot:
        await pilot.press("1")
        await my_turn(pilot)
    return Store().latest().path


async def test_a_named_save_is_listed_loaded_renamed_and_deleted():
    async with running(table(GAME)) as pilot:
        app = pilot.app
        await pilot.press("s", *"one", "enter", "1", "q")
        await choose(pilot, "Saved games")
        row = next(line for line in text_of(app).splitlines() if " one " in line)
        assert all(part in row for part in ("Jungle Brawl", "Normal", "life 10"))
        assert "Jungle Brawl v Monkey" in text_of(app)
        assert "Against Monkey." in text_of(app)
        await choose(pilot, "one · Jungle Brawl v Monkey", "r", *"two", "enter")
        await choose(pilot, "two · Jungle Brawl v Monkey")
        await choose(pilot, "Load")
        assert not app.session.match.log
        await pilot.press("q")
        await click_row(pilot, "Saved games")
        await choose(pilot, "two · Jungle Brawl v Monkey", "d", "escape", "d", "enter")
        assert len(Store().named()) == 1
        for label in ("two · Jungle Brawl v Monkey", "Delete", "Delete it"):
            await click_row(pilot, label)
        assert not Store().named()


async def test_a_damaged_game_is_named_left_alone_and_its_previous_copy_offered():
    path = await leave_a_game()
    damaged = path.read_bytes()[:-9]
    path.write_bytes(damaged)
    async with running() as pilot:
        await choose(pilot, "Saved games")
        assert "will not open" in text_of(pilot.app)
        await pilot.press("escape")
        await choose(pilot, "Continue")
        assert path.name in pilot.app.screen._paragraph.shown.text
        await choose(pilot, "Play on from that copy")
        assert pilot.app.session.match.game.name == GAME
    assert path.read_bytes() == damaged


async def test_play_goes_on_with_a_notice_while_the_disk_is_full(monkeypatch):
    path = await leave_a_game()
    kept = path.read_bytes()

    def full(*arguments, **keywords):
        raise OSError(errno.ENOSPC, "No space left on device")

    async with running() as pilot:
        with monkeypatch.context() as patch:
            patch.setattr(disk, "write", full)
            await pilot.press("enter")
            await my_turn(pilot)
            screen = pilot.app.screen
            screen.play(screen.seat_view.moves[0])
            await until(pilot, lambda: "NOT SAVING" in text_of(pilot.app))
            await my_turn(pilot)
            assert path.read_bytes() == kept
        await until(pilot, lambda: "NOT SAVING" not in text_of(pilot.app))
    assert len(Store().read(path).match.log) == len(match_behind(screen).log)


def is_tidy(app):
    lines = text_of(app).split("\n")
    return all(cell_len(line) == app.size.width and line.isprintable() for line in lines)


@pytest.mark.parametrize("name", AWKWARD, ids=range(len(AWKWARD)))
async def test_names_of_players_saves_and_cards_stay_text(name):
    setup = jungle_brawl.table(2)
    cards = [{**card, "name": f"{name}{n}"} for n, card in enumerate(setup.decks[0]["cards"])]
    players = (replace(setup.players[0], name=name), ui_for(GAME).tutorials[""].setup.players[1])
    setup = replace(setup, players=players, decks=({"name": name, "cards": cards},))
    record = Record.new(Match(ui_for(GAME).game, setup, 1))
    Store().snapshot(record, name)
    async with running(lambda app: app.open_game(record), name=name) as pilot:
        await pilot.press("1")
        await my_turn(pilot)
        assert name[:1] in text_of(pilot.app)
        for step in ("q", "Saved games", "down", "enter", "escape", "escape", "Settings"):
            assert is_tidy(pilot.app)
            await (pilot.press(step) if step.islower() else choose(pilot, step))
            await pilot.pause()
        assert is_tidy(pilot.app)
        assert name[:1] in text_of(pilot.app)


@pytest.mark.parametrize("game", GAMES)
async def test_a_deck_of_ones_own_is_chosen_at_the_table_and_outlives_its_file(
    game, tmp_path, capsys
):
    name = built_in_decks(game, "".join(ui_for(game).game.rule_sets[:1]))[0].name
    main(["decks", "export", game, name])
    file = tmp_path / "mine.toml"
    file.write_text(
        capsys.readouterr().out.replace(f'name = "{name}"', 'name = "[/ 森"', 1), "utf-8"
    )
    async with running() as pilot:
        app = pilot.app
        for row in ("New game", ui_for(game).game.title, "Open a deck file"):
            await choose(pilot, row)
        app.screen.query_one("Input").value = str(file)
        await pilot.press("enter")
        await until(pilot, lambda: "[/ 森" in text_of(app))
        await choose(pilot, "Start the game")
        while app.session is None:
            await pilot.press("enter")
    async with running() as pilot:
        for row in ("New game", ui_for(game).game.title):
            await choose(pilot, row)
        assert "[/ 森" in text_of(pilot.app)
    file.unlink()
    assert Store().read(Store().latest().path).match.setup.decks[0]["name"] == "[/ 森"

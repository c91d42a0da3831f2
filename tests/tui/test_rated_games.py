"""A game is rated or casual from the deal, and a rated one has no help until it is over."""

import json
import shutil
from pathlib import Path

import pytest

from saves.decks import built_in_texts
from saves.store import Store
from tests.saves.making import finish, keep, lost, new_record, play, tally
from tests.tui.helpers import choose, my_turn, running, table, text_of, until
from tui.cli import main
from tui.play.destinations import ToSavedGame
from tui.play.statistics import Statistics
from tui.screens.result import ResultDialog

pytestmark = pytest.mark.anyio
GAME = "jungle-brawl"


def labels(app):
    return [item.label for item in app.screen.menu.items]


async def to_the_set_up(pilot, title="Jungle Brawl"):
    for row in ("New game", title):
        await choose(pilot, row)


async def test_casual_is_the_default_and_the_choice_is_remembered():
    async with running() as pilot:
        await to_the_set_up(pilot)
        await choose(pilot, "Start the game")
        assert not pilot.app.session.record.is_rated
        await pilot.press("q")
        await to_the_set_up(pilot)
        await choose(pilot, "Game", "right")
        assert "is a loss" in text_of(pilot.app)
        await choose(pilot, "Start the game")
        assert pilot.app.session.record.is_rated
        await pilot.press("q")
        await to_the_set_up(pilot)
        assert "Rated" in text_of(pilot.app)


async def test_a_rated_game_has_no_hint_undo_named_save_or_change_of_level():
    async with running(table(GAME, is_rated=True)) as pilot:
        app, record = pilot.app, pilot.app.session.record
        await my_turn(pilot)
        screen = app.screen
        await pilot.press(*"hus")
        assert app.screen is screen
        assert ["rated game has no hints" in n.message for n in app._notifications] == [True] * 3
        await pilot.press("escape")
        assert not {"Hint", "Undo", "Save under a name"} & set(labels(app))
        await choose(pilot, "Settings")
        await choose(pilot, "Jungle Brawl")
        await choose(pilot, "Level", "left")
        assert (record.bot(1).level, record.summary().helped) == ("normal", False)


async def test_the_list_gives_away_nothing_of_a_rated_game_and_says_what_deleting_costs():
    finish(new_record(is_rated=True), lambda record: play(record, 2))
    async with running() as pilot:
        await choose(pilot, "Saved games")
        assert "Code" not in text_of(pilot.app)
        await pilot.press("enter")
        assert labels(pilot.app) == ["Load", "Rename", "Delete"]
        await choose(pilot, "Delete")
        assert "a loss in your rating" in " ".join(pilot.app.screen._paragraph.shown.text.split())
        await choose(pilot, "Delete it")
    assert tally(Store()).lost == 1


def test_the_commands_give_away_nothing_until_the_game_is_over(capsys):
    record = play(new_record(is_rated=True), 2)
    path = str(keep(Store(), record))
    main(["replay", path])
    assert "code" not in capsys.readouterr().out
    main(["replay", path, "--json"])
    assert json.loads(capsys.readouterr().out)["code"] is None
    assert main(["review", path]) != 0
    assert "once it is over" in capsys.readouterr().err
    main(["replay", str(keep(Store(), lost(record)))])
    assert "Deal code" in capsys.readouterr().out


async def test_a_second_rated_game_waits_until_the_first_is_finished_or_abandoned():
    finish(first := new_record(is_rated=True), lambda record: play(record, 2))
    async with running(table(GAME, is_rated=True)) as pilot:
        await choose(pilot, "Go on with it")
        assert pilot.app.session.record.id == first.id
    async with running(table(GAME, is_rated=True)) as pilot:
        await choose(pilot, "Abandon it")
        assert pilot.app.session.record.is_rated
    assert [(r.id, r.score) for r in Statistics(Store()).games(GAME)] == [(first.id, 0)]


async def test_the_result_of_a_casual_game_offers_a_rated_one_whose_rematch_is_rated():
    async with running(table(GAME)) as pilot:
        app = pilot.app
        for offer in ("Play a rated game, with no hints or undo", "Rated rematch"):
            app.session.resign(0)
            await until(pilot, lambda: isinstance(app.screen, ResultDialog))
            await choose(pilot, offer)
            assert app.session.record.is_rated


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ([GAME, "--seed", "5"], "takes no --seed"),
        ([GAME, "--code", "BFXR7-2QY69-01PY5"], "takes no --code"),
        ([GAME, "--deck", "{own}"], "a deck of your own"),
        (["brawl", "--training"], "Training is always casual"),
        (["brawl", "--speed", "9"], "slower than 3 s"),
    ],
)
def test_a_table_that_cannot_be_rated_says_why(flags, reason, tmp_path, capsys):
    own = tmp_path / "own.toml"
    own.write_text(next(iter(built_in_texts(GAME))).replace("count = ", "count = 1", 1), "utf-8")
    assert main(["play", "--rated", *(flag.format(own=own) for flag in flags)]) != 0
    assert reason in capsys.readouterr().err


async def test_starting_afresh_needs_a_confirmation():
    finish(new_record(is_rated=True))
    async with running() as pilot:
        await choose(pilot, "Statistics")
        await pilot.press("x", "enter")
        assert tally(Store()).played == 1
        await pilot.press("x")
        await choose(pilot, "Start afresh")
        assert "0 rated, 0 casual" in text_of(pilot.app)
    assert (tally(Store()).played, len(Store().finished())) == (0, 1)


@pytest.mark.parametrize(
    ("answer", "is_rated"), [("Keep it rated", True), ("Make it casual", False)]
)
async def test_an_unhelped_game_of_the_last_release_asks_once_how_to_go_on(home, answer, is_rated):
    shutil.copytree(Path(__file__).parents[1] / "fixtures" / "home-2", home)
    (path,) = (each.path for each in Store().unfinished() if each.summary.seed == 8)
    async with running() as pilot:
        pilot.app.go(ToSavedGame(path))
        await pilot.pause()
        await choose(pilot, answer)
        await pilot.press("q")
        pilot.app.go(ToSavedGame(path))
        assert pilot.app.session.record.is_rated == is_rated

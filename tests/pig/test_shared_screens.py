"""A game with only rules, a bot and a table gets everything else from the shared code."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from engine.catalog import game_named
from engine.match import Match
from engine.setup import BotSettings, Player, Setup
from saves.decks import built_in_decks
from tests.pig.install import FOLDER, LAYERS
from tests.saves.making import tally
from tests.tui.coach.helpers import think_here
from tests.tui.helpers import choose, my_turn, running, table, text_of, until
from tui.cli import main
from tui.play.tables import code_of, record_for_code

pytestmark = [pytest.mark.anyio, pytest.mark.usefixtures("pig")]


async def play_to_the_end(pilot):
    while await my_turn(pilot):
        await pilot.press("b" if pilot.app.screen.seat_view.view.at_stake >= 15 else "space")


async def test_it_is_set_up_from_the_menus_with_no_tutorial_on_offer():
    async with running() as pilot:
        await choose(pilot, "New game")
        await choose(pilot, "Pig")
        assert "Start the game" in text_of(pilot.app)
        assert "Tutorial" not in text_of(pilot.app)
        await choose(pilot, "Start the game")
        await my_turn(pilot)
        assert "Computer 1" in text_of(pilot.app)
        await pilot.press("question_mark")
        assert "If you roll a 1" in text_of(pilot.app)


async def test_it_has_hints_undo_saves_a_review_a_replay_and_statistics(monkeypatch):
    think_here(monkeypatch)
    async with running(table("pig", seed=2)) as pilot:
        app = pilot.app
        while await my_turn(pilot) and len(app.screen.seat_view.moves) < 2:
            await pilot.press("space")
        made = len(app.session.match.log)
        await pilot.press("h")
        await until(pilot, lambda: app.screen.suggestions)
        assert "Bank" in text_of(app)
        await pilot.press("escape", "b")
        await my_turn(pilot)
        await pilot.press("u", "q")
        await choose(pilot, "Continue")
        assert len(app.session.match.log) == made
        await play_to_the_end(pilot)
        assert "Deal code" in text_of(app)
        await choose(pilot, "Review the game")
        await until(pilot, lambda: app.screen.review)
        assert "The coach does not" in text_of(app)
        assert "card or die" not in text_of(app)
        await pilot.press("escape", "enter")
        await choose(pilot, "Watch the replay")
        assert "0 of 50" in text_of(app)
        app.go_home()
        await pilot.pause()
        assert tally(app.store, "pig", helped=True).played == 1
        for page, words in (("Saved games", "Pig v Computer 1"), ("Statistics", "Pig")):
            await choose(pilot, page)
            assert words in text_of(app)
            await pilot.press("escape")


@pytest.mark.parametrize(
    ("page", "is_listed"),
    [("Expedition", False), ("Daily deal", False), ("Practice", True), ("Rules", True)],
)
async def test_it_is_listed_only_where_it_has_something_to_offer(page, is_listed):
    async with running() as pilot:
        await choose(pilot, page)
        await pilot.press(*["tab" if page == "Daily deal" else "down"] * 3)
        assert "Jungle Brawl" in text_of(pilot.app)
        assert ("Pig" in text_of(pilot.app)) == is_listed


@pytest.mark.parametrize(
    ("command", "mode"), [("expedition", "expedition"), ("daily", "daily deal")]
)
def test_a_command_for_a_mode_that_it_lacks_says_so(command, mode, capsys):
    assert main([command, "pig"]) == 1
    assert capsys.readouterr().err == f"cardjungle: Pig has no {mode}\n"


def test_only_its_built_in_deck_has_a_deal_code():
    players, deck = (Player("You"), Player("Bot", BotSettings())), built_in_decks("pig")[0].data
    usual, longer = (
        Match(game_named("pig"), Setup(players, (each,)), 7)
        for each in (deck, {**deck, "goal": 99})
    )
    assert record_for_code("pig", code_of(usual), "You").match.seed == 7
    assert code_of(longer) is None


def test_copying_its_three_folders_and_naming_it_in_the_catalog_is_all_that_it_takes(tmp_path):
    root, skip = Path(__file__).parents[2], shutil.ignore_patterns("__pycache__")
    for package in (*LAYERS, "saves"):
        shutil.copytree(root / package, tmp_path / package, ignore=skip)
    for layer in LAYERS:
        shutil.copytree(FOLDER / layer, tmp_path / layer, ignore=skip, dirs_exist_ok=True)
    shutil.copy(root / "pyproject.toml", tmp_path)
    with (tmp_path / "engine" / "catalog.py").open("a") as catalog:
        catalog.write('GAMES.append("pig")\n')

    def run(*arguments):
        environment = os.environ | {"PYTHONPATH": str(tmp_path)}
        done = subprocess.run(
            arguments, cwd=tmp_path, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    assert "0 broken" in run(Path(sys.executable).with_name("lint-imports"))
    arena = ("arena", "pig", "--bots", "normal,random", "--games", "200", "--jobs", "2", "--json")
    normal, _ = json.loads(run(sys.executable, "-m", "tui", *arena))["bots"]
    assert normal["low"] > 0.5

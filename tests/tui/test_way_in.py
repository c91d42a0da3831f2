"""A newcomer's first table, and the tutorial that every way into a game offers first."""

import subprocess
import sys
from dataclasses import replace
from datetime import date

import pytest

from ai.catalog import strategy_for
from ai.difficulty import EASIEST, bot_at
from engine.catalog import GAMES, game_named
from saves.settings import SETTINGS, SettingsFile
from saves.store import Store
from tests.tui.helpers import choose, running, store_instant_settings, table, text_of, until
from tui.catalog import ui_for
from tui.coach.practice import PracticePage
from tui.daily.page import DailyPage
from tui.expedition.setting_out_page import SettingOutPage
from tui.expedition.trail_page import TrailPage
from tui.play import statistics
from tui.play.destinations import ToDailyDeal, ToExpedition, ToPractice, ToTableSetup
from tui.play.difficulty import bot_for
from tui.play.modes.tutorial import TutorialMode
from tui.play.table_choices import last_choices
from tui.play.tables import code_of, deal_for, new_record
from tui.screens.result import ResultDialog

pytestmark = pytest.mark.anyio
GAME = "jungle-brawl"


def at(destination):
    return lambda app: app.go(destination)


def stored():
    return SettingsFile(Store()).current


def tutorial_rules(app):
    mode = app.session.mode
    assert isinstance(mode, TutorialMode)
    return mode.setup.options.get("rules", "")


@pytest.mark.parametrize("game", GAMES)
def test_a_newcomers_first_table_is_a_duel_at_adaptives_easy_end(game):
    SettingsFile(Store()).update(lambda settings: replace(settings, name="Kim"))
    assert last_choices(game_named(game), stored(), ()).levels == ["adaptive"]
    easy_end = bot_at(strategy_for(game).levels, EASIEST, "adaptive")
    assert bot_for(game, "adaptive", stored(), Store()) == easy_end


def test_an_older_settings_file_keeps_the_table_and_the_adaptive_that_it_never_wrote_down():
    file = SettingsFile(Store())
    file.path.parent.mkdir(parents=True, exist_ok=True)
    file.path.write_bytes(SETTINGS.pack({"name": "Kim", "games": {}}))
    SettingsFile(Store()).update(lambda settings: replace(settings, theme="midnight"))
    assert last_choices(game_named(GAME), stored(), ()).levels == ["normal"] * 3
    halfway = bot_at(strategy_for(GAME).levels, 0.5, "adaptive")
    assert bot_for(GAME, "adaptive", stored(), Store()) == halfway


async def test_the_set_up_page_offers_each_rule_sets_tutorial_once_and_then_deals_the_table():
    async with running(at(ToTableSetup("brawl")), is_new=True) as pilot:
        app = pilot.app
        await choose(pilot, "Start the game")
        assert "New to Brawl's Standard rules?" in text_of(app)
        await pilot.press("escape")
        await choose(pilot, "Rules", "right")
        await choose(pilot, "Start the game")
        await choose(pilot, "Play the tutorial")
        assert tutorial_rules(app) == "colours"
        await pilot.press("ctrl+x")
        setup = app.session.match.setup
        assert (setup.options["rules"], setup.players[1].bot.level) == ("colours", "adaptive")
    own = stored().game("brawl")
    assert (own.tutorial_offered, own.also_offered) == (False, ("colours",))


async def test_the_daily_deal_offers_it_and_its_end_begins_no_attempt():
    async with running(at(ToDailyDeal(GAME)), is_new=True) as pilot:
        app = pilot.app
        await pilot.press("enter")
        await choose(pilot, "Play the tutorial")
        assert tutorial_rules(app) == ""
        await pilot.press("q")
        assert isinstance(app.screen, DailyPage)
        assert not app.store.results.read().under_way
        await pilot.press("enter")
        assert app.session.mode.label == "Daily"


async def test_brawls_expedition_offers_the_colours_tutorial_to_one_who_knows_standard():
    SettingsFile(Store()).update(lambda old: old.with_game("brawl", tutorial_offered=True))
    async with running(at(ToExpedition("brawl", seed=5)), is_new=True) as pilot:
        await choose(pilot, "Set out")
        await choose(pilot, "Play the tutorial")
        assert tutorial_rules(pilot.app) == "colours"
        await pilot.press("ctrl+x")
        assert isinstance(pilot.app.screen, SettingOutPage)
        await choose(pilot, "Set out")
        assert isinstance(pilot.app.screen, TrailPage)
        assert pilot.app.screen.run.seed == 5


async def test_practice_offers_it_and_then_shows_the_position():
    async with running(at(ToPractice()), is_new=True) as pilot:
        await choose(pilot, "Jungle Brawl")
        await choose(pilot, "Play the tutorial")
        await pilot.press("q")
        await until(pilot, lambda: "Practice 1 of" in text_of(pilot.app))
        assert isinstance(pilot.app.screen_stack[-2], PracticePage)


async def test_a_deal_code_on_the_command_line_offers_it_and_skipping_deals_the_code(opening_of):
    deal = deal_for(GAME, date(2026, 12, 21))
    code = code_of(new_record(GAME, deal.setup, 7).match)
    async with running(opening_of("play", GAME, "--code", code), is_new=True) as pilot:
        await choose(pilot, "Skip it")
        assert code_of(pilot.app.session.match) == code
    assert stored().game(GAME).tutorial_offered


async def test_play_offers_it_unless_a_seed_is_given(opening_of):
    async with running(opening_of("play", GAME), is_new=True) as pilot:
        assert "New to Jungle Brawl?" in text_of(pilot.app)
    async with running(opening_of("play", GAME, "--seed", "1"), is_new=True) as pilot:
        assert [each.bot.level for each in pilot.app.session.match.setup.players[1:]] == [
            "adaptive"
        ]


def test_the_end_of_a_tutorial_and_of_its_slow_round_lead_onward():
    ui, onward = ui_for("brawl"), ("Onward", ToPractice())
    tutorial = replace(ui.tutorials["standard"], then=onward)
    slow_round, last = tutorial.next_steps(tutorial.new_record(ui.game), None)
    assert slow_round.destination.then == last == onward
    tutorial = replace(tutorial.slow_round, then=onward)
    first, again = tutorial.next_steps(tutorial.new_record(ui.game), None)
    assert (first, again) == (onward, ("Try again", slow_round.destination))


async def test_the_result_is_painted_before_the_statistics_are_read(monkeypatch):
    async with running(table(GAME)) as pilot:
        app, painted, read = pilot.app, [], statistics.read_history

        def note_what_is_painted(store):
            painted.append("\n".join("".join(row.texts) for row in app._frame_shown.rows))
            return read(store)

        monkeypatch.setattr(statistics, "read_history", note_what_is_painted)
        app.screen.seat.resign()
        await until(pilot, lambda: "Casual, so not rated" in text_of(app))
        assert isinstance(app.screen, ResultDialog)
        assert "Rematch" in painted[0]


_LIST_MODULES_AT_THE_FIRST_FRAME = """
import sys
from tui.cli import main
from tui.commands import play

def launch(opening):
    from tui.app import CardJungle

    async def list_modules(pilot):
        await pilot.pause()
        pilot.app.exit(" ".join(sys.modules))

    print(CardJungle(opening).run(headless=True, auto_pilot=list_modules))

play.launch = launch
main(["play", "jungle-brawl"])
"""


def test_the_first_frame_of_play_loads_neither_statistics_nor_campaigns():
    store_instant_settings()
    command = [sys.executable, "-c", _LIST_MODULES_AT_THE_FIRST_FRAME]
    loaded = subprocess.check_output(command, text=True).split()
    assert "tui.games.jungle_brawl.screen" in loaded
    slow = ("tui.play.statistics", "tui.play.progress", "engine.modes.expedition")
    assert [name for name in loaded if name.startswith(slow)] == []

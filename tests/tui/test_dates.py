"""Pages follow the date, and nothing fails when the clock is far in the past or the future."""

from datetime import date, timedelta

import pytest

from engine.modes.streaks import Day, GameResult
from saves.dailies import Dailies, daily_file
from saves.store import Store
from tests.saves.making import keep, new_record, play
from tests.tui.helpers import choose, running, text_of, until
from tui.cli import main

pytestmark = pytest.mark.anyio
GAME, MONDAY = "jungle-brawl", date(2026, 12, 21)


@pytest.fixture
def clock(monkeypatch):
    class Clock(date):
        now = MONDAY

        @classmethod
        def today(cls):
            return cls.now

    for module in ("daily.page", "screens.home"):
        monkeypatch.setattr(f"tui.{module}.DATE_CHECK_SECONDS", 0.01)
    for module in ("daily.page", "screens.home", "commands.daily"):
        monkeypatch.setattr(f"tui.{module}.date", Clock)
    return Clock


async def test_the_daily_page_follows_the_date_forwards_and_back(clock):
    async with running() as pilot:
        await choose(pilot, "Daily deal")
        assert "Monday 21 December, today" in text_of(pilot.app)
        clock.now += timedelta(1)
        await until(pilot, lambda: "Tuesday 22 December, today" in text_of(pilot.app))
        await pilot.press("left")
        clock.now += timedelta(1)
        await until(pilot, lambda: pilot.app.screen.model.today == clock.now)
        assert pilot.app.screen.model.day == MONDAY
        clock.now = MONDAY - timedelta(1)
        await until(pilot, lambda: "Sunday 20 December, today" in text_of(pilot.app))


async def test_the_home_page_follows_the_date(clock):
    played = Day(True, GameResult("0" * 16, 1, ""))
    daily_file(Store()).update(lambda _: Dailies({GAME: {MONDAY: played}}))
    async with running() as pilot:
        assert "streak of 1" in text_of(pilot.app)
        assert "play today" not in text_of(pilot.app)
        clock.now += timedelta(1)
        await until(pilot, lambda: "streak of 1, play today" in text_of(pilot.app))
        clock.now += timedelta(1)
        await until(pilot, lambda: "streak of" not in text_of(pilot.app))


@pytest.mark.parametrize("today", [date(1970, 1, 1), date.max])
async def test_the_daily_page_opens_whatever_the_clock_says(clock, today):
    clock.now = today
    async with running() as pilot:
        await choose(pilot, "Daily deal")
        await pilot.press("left", "pagedown", "right")
        assert pilot.app.screen.model.day == today
        assert ("clock says 1970-01-01" in text_of(pilot.app)) == (today.year == 1970)
        clock.now = MONDAY
        await until(pilot, lambda: "Your first attempt counts" in text_of(pilot.app))


def test_the_daily_command_blames_a_clock_that_is_before_the_first_deal(clock, capsys):
    clock.now = date(1970, 1, 1)
    assert main(["daily", GAME]) != 0
    assert "this computer's clock says 1970-01-01" in capsys.readouterr().err


@pytest.mark.parametrize("seconds", [-1e6, 5e10], ids=["1969", "3554"])
def test_a_game_that_is_saved_while_the_clock_is_absurd_opens_again(seconds, monkeypatch):
    monkeypatch.setattr("time.time", lambda: seconds)
    keep(Store(), play(new_record(), 2))
    assert len(Store().read(Store().latest().path).match.log) == 2

import pytest

from saves.store import Store
from tests.tui.coach.helpers import keep, played, short_game
from tests.tui.helpers import choose, click_target, running, text_of
from tui.play.statistics import Statistics
from tui.play.study import Study
from tui.screens.statistics import StatisticsPanel, chi_squared_p_value

pytestmark = pytest.mark.anyio


@pytest.fixture(autouse=True)
def no_study(monkeypatch):
    """Turn off the coach's part of the page, which `test_practice.py` tests."""
    monkeypatch.setattr(Study, "start", lambda study: None)


def row(app, level):
    line = next(line for line in text_of(app).splitlines() if f" {level} " in line)
    return line.strip("│ ").split()[1:7]


async def test_all_games_show_first_and_a_key_steps_through_rated_unhelped_and_helped():
    resigned = short_game(2)
    resigned.match.resign(0)
    for record, hints in ((short_game(), 0), (short_game(), 0), (resigned, 1)):
        keep(record, hints)
    async with running() as pilot:
        await choose(pilot, "Statistics")
        assert row(pilot.app, "Easy") == ["3", "2", "0", "1", "0", "2"]
        assert row(pilot.app, "Hard") == ["·"] * 6
        assert "0 rated, 3 casual, 1 with help" in text_of(pilot.app)
        await pilot.press("space")
        assert row(pilot.app, "Easy") == ["·"] * 6
        await pilot.press("space")
        assert row(pilot.app, "Easy") == ["2", "2", "0", "0", "2", "2"]
        await pilot.press("space")
        assert row(pilot.app, "Easy") == ["1", "0", "0", "1", "0", "0"]
        await pilot.press("left")
        assert row(pilot.app, "Easy") == ["·"] * 6


async def test_the_dice_are_set_against_fair_ones():
    keep(played("manifest-jungle"))
    rolls = sum(Statistics(Store()).dice("manifest-jungle"))
    async with running() as pilot:
        await choose(pilot, "Statistics")
        await pilot.press("d")
        assert f"{rolls} roll" in text_of(pilot.app)
        assert f"fair: {rolls / 6:.1f} each" in text_of(pilot.app)
        await click_target(pilot, pilot.app.screen.query_one(StatisticsPanel), "brawl")
        assert "Your dice" not in text_of(pilot.app)


@pytest.mark.parametrize(
    ("dice", "chance"),
    [((10,) * 6, 1), ((5, 8, 9, 8, 10, 20), 0.0199), ((15, 5, 10, 10, 10, 10), 0.4159)],
)
def test_unevenness_follows_the_chi_squared_tables(dice, chance):
    assert chi_squared_p_value(dice) == pytest.approx(chance, abs=0.0001)

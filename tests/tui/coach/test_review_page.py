import asyncio

import pytest

from ai.coach.review import Ledger
from ai.search.estimate import Estimate
from engine.catalog import GAMES
from saves.record import Record
from tests.ai.bouts import bout
from tests.tui.coach.helpers import played, short_game, think_briefly
from tests.tui.helpers import click_target, running, text_of, until
from tui.coach.replay import Jump, ReplayPage
from tui.coach.review import ReviewPage
from tui.coach.review_zones import ChancePlot, TurningPointList, _verdict
from tui.play.worker import SearchWorker
from tui.screens.home import HomePage

pytestmark = pytest.mark.anyio


def reviewing(record):
    return running(lambda app: app.go_home(ReviewPage(record)))


async def filled_in(pilot):
    page = pilot.app.screen
    await until(pilot, lambda: page.review.progress == 1 and "Reviewing" not in text_of(pilot.app))
    return page.review


@pytest.mark.parametrize("game", GAMES)
async def test_every_game_gets_a_plot_a_grade_and_its_luck(game, monkeypatch):
    think_briefly(monkeypatch, 2)
    record = played(game)
    async with reviewing(record) as pilot:
        review = await filled_in(pilot)
        for words in ("Your chance to win", "█", review.grade.upper(), "Luck was", "Your play"):
            assert words in text_of(pilot.app)
        assert ("Rival, speed" if game == "brawl" else "Others' play") in text_of(pilot.app)
    assert (record.hints, record.match.revision) == (0, 0)


@pytest.mark.parametrize(
    ("luck", "play", "verdict"),
    [
        ((0.3, 0.02), 0.2, "Luck was with you. The game was about 60% luck, 40% play."),
        ((-0.05, 0.01), -0.7, "Luck was a little against you, but play decided the game."),
        ((0.05, 0.04), 0.2, "Luck was about even"),
        ((0.3, 0.2), 0.2, "only roughly"),
    ],
)
def test_the_verdict_claims_no_more_than_the_figures_show(luck, play, verdict):
    assert verdict in _verdict(Ledger(0.5, Estimate(*luck), Estimate(play), 1.0))


async def test_a_turning_point_opens_in_the_replay_by_key_and_by_mouse(monkeypatch):
    think_briefly(monkeypatch, 80)
    async with reviewing(short_game()) as pilot:
        app, page = pilot.app, pilot.app.screen
        first, second, *_ = (point.position for point in (await filled_in(pilot)).turning_points)
        await pilot.press("down", "enter")
        assert isinstance(app.screen, ReplayPage)
        assert app.screen.position == second
        await pilot.press("escape")
        await click_target(pilot, page.query_one(TurningPointList), 0)
        assert app.screen.position == first
        await pilot.press("escape")
        await click_target(pilot, page.query_one(ChancePlot), Jump(1))
        assert app.screen.position == 1


async def test_it_fills_in_behind_a_progress_bar_and_can_be_left(monkeypatch):
    think_briefly(monkeypatch)
    quick, asked, gate = SearchWorker.run, [], asyncio.Event()

    async def held_up(worker, job, *arguments):
        asked.append(job)
        if len(asked) == 6:
            await gate.wait()
        return await quick(worker, job, *arguments)

    monkeypatch.setattr(SearchWorker, "run", held_up)
    async with reviewing(short_game()) as pilot:
        page = pilot.app.screen
        await until(pilot, lambda: len(asked) == 6 and "█" in text_of(pilot.app).splitlines()[8])
        assert "Reviewing" in text_of(pilot.app)
        await pilot.press("escape")
        await until(pilot, lambda: not page.is_attached)
        gate.set()
        await pilot.pause()
        assert isinstance(pilot.app.screen, HomePage)
        assert len(asked) == 6


async def test_a_lost_worker_is_told_and_the_review_can_be_tried_again(monkeypatch):
    think_briefly(monkeypatch, failures=2)
    async with reviewing(short_game()) as pilot:
        await until(pilot, lambda: "search stopped" in text_of(pilot.app))
        await pilot.press("a")
        assert (await filled_in(pilot)).ledger


async def test_an_unfinished_game_tells_nothing_of_its_luck(monkeypatch):
    think_briefly(monkeypatch)
    async with reviewing(short_game(6)) as pilot:
        await filled_in(pilot)
        assert "Luck is told once" in text_of(pilot.app)
        assert "Luck was" not in text_of(pilot.app)


async def test_each_bot_of_an_arena_game_can_be_reviewed(monkeypatch):
    think_briefly(monkeypatch)
    async with reviewing(Record.new(bout("jungle-brawl").match, "arena")) as pilot:
        first = (await filled_in(pilot)).ledger.end
        await pilot.press("n")
        assert (await filled_in(pilot)).ledger.end == pytest.approx(1 - first)
        assert "normal 2" in text_of(pilot.app).splitlines()[0]


async def test_the_real_worker_reviews_and_looks_deeper():
    record = short_game(3)
    record.match.resign(0)
    async with reviewing(record) as pilot:
        first = await filled_in(pilot)
        await pilot.press("d")
        assert pilot.app.screen.review is not first
        assert first.ledger.start == pytest.approx(0.5, abs=0.25)

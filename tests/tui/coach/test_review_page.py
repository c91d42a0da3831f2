import asyncio

import pytest

from ai.coach.breakdown import ResultBreakdown, SpeedComparison
from ai.coach.review import Review
from ai.coach.review import review as review_of
from ai.coach.timeline import Timeline
from ai.coach.wording import breakdown_lines, luck_or_speed_sentence, signed
from engine.catalog import GAMES
from saves.record import Record
from tests.ai.bouts import bout, case
from tests.tui.coach.helpers import played, short_game, think_here
from tests.tui.helpers import click_target, running, text_of, until
from tui.coach.replay import ReplayPage
from tui.coach.review import ReviewPage
from tui.coach.review_zones import ChancePlot, TurningPointList
from tui.coach.slider import JumpTo
from tui.play.worker import SearchWorker
from tui.screens.home import HomePage

pytestmark = pytest.mark.anyio


def reviewing(record):
    return running(lambda app: app.go_home(ReviewPage(record)))


async def filled_in(pilot):
    page = pilot.app.screen
    await until(pilot, lambda: page.review and "Reviewing" not in text_of(pilot.app))
    return page.review


@pytest.mark.parametrize("game", GAMES)
async def test_every_game_gets_a_plot_a_grade_and_its_luck(game, monkeypatch):
    think_here(monkeypatch)
    record = played(game, 40 if game == "manifest-jungle" else None)
    if not record.match.outcome:
        record.match.resign(0)
    async with reviewing(record) as pilot:
        review = await filled_in(pilot)
        for words in (
            "Your chance to win",
            "█",
            (review.grade or "").upper(),
            "You ",
            "Their errors",
        ):
            assert words in text_of(pilot.app)
        assert ("Speed" in text_of(pilot.app)) == (game == "brawl")
        assert "…" not in "".join(text_of(pilot.app).splitlines()[:13])
    assert record.hints == 0


def test_the_accounts_whole_points_add_up():
    account = ResultBreakdown(0.504, 0.206, -0.306, 0.4, SpeedComparison(1, 1, 0.106), 1.0)
    assert list(breakdown_lines(account).values()) == [21, -31, 40, 11, 9]


@pytest.mark.parametrize(
    ("luck", "gifts", "sentence"),
    [
        (0.02, 0.48, "It was more play than luck: on balance luck came to +2 points"),
        (0.45, 0.05, "It was more luck than play: on balance luck came to +45 points"),
        (0.25, 0.25, "Luck and play counted about equally"),
        (0.15, 0.05, ""),
    ],
)
def test_a_win_is_put_down_to_luck_or_to_play_only_if_the_account_shows_it(luck, gifts, sentence):
    account = ResultBreakdown(0.5, luck, 0, gifts, None, 1)
    said = luck_or_speed_sentence(Review([], [], [], None, [], None, account, 1), "")
    assert said.startswith(sentence)
    assert bool(said) == bool(sentence)


@pytest.mark.parametrize(
    ("speed", "luck", "ending"),
    [
        (None, 0.3, "luck came to +30 points, and play -80 (your errors -80, theirs 0)."),
        (None, -0.05, "luck came to -5 points, and play -45 (your errors -45, theirs 0)."),
        (
            SpeedComparison(1.9, 1.1, -0.4),
            0,
            "You took 1.90 s a card, and Ape 1.10 s. Speed decided it.",
        ),
        (SpeedComparison(1.2, 1.1, -0.05), 0, "Speed mattered little."),
        (SpeedComparison(0.9, 1.1, 0.2), -0.5, "Speed helped you."),
    ],
)
def test_the_sentence_on_fortune_claims_no_more_than_the_figures_show(speed, luck, ending):
    review = Review(
        [],
        [],
        [],
        None,
        [],
        speed,
        ResultBreakdown(0.5, luck, 0 if speed else -0.5 - luck, 0, speed, 0),
        0,
    )
    assert luck_or_speed_sentence(review, "Ape").endswith(ending)


async def test_a_turning_point_opens_in_the_replay_by_key_and_by_mouse(monkeypatch):
    think_here(monkeypatch)
    async with reviewing(case("training-blunders")) as pilot:
        app, page = pilot.app, pilot.app.screen
        points = (await filled_in(pilot)).turning_points
        error = next(number for number, point in enumerate(points) if point.verdict)
        await pilot.press(*["down"] * error, "enter")
        await until(pilot, lambda: "(played, " in text_of(app))
        await pilot.press("escape")
        assert isinstance(app.screen, ReplayPage)
        assert app.screen.replay.position == points[error].position
        await pilot.press("escape")
        swing = next(number for number, point in enumerate(points) if not point.verdict)
        await pilot.press(*["down"] * ((swing - error) % len(points)))
        await click_target(pilot, page.query_one(TurningPointList), swing)
        assert app.screen.replay.position == points[swing].position
        await pilot.press("escape")
        await click_target(pilot, page.query_one(ChancePlot), JumpTo(0))
        assert app.screen.replay.position == 0


async def test_the_replay_steps_from_error_to_error_and_its_hint_has_the_reviews_figures(
    monkeypatch,
):
    think_here(monkeypatch)
    async with running(lambda app: app.go_home(ReplayPage(case("training-blunders")))) as pilot:
        page = pilot.app.screen
        await until(pilot, lambda: page.review)
        errors = [each for each in page.review.decisions if each.mark not in (None, "good")]
        await pilot.press("tab", "tab", "shift+tab")
        assert page.replay.position == errors[0].position
        assert f"{errors[0].mark.title()}, {signed(-errors[0].loss)}:" in text_of(pilot.app)
        await pilot.press("left", "h")
        await until(pilot, lambda: "(played, " in text_of(pilot.app))
        assert page.replay.position == errors[0].position
        assert pilot.app.screen.suggestions[0].chance == page.review.chances[page.replay.position]


async def test_the_replay_gives_no_free_hint_where_an_unfinished_game_stands(monkeypatch):
    think_here(monkeypatch)
    async with running(lambda app: app.go_home(ReplayPage(short_game(4), 4))) as pilot:
        await pilot.press("h")
        assert isinstance(pilot.app.screen, ReplayPage)


async def test_it_fills_in_behind_a_progress_bar_and_can_be_left(monkeypatch):
    think_here(monkeypatch)
    quick, asked, gate = SearchWorker.run, [], asyncio.Event()

    async def held_up(worker, job, *arguments, seconds):
        asked.append(job)
        if len(asked) == 2:
            await gate.wait()
        return await quick(worker, job, *arguments)

    monkeypatch.setattr(SearchWorker, "run", held_up)
    async with reviewing(case("hint-against-review")) as pilot:
        page = pilot.app.screen
        await until(pilot, lambda: len(asked) == 2 and "█" in text_of(pilot.app).splitlines()[11])
        assert "Reviewing" in text_of(pilot.app)
        await pilot.press("escape")
        await until(pilot, lambda: not page.is_attached)
        gate.set()
        await pilot.pause()
        assert isinstance(pilot.app.screen, HomePage)
        assert len(asked) == 2


async def test_a_lost_worker_is_told_and_the_review_can_be_tried_again(monkeypatch):
    think_here(monkeypatch, failures=2)
    async with reviewing(short_game()) as pilot:
        await until(pilot, lambda: "process died (killed)" in text_of(pilot.app))
        await pilot.press("a")
        assert (await filled_in(pilot)).breakdown


async def test_an_unfinished_game_tells_nothing_of_its_luck(monkeypatch):
    think_here(monkeypatch)
    async with reviewing(short_game(6)) as pilot:
        await filled_in(pilot)
        assert "Luck is told once" in text_of(pilot.app)
        assert "than play" not in text_of(pilot.app)


async def test_each_bot_of_an_arena_game_can_be_reviewed(monkeypatch):
    think_here(monkeypatch)
    async with reviewing(Record.new(bout("jungle-brawl").match, "arena")) as pilot:
        first = (await filled_in(pilot)).breakdown.end
        await pilot.press("n")
        assert (await filled_in(pilot)).breakdown.end == pytest.approx(1 - first)
        assert "normal 2" in text_of(pilot.app).splitlines()[0]


async def test_the_real_worker_gives_the_same_review_as_the_command():
    record = short_game()
    async with reviewing(record) as pilot:
        assert await filled_in(pilot) == review_of(Timeline(record.match, 0))

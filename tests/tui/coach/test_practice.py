"""Tests of practice, started from a review, the home page or a habit in the statistics."""

import time

import pytest

from ai.coach.analysis import Position, advise
from ai.coach.decisions import decision_at
from ai.coach.timeline import Timeline
from ai.estimate import Estimate
from ai.processes import JobTimeoutError
from engine.modes.practice import PracticeHistory
from saves.practice import PracticeFile
from saves.record import Record
from saves.store import Store
from tests.ai.bouts import case
from tests.saves.making import play
from tests.tui.coach.helpers import keep, played, short_game, think_here
from tests.tui.expedition.helpers import match_at, run_at
from tests.tui.helpers import choose, match_behind, running, text_of, until
from tui.coach.practice_screens import PracticeScreens
from tui.coach.review import ReviewPage
from tui.coach.verdict import VerdictDialog
from tui.play.exercises import practice_pool
from tui.play.replay import Replay
from tui.play.results import delete_save, start_afresh
from tui.play.study import Study
from tui.screens.home import HomePage

pytestmark = pytest.mark.anyio


@pytest.fixture(autouse=True)
def jobs(monkeypatch):
    """Run jobs in this process, with instant rollouts that confirm every error."""
    monkeypatch.setattr("ai.coach.exercises.rolled_out_loss", lambda *_: Estimate(0.1))
    return think_here(monkeypatch)


async def attempt(pilot, plan):
    await until(pilot, lambda: "Practice " in text_of(pilot.app))
    pilot.app.screen.play_plan(plan)
    return await verdict(pilot)


async def verdict(pilot):
    await until(pilot, lambda: getattr(pilot.app.screen, "verdict", None))
    await pilot.pause()
    return pilot.app.screen.verdict


async def studied(pilot):
    await until(pilot, lambda: pilot.app.study.waiting == 0 and "to go" not in text_of(pilot.app))


def practising_at(record, position):
    def opening(app):
        app.go_home()
        PracticeScreens(app, [Replay(record, 0).exercise("You", position)]).show_next()

    return running(opening)


async def test_one_key_retries_a_reviews_mistakes_with_the_answer_hidden_until_asked_for():
    record = case("training-blunders")
    async with running(lambda app: app.go_home(ReviewPage(record))) as pilot:
        page = pilot.app.screen
        await until(pilot, lambda: page.review)
        first, second, *_ = (d for d in page.review.decisions if d.mark in ("mistake", "blunder"))
        await pilot.press("t")
        assert (await attempt(pilot, first.plan)).loss == first.loss
        best = pilot.app.screen.verdict.best
        assert first.mark.upper() in text_of(pilot.app)
        assert best not in text_of(pilot.app)
        await pilot.press("enter")
        assert len(match_behind(pilot.app.screen).log) == first.position
        assert (await attempt(pilot, first.best)).mark is None
        assert "RIGHT" in text_of(pilot.app)

        await pilot.press("enter", "enter")
        await until(pilot, lambda: "Practice 2 of" in text_of(pilot.app))
        assert len(match_behind(pilot.app.screen).log) == second.position, (
            "Enter offers no stop here"
        )
        await pilot.press("exclamation_mark")
        assert (await verdict(pilot)).best_plan == second.best
        assert "THE ANSWER" in text_of(pilot.app)
        await pilot.press("escape")
        assert "You found 0 of 2 at the first try." in text_of(pilot.app)
        await pilot.press("enter")
        assert pilot.app.screen is page
    assert not Store().unfinished()
    assert not PracticeFile(Store()).read()


async def test_in_manifest_jungle_the_verdict_waits_for_the_whole_turn_and_undo_starts_it_again():
    record = case("portal-guard")
    error = decision_at(Timeline(record.match, 0), 232)
    async with practising_at(record, 232) as pilot:
        pilot.app.screen.play(error.best[0])
        await pilot.pause()
        assert not isinstance(pilot.app.screen, VerdictDialog)
        await pilot.press("u")
        assert len(match_behind(pilot.app.screen).log) == 232
        assert (await attempt(pilot, error.best)).loss == 0


async def test_a_position_from_real_time_has_no_clock_and_the_opponent_stays_still():
    record = played("brawl")
    position = next(n for n, entry in enumerate(record.match.log) if n > 5 and entry.seat == 0)
    async with practising_at(record, position) as pilot:
        await pilot.pause(0.1)
        match = match_behind(pilot.app.screen)
        assert len(match.log) == position
        assert (await attempt(pilot, advise(Position.of(match, 0))[0].plan)).mark is None


async def test_a_try_that_ends_the_game_gets_a_verdict_and_no_result():
    record = case("hint-against-review")
    async with practising_at(record, len(record.match.log) - 1) as pilot:
        await attempt(pilot, tuple(match_behind(pilot.app.screen).moves(0)[-1:]))
        await pilot.press("enter", "enter")
        assert isinstance(pilot.app.screen, HomePage)


async def test_practice_serves_stored_games_first_and_brings_a_miss_back():
    keep(case("training-blunders"))
    async with running() as pilot:
        await choose(pilot, "Practice")
        await studied(pilot)
        own = practice_pool(pilot.app.study, "brawl", "You", {}, 0).own
        await until(pilot, lambda: f"{len(own)} new" in text_of(pilot.app))
        await choose(pilot, "Brawl")
        await until(pilot, lambda: "Practice 1 of 10, from your game" in text_of(pilot.app))
        await pilot.press("exclamation_mark")
        await verdict(pilot)
        histories, now = PracticeFile(Store()).read(), time.time()
        soon, later = (
            practice_pool(pilot.app.study, "brawl", "You", histories, when)
            for when in (now, now + 700)
        )
        assert [each.key for each in soon.own] == [each.key for each in own[1:]]
        assert (soon.due, later.next_session()[0].key) == ([], own[0].key)


async def test_with_no_games_it_serves_the_built_in_ones_from_the_easiest_that_is_new():
    async with running() as pilot:
        first, second, *_ = practice_pool(
            pilot.app.study, "jungle-brawl", "You", {}, 0
        ).next_session()
        done = {first.key: PracticeHistory(1, None)}
        assert (
            practice_pool(pilot.app.study, "jungle-brawl", "You", done, 0).next_session()[0].key
            == second.key
        )
        await choose(pilot, "Practice")
        await choose(pilot, "Jungle Brawl")
        await until(pilot, lambda: "built-in position 1 of" in text_of(pilot.app))


async def test_a_position_with_no_clear_answer_is_not_served(monkeypatch):
    monkeypatch.setattr("ai.coach.exercises.rolled_out_loss", lambda *_: Estimate(0.0))
    keep(case("training-blunders"))
    async with running() as pilot:
        await choose(pilot, "Practice")
        await studied(pilot)
        assert pilot.app.study.habits("brawl")
        assert practice_pool(pilot.app.study, "brawl", "You", {}, 0).own == []


async def test_the_statistics_name_a_habit_and_a_key_practises_it(jobs):
    keep(case("training-blunders"))
    async with running() as pilot:
        await choose(pilot, "Statistics")
        await until(pilot, lambda: "1 You lay a Base too readily" in text_of(pilot.app))
        _, times, loss = pilot.app.study.habits("brawl")[0]
        assert f"{times} times, {int(100 * loss)} points each" in text_of(pilot.app)
        await pilot.press("1")
        await until(pilot, lambda: "Practice 1 of " in text_of(pilot.app))
    jobs.clear()
    async with running() as pilot:
        await choose(pilot, "Statistics")
        await studied(pilot)
        assert (len(pilot.app.study.games("brawl")), jobs) == (1, [])


async def test_practice_positions_and_habits_outlive_the_save_and_the_cache(jobs, home):
    keep(case("training-blunders"))
    delete_save(Store(), Store().finished()[0])
    async with running() as pilot:
        await choose(pilot, "Practice")
        await studied(pilot)
        first, *_ = practice_pool(pilot.app.study, "brawl", "You", {}, 0).own
        assert (first.load().outcome, Store().finished()) == (None, [])
    start_afresh(Store(), "brawl")
    assert not list(home.rglob("*.cjsave"))


async def test_a_digest_with_a_flipped_bit_is_made_again(jobs, home):
    keep(short_game())
    for _ in range(2):
        jobs.clear()
        async with running() as pilot:
            await choose(pilot, "Statistics")
            await studied(pilot)
            assert jobs
        (path,) = (home / "cache" / "digests").rglob("*.ledger")
        raw = bytearray(path.read_bytes())
        raw[-20] ^= 64
        path.write_bytes(raw)


async def test_a_game_that_takes_too_long_holds_up_no_other(jobs, monkeypatch):
    keep(quick := short_game())
    keep(slow := short_game())
    tried, review = [], Study._review

    async def review_or_time_out(study, result, path):
        tried.append(result.id)
        if result.id == slow.id:
            raise JobTimeoutError("it took too long")
        return await review(study, result, path)

    monkeypatch.setattr(Study, "_review", review_or_time_out)
    for expected in ([slow.id, quick.id], [(later := short_game()).id, slow.id]):
        tried.clear()
        async with running() as pilot:
            for _ in range(2):
                await pilot.app.study.catch_up()
        assert tried == expected
        keep(later)


async def test_a_digest_by_another_edition_of_the_coach_is_made_again(jobs, monkeypatch):
    keep(short_game())
    for edition in "ab":
        monkeypatch.setattr("tui.play.study.edition", lambda: edition)  # noqa: B023
        jobs.clear()
        async with running() as pilot:
            await choose(pilot, "Statistics")
            await studied(pilot)
            assert jobs


async def test_the_study_gives_way_to_a_game_in_play(jobs):
    keep(short_game())
    async with running(lambda app: app.open_game(short_game(4))) as pilot:
        pilot.app.study.start()
        await until(pilot, lambda: pilot.app.study.waiting == 1)
        await pilot.pause(0.05)
        assert jobs == []
        await pilot.press("q")
        await studied(pilot)


async def test_a_position_from_an_expedition_keeps_and_shows_its_charms():
    run, stop = run_at("fight")
    record = play(Record.new(match_at(run, stop)), moves=2)
    async with practising_at(record, len(record.match.log)) as pilot:
        await until(pilot, lambda: "Practice " in text_of(pilot.app))
        assert pilot.app.screen.seat.view().view.powers == record.match.view(0).powers != ()
        assert run.charms[0].split()[-1] in text_of(pilot.app)

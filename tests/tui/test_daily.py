"""The daily deal: the same everywhere, counted once, and compared with Expert's game."""

import json
import shutil
from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from engine.catalog import GAMES
from engine.errors import SetupError
from engine.modes.deal_codes import fingerprint
from engine.modes.streaks import Day, GameResult, best_streak, streak
from engine.setup import Player
from saves.dailies import Dailies, daily_file
from saves.decks import built_in_decks
from saves.errors import SaveError
from saves.folder import listing_of
from saves.game_data import weeks_of
from saves.store import Store
from tests.saves.making import finish, keep, lost, opened, play, tally, won
from tests.tui.coach.helpers import think_here
from tests.tui.helpers import choose, running, text_of, until
from tui.play import daily_expert as expert
from tui.play import tables
from tui.play.daily_store import DailyStore, retry_record
from tui.play.destinations import ToDailyDeal
from tui.play.home_status import longest_daily_streak
from tui.play.modes.mode import FEWEST_MOVES
from tui.play.progress import ratings
from tui.play.results import delete_save, start_afresh
from tui.play.statistics import Statistics
from tui.play.tables import code_of, deal_for
from tui.screens.result import ResultDialog

FIXTURES = Path(__file__).parents[1] / "fixtures"
RELEASED = json.loads((FIXTURES / "deals-1.json").read_text())["days"]
GAME, MONDAY = "jungle-brawl", date(2026, 12, 21)


@pytest.fixture
def on_monday(monkeypatch):
    class Monday(date):
        @classmethod
        def today(cls):
            return MONDAY

    for module in ("daily.page", "screens.home"):
        monkeypatch.setattr(f"tui.{module}.date", Monday)


def dailies():
    return DailyStore(Store(), GAME)


def begin(day=MONDAY):
    return dailies().begin(day, deal_for(GAME, day), "You").path_to_play()


def played_out(day):
    finish(Store().resume(begin(day)), play)


@pytest.mark.parametrize("game", GAMES)
def test_a_released_date_keeps_its_table(game):
    for day, code in RELEASED[game].items():
        assert code_of(deal_for(game, date.fromisoformat(day)).match(Player("You"))) == code


@pytest.mark.parametrize("game", GAMES)
def test_the_latest_week_has_todays_decks_and_varies(game):
    week, decks = (
        weeks_of(game)[-1],
        {fingerprint(deck.data): deck for deck in built_in_decks(game)},
    )
    named = {name for day in week.days for table in day.decks for name in table}
    assert all(decks[week.fingerprints[name]].name == name for name in named)
    assert len({repr((day.levels, day.decks)) for day in week.days}) == 7


def test_a_date_whose_deck_has_changed_says_so(monkeypatch):
    monkeypatch.setattr(tables, "built_in_decks", lambda game: ())
    with pytest.raises(SetupError, match="Classic as it was in an earlier release"):
        deal_for.__wrapped__(GAME, MONDAY)


def test_only_the_first_attempt_counts_even_if_nobody_saw_it_end():
    path = begin()
    keep(Store(), play(Store().resume(path), 2))
    assert len(Store().read(begin()).match.log) == 2
    keep(Store(), lost(Store().resume(path)))
    assert dailies().days()[MONDAY].attempt.score == 0
    assert begin() is None
    retry = won(retry_record(MONDAY, deal_for(GAME, MONDAY), "You"))
    keep(Store(), retry)
    day = dailies().days()[MONDAY]
    assert (day.attempt.score, day.retry.score) == (0, 1)
    assert tally(Store(), GAME).played == 1


def test_an_attempt_that_is_deleted_is_not_dealt_again():
    delete_save(Store(), listing_of(begin()))
    assert begin() is None
    assert dailies().days()[MONDAY].attempt.progress == "by giving up"
    assert (streak(dailies().days(), MONDAY), tally(Store()).lost) == (0, 1)
    assert ratings(Statistics(Store()), GAME)[-1].games == 1


@pytest.mark.parametrize(("moves", "days"), [(0, 0), (FEWEST_MOVES - 1, 0), (FEWEST_MOVES, 1)])
def test_resigning_keeps_the_streak_only_after_a_real_try_and_says_so(moves, days):
    dailies = DailyStore(Store(), "brawl")
    attempt = dailies.begin(MONDAY, deal_for("brawl", MONDAY), "You")
    session = opened(Store().resume(attempt.path_to_play()))
    for _ in range(moves):
        session.submit(0, session.match.moves(0)[0])
    assert ("but keeps your streak" in session.mode.cost_of_resigning(session.match)) == days
    session.resign(0)
    session.close()
    assert streak(dailies.days(), MONDAY) == days


def test_an_attempt_on_a_disk_that_is_away_is_neither_lost_nor_dealt_again(home, tmp_path):
    keep(Store(), play(Store().resume(begin()), 2))
    (home / "unfinished").rename(tmp_path / "away")
    assert (dailies().days()[MONDAY], begin()) == (Day(is_begun=True), None)
    (tmp_path / "away").rename(home / "unfinished")
    assert len(Store().read(begin()).match.log) == 2


def test_days_played_on_two_machines_make_one_streak(home, tmp_path):
    played_out(MONDAY - timedelta(1))
    home.rename(tmp_path / "laptop")
    played_out(MONDAY)
    shutil.copytree(tmp_path / "laptop" / "results", home / "results", dirs_exist_ok=True)
    assert longest_daily_streak(Store(), MONDAY) == (GAME, "streak of 2")


def test_a_conflict_copy_of_the_released_daily_file_joins_the_streak(home):
    home.mkdir()
    shutil.copy(FIXTURES / "daily-1.msgpack", home / "daily.sync-conflict-20261222-ABC.msgpack")
    played_out(MONDAY + timedelta(1))
    assert streak(dailies().days(), MONDAY + timedelta(1)) == 3


@pytest.mark.parametrize(("deck", "is_rated"), [(0, False), (1, True)])
def test_an_attempt_is_rated_unless_the_same_cards_were_seen_before(deck, is_rated, monkeypatch):
    monkeypatch.setattr("tui.play.results.date", SimpleNamespace(today=lambda: MONDAY))
    deal = deal_for(GAME, MONDAY)
    setup = replace(deal.setup, decks=(built_in_decks(GAME)[deck].data,))
    finish(tables.new_record(GAME, setup, deal.seed), lambda record: play(record, 2))
    delete_save(Store(), Store().latest())
    assert dailies().is_rated(MONDAY, deal) == is_rated
    assert Store().read(begin()).is_rated == is_rated


@pytest.mark.usefixtures("links")
def test_only_a_record_that_is_away_stops_a_new_attempt_and_a_damaged_one_does_not(home, tmp_path):
    home.mkdir()
    (home / "results").symlink_to(disk := tmp_path / "disk")
    with pytest.raises(SaveError, match="disk that is not there"):
        begin()
    disk.mkdir()
    (disk / "0123.ledger").write_bytes(b"junk")
    assert begin()


@pytest.mark.usefixtures("links")
def test_no_attempt_is_dealt_onto_the_empty_place_of_a_disk_that_is_away(home, tmp_path):
    home.mkdir()
    (home / "unfinished").symlink_to(tmp_path / "mount" / "unfinished")
    with pytest.raises(SaveError, match="disk that is not there"):
        begin()
    assert (dailies().days(), (tmp_path / "mount").exists()) == ({}, False)


def test_a_fresh_start_ends_the_streak_but_deals_no_day_again():
    today = max(date.today(), MONDAY)
    played_out(MONDAY - timedelta(1))
    start_afresh(Store(), GAME)
    played_out(today)
    start_afresh(Store(), GAME)
    assert (list(dailies().days()), begin(today)) == ([today], None)


@pytest.mark.anyio
@pytest.mark.usefixtures("on_monday")
async def test_an_earlier_attempt_must_be_finished_or_abandoned_first():
    sunday = MONDAY - timedelta(1)
    begin(sunday)
    async with running() as pilot:
        await choose(pilot, "Daily deal")
        await pilot.press("enter")
        assert "Your attempt of 20 December is under way" in text_of(pilot.app)
        await choose(pilot, "Abandon it")
        await pilot.press("enter")
        assert pilot.app.session.record.occasion == "daily/2026-12-21"
    assert dailies().days()[sunday].attempt.is_given_up


@pytest.mark.parametrize(
    ("ago", "now", "best"),
    [((), 0, 0), ((0,), 1, 1), ((1, 2), 2, 2), ((2, 3, 4), 0, 3), ((0, 1, 3, 4, 5), 2, 3)],
)
def test_a_streak_is_of_days_played_and_today_is_still_open(ago, now, best):
    result = GameResult("0" * 16, 0, "")
    days = {MONDAY - timedelta(n): Day(retry=result) for n in range(9)}
    days |= {MONDAY - timedelta(n): Day(True, result) for n in ago}
    assert (streak(days, MONDAY), best_streak(days)) == (now, best)


def test_a_released_file_keeps_its_streak(home):
    home.mkdir()
    shutil.copy(FIXTURES / "daily-1.msgpack", home / "daily.msgpack")
    days = dailies().days()
    assert (streak(days, MONDAY), days[MONDAY].attempt.grade) == (2, "Sound")
    assert days[MONDAY].retry.score == 1


@pytest.mark.anyio
@pytest.mark.usefixtures("on_monday")
async def test_afterwards_come_the_grade_experts_game_and_a_line_to_copy(monkeypatch):
    think_here(monkeypatch)
    monkeypatch.setattr("ai.coach.review._FEWEST_GRADED", 1)  # This deal is over in a few moves.
    seat = expert.expert_player(GAME)
    monkeypatch.setattr(
        expert, "expert_player", lambda _: Player(seat.name, deal.setup.players[1].bot)
    )
    deal = deal_for(GAME, MONDAY)
    async with running() as pilot:
        app = pilot.app
        await choose(pilot, "Daily deal")
        assert app.screen.model.expert is None
        await pilot.press("enter")
        record = app.session.record
        assert not app.screen.allows_help
        play(record)
        await until(pilot, lambda: isinstance(app.screen, ResultDialog))
        await choose(pilot, "Back to the daily deal")
        await until(pilot, lambda: app.screen.model.expert and app.screen.model.result.grade)
        grade = app.screen.model.result.grade
        assert all(words in text_of(app) for words in ("Streak: 1 day", grade, "In your seat"))
        await pilot.press("c")
        assert app.clipboard.startswith("Card Jungle daily, Jungle Brawl, 2026-12-21: ")
        assert f", {grade} play, Expert " in app.clipboard
        experts = (await expert.experts_game(app.store, None, GAME, MONDAY)).match
        assert (experts.seed, experts.setup.decks) == (record.match.seed, record.match.setup.decks)
        await pilot.press("right", "left", "enter")
        assert app.session.record.occasion == "daily/2026-12-20"
        assert app.screen.allows_help
        app.go_home()
        await pilot.pause()
        assert "streak of 1" in text_of(app)


@pytest.mark.anyio
@pytest.mark.usefixtures("on_monday")
async def test_moving_over_played_days_keeps_one_process_for_expert_and_leaves_none(monkeypatch):
    monkeypatch.setattr("tui.daily.page._REST_SECONDS", 0)
    game, played = "manifest-jungle", Day(True, GameResult("0" * 16, 0, "", "Sound"))
    days = {MONDAY - timedelta(ago): played for ago in range(5)}
    daily_file(Store()).update(lambda _: Dailies({game: days}))
    before = set(psutil.Process().children())

    def workers():
        return set(psutil.Process().children()) - before

    async with running(lambda app: app.go(ToDailyDeal(game, MONDAY))) as pilot:
        for _ in range(4):
            await pilot.press("left")
            assert len(workers()) <= 2  # The last one may still be dying.
        await until(pilot, lambda: len(workers()) == 1)
        await pilot.press("escape")
        await until(pilot, lambda: not workers())

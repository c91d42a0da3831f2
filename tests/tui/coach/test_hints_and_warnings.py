import asyncio
import os
import time

import pytest

from ai.coach.analysis import Position, judge, safe_moves
from ai.coach.wording import percent
from ai.processes import JobTimeoutError
from engine.catalog import GAMES
from engine.match import Command
from saves.record import Record
from saves.store import Store
from tests.ai.bouts import case
from tests.ai.wager import enter_in_catalog, wager
from tests.tui.coach.helpers import at_a_choice, short_game, think_here
from tests.tui.helpers import click_target, running, text_of, until
from tui.play.blunder_check import BlunderChecker
from tui.play.jobs import run_job
from tui.play.session import Session
from tui.play.worker import SearchWorker
from tui.screens.coach_panel import CoachPanel

pytestmark = pytest.mark.anyio


async def hint(pilot):
    pilot.app.screen.action_hint()
    await until(pilot, lambda: getattr(pilot.app.screen, "suggestions", None))
    await pilot.pause()
    return pilot.app.screen


def made_since(record, moves):
    return [entry.move for entry in record.match.log[moves:] if entry.seat == 0]


@pytest.mark.parametrize("game", GAMES)
async def test_a_hint_shows_chances_over_the_table_and_is_counted_on_disk(game, monkeypatch):
    think_here(monkeypatch)
    record = at_a_choice(game)
    async with running(lambda app: app.open_game(record)) as pilot:
        await until(pilot, lambda: pilot.app.screen.automatic_move() is None)
        table = text_of(pilot.app).splitlines()
        dialog = await hint(pilot)
        lines = text_of(pilot.app).splitlines()
        assert lines[0] == table[0]
        for each in dialog.suggestions:
            chance = percent(each.chance)
            assert any(f"{chance}  " in line and each.what[:30] in line for line in lines)
        await pilot.press("tab")
        assert text_of(pilot.app).splitlines()[19:22] == table[19:22]
        await pilot.press("escape")
    assert Store().read(Store().latest().path).hints == 1


async def test_in_manifest_jungle_it_is_the_whole_turn_on_the_map_played_by_one_key(monkeypatch):
    think_here(monkeypatch)
    record = case("portal-guard").fork(moves=232)
    async with running(lambda app: app.open_game(record)) as pilot:
        await until(pilot, lambda: pilot.app.screen.automatic_move() is None)
        moves = len(record.match.log)
        plan = (await hint(pilot)).suggestions[0].plan
        assert len(plan) > 2
        assert "◇" in text_of(pilot.app)
        await pilot.press("enter")
        made = record.match.log[moves : moves + len(plan)]
        assert [(e.seat, e.automatic) for e in made] == [(0, n > 0) for n in range(len(plan))]
        assert [e.move.split()[0] for e in made] == [move.verb for move in plan]


@pytest.mark.parametrize("how", [["down", "enter"], "mouse"])
async def test_any_of_the_hinted_moves_can_be_played(how, monkeypatch):
    think_here(monkeypatch)
    record = short_game(0)
    async with running(lambda app: app.open_game(record)) as pilot:
        dialog = await hint(pilot)
        second = record.match.notate(*dialog.suggestions[1].plan)
        if how == "mouse":
            for _ in ("point", "play"):
                await click_target(pilot, dialog.query_one(CoachPanel), 1)
        else:
            await pilot.press(*how)
        assert made_since(record, 0) == [second]


async def test_escape_plays_nothing(monkeypatch):
    think_here(monkeypatch)
    record = short_game(4)
    async with running(lambda app: app.open_game(record)) as pilot:
        dialog = await hint(pilot)
        await pilot.press("escape")
        assert (made_since(record, 4), dialog.is_active) == ([], False)


@pytest.mark.parametrize(("failures", "words"), [(1, "your chance to win"), (2, "died (killed)")])
async def test_a_hint_outlives_one_lost_worker_and_costs_nothing_if_it_fails(
    failures, words, monkeypatch
):
    think_here(monkeypatch, failures=failures)
    record = short_game(4)
    async with running(lambda app: app.open_game(record)) as pilot:
        await pilot.press("h")
        await until(pilot, lambda: words in text_of(pilot.app))
        assert record.hints == 2 - failures


async def test_a_hint_that_takes_too_long_says_so_and_is_not_tried_again(monkeypatch):
    jobs = think_here(monkeypatch, failures=1, error=JobTimeoutError("it took too long"))
    async with running(lambda app: app.open_game(short_game(4))) as pilot:
        await pilot.press("h")
        await until(pilot, lambda: "The cause: it took too long." in text_of(pilot.app))
        assert len(jobs) == 1


async def test_giving_up_on_an_answer_leaves_the_bots_their_process():
    worker = SearchWorker(print)
    first = await run_job(worker, os.getpid)
    waiting = asyncio.create_task(run_job(worker, time.sleep, 0.2))
    await asyncio.sleep(0.05)
    waiting.cancel()
    assert await run_job(worker, os.getpid) == first != os.getpid()


def checker_for(record):
    record.kind = "tutorial"  # A tutorial is not saved.
    return BlunderChecker(Session(record, Store(), SearchWorker(print), time.monotonic), 0)


async def warning_for(checker, move):
    return await checker.warning_for(Position.of(checker._match, 0), (move,))


@pytest.fixture
def toy(monkeypatch):
    enter_in_catalog(monkeypatch)
    return Record.new(wager())


async def test_a_blunder_gets_a_warning_and_a_slip_does_not(toy, monkeypatch):
    think_here(monkeypatch)
    checker = checker_for(toy)
    verdict = await warning_for(checker, "blunder")
    assert verdict == judge(Position.of(toy.match, 0), ("blunder",))
    assert (verdict.con, verdict.best) == ("It costs 3 tenths.", "sound")
    for move in ("slip", "same", "sound", "no move at all"):
        assert await warning_for(checker, move) is None


async def test_a_sound_move_waits_for_nothing_once_the_position_is_weighed(toy, monkeypatch):
    jobs = think_here(monkeypatch)
    checker = checker_for(toy)
    await asyncio.gather(
        checker.prepare(Position.of(toy.match, 0)), checker.prepare(Position.of(toy.match, 0))
    )
    assert await warning_for(checker, "sound") is None
    assert jobs == [safe_moves]


async def test_no_warning_comes_for_a_position_that_has_passed(toy, monkeypatch):
    think_here(monkeypatch)
    warning = asyncio.create_task(warning_for(checker_for(toy), "blunder"))
    await asyncio.sleep(0)
    toy.match.submit(Command(0, "sound"))
    assert await warning is None


async def test_without_a_worker_the_move_goes_through(toy, monkeypatch):
    think_here(monkeypatch, failures=99)
    assert await warning_for(checker_for(toy), "blunder") is None


async def test_after_one_check_that_takes_too_long_no_move_waits_for_another(
    toy, monkeypatch, capsys
):
    jobs = think_here(monkeypatch, failures=1, error=JobTimeoutError("it took too long"))
    checker = checker_for(toy)
    assert await warning_for(checker, "blunder") is None
    checker._revision = None  # This stands for a new position.
    assert await warning_for(checker, "blunder") is None
    assert jobs == [safe_moves]
    assert "no more warnings in this game: it took too long" in capsys.readouterr().out


def test_only_a_certainty_reads_as_one():
    assert list(map(percent, (0, 0.001, 0.5, 0.999, 1))) == ["0%", "1%", "50%", "99%", "100%"]


async def test_one_key_plays_a_continuation_and_leaves_the_game_as_it_was(monkeypatch):
    think_here(monkeypatch)
    record = short_game(4)
    async with running(lambda app: app.open_game(record)) as pilot:
        dialog = await hint(pilot)
        await pilot.press("down", "c")
        await until(pilot, lambda: getattr(pilot.app.screen, "shown", 0))
        page = pilot.app.screen
        await pilot.press("end")
        assert f"{len(page.frames)} of {len(page.frames)}), guessing hidden cards" in text_of(
            pilot.app
        )
        assert dialog.suggestions[1].what in text_of(pilot.app)
        await pilot.press("escape")
        assert (pilot.app.screen, len(record.match.log)) == (dialog, 4)


@pytest.mark.parametrize(("key", "made"), [("y", ["play reflect"]), ("enter", [])])
async def test_a_warning_leaves_the_table_in_view_and_asks(key, made, monkeypatch):
    think_here(monkeypatch)
    record = short_game(8)
    async with running(lambda app: app.open_game(record), warnings=True) as pilot:
        await pilot.pause()
        table = text_of(pilot.app).splitlines()
        pilot.app.screen.play(record.match.parse("play reflect"))
        await until(pilot, lambda: "ARE YOU SURE?" in text_of(pilot.app))
        assert text_of(pilot.app).splitlines()[:14] == table[:14]
        await pilot.press(key)
        assert made_since(record, 8)[:1] == made


async def test_the_coach_stands_by_its_plan_when_the_player_has_begun_it(monkeypatch):
    think_here(monkeypatch)
    async with running(lambda app: app.open_game(case("portal-guard").fork(moves=232))) as pilot:
        await until(pilot, lambda: pilot.app.screen.automatic_move() is None)
        seat, best = pilot.app.screen.seat, (await hint(pilot)).suggestions[0]
        await pilot.press("escape")
        seat.submit(best.plan[0])
        assert seat.position().advised == best.plan[1:]
        seat.undo()
        assert seat.position().advised == ()

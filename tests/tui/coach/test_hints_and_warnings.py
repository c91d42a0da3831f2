import asyncio
import os
import time

import pytest

from ai.coach.analysis import Position, judge, safe_moves
from ai.coach.wording import change_in_points, percent, percent_after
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
        best = dialog.suggestions[0].chance
        for each in dialog.suggestions:
            chance = percent_after(best, best - each.chance)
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
    return BlunderChecker(Session(record, Store(), SearchWorker(print), time.monotonic))


@pytest.fixture
def toy(monkeypatch):
    enter_in_catalog(monkeypatch)
    return Record.new(wager())


async def test_a_blunder_gets_a_warning_and_a_slip_does_not(toy, monkeypatch):
    think_here(monkeypatch)
    checker = checker_for(toy)
    warning = await checker.warning_for("blunder")
    verdict = judge(Position.of(toy.match, 0), ("blunder",))
    assert (
        f"from {percent(verdict.chance)} to {percent_after(verdict.chance, verdict.loss)}."
        in warning
    )
    assert warning.endswith("It costs 3 tenths. Better: sound.")
    for move in ("slip", "same", "sound", "no move at all"):
        assert await checker.warning_for(move) is None


async def test_a_sound_move_waits_for_nothing_once_the_position_is_weighed(toy, monkeypatch):
    jobs = think_here(monkeypatch)
    checker = checker_for(toy)
    await asyncio.gather(checker.prepare(), checker.prepare())
    assert await checker.warning_for("sound") is None
    assert jobs == [safe_moves]


async def test_no_warning_comes_for_a_position_that_has_passed(toy, monkeypatch):
    think_here(monkeypatch)
    warning = asyncio.create_task(checker_for(toy).warning_for("blunder"))
    await asyncio.sleep(0)
    toy.match.submit(Command(0, "sound"))
    assert await warning is None


async def test_without_a_worker_the_move_goes_through(toy, monkeypatch):
    think_here(monkeypatch, failures=99)
    assert await checker_for(toy).warning_for("blunder") is None


async def test_after_one_check_that_takes_too_long_no_move_waits_for_another(
    toy, monkeypatch, capsys
):
    jobs = think_here(monkeypatch, failures=1, error=JobTimeoutError("it took too long"))
    checker = checker_for(toy)
    assert await checker.warning_for("blunder") is None
    checker._revision = None  # This stands for a new position.
    assert await checker.warning_for("blunder") is None
    assert jobs == [safe_moves]
    assert "no more warnings in this game: it took too long" in capsys.readouterr().out


def test_only_a_certainty_reads_as_one():
    assert list(map(percent, (0, 0.001, 0.5, 0.999, 1))) == ["0%", "1%", "50%", "99%", "100%"]


def test_a_loss_is_written_so_that_it_agrees_with_its_mark_and_with_both_chances():
    assert (percent(0.614), change_in_points(-0.117), percent_after(0.614, 0.117)) == (
        "61%",
        "-11",
        "50%",
    )
    assert (percent_after(0.3, 0.3), percent_after(0.3, 0.298)) == ("0%", "1%")

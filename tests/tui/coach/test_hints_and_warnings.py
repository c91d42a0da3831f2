import asyncio
import os
import time

import pytest

from ai.coach.analysis import advise
from engine.catalog import GAMES
from engine.match import Command
from saves.record import Record
from saves.store import Store
from tests.ai.wager import enter_in_catalog, wager
from tests.tui.coach.helpers import played, short_game, think_briefly
from tests.tui.helpers import click_target, running, text_of, until
from tui.coach.blunder_check import BlunderChecker
from tui.coach.hint import HintDialog, SuggestionList
from tui.coach.jobs import run_job
from tui.coach.wording import percent
from tui.play.session import Session
from tui.play.worker import SearchWorker

pytestmark = pytest.mark.anyio


def at_a_choice(game):
    whole = played(game, **({"training": True} if game == "brawl" else {}))
    forks = (whole.fork(moves=moves) for moves in range(4, len(whole.match.log)))
    return next(fork for fork in forks if len(fork.match.moves(0)) > 2)


async def hint(pilot, chosen):
    dialog = HintDialog(pilot.app.session, chosen.append)
    await pilot.app.push_screen(dialog)
    await until(pilot, lambda: dialog.model.suggestions)
    return dialog


@pytest.mark.parametrize("game", GAMES)
async def test_a_hint_shows_chances_over_the_table_and_is_counted_on_disk(game, monkeypatch):
    think_briefly(monkeypatch)
    record, chosen = at_a_choice(game), []
    async with running(lambda app: app.open_game(record)) as pilot:
        await until(pilot, lambda: pilot.app.screen.automatic_move() is None)
        table = text_of(pilot.app).splitlines()
        dialog = await hint(pilot, chosen)
        lines = text_of(pilot.app).splitlines()
        assert lines[:13] == table[:13]
        for suggestion in dialog.model.suggestions:
            assert any(f"{suggestion.chance}  {suggestion.words[0][0]}" in line for line in lines)
        await pilot.press("tab")
        assert text_of(pilot.app).splitlines()[13:20] == table[13:20]
        await pilot.press("enter")
        assert chosen == [dialog.model.suggestions[0].move]
        assert not dialog.is_active
    assert Store().read(Store().latest().path).hints == 1


@pytest.mark.parametrize("how", [["down", "enter"], "mouse"])
async def test_any_of_the_hinted_moves_can_be_played(how, monkeypatch):
    think_briefly(monkeypatch)
    chosen = []
    async with running(lambda app: app.open_game(short_game(0))) as pilot:
        dialog = await hint(pilot, chosen)
        if how == "mouse":
            await click_target(pilot, dialog.query_one(SuggestionList), 1)
        else:
            await pilot.press(*how)
        assert chosen == [dialog.model.suggestions[1].move]


async def test_escape_plays_nothing(monkeypatch):
    think_briefly(monkeypatch)
    chosen = []
    async with running(lambda app: app.open_game(short_game(4))) as pilot:
        dialog = await hint(pilot, chosen)
        await pilot.press("escape")
        assert (chosen, dialog.is_active) == ([], False)


@pytest.mark.parametrize(("failures", "words"), [(1, "your chance to win"), (2, "rule of thumb")])
async def test_a_hint_outlives_its_worker(failures, words, monkeypatch):
    think_briefly(monkeypatch, failures=failures)
    async with running(lambda app: app.open_game(short_game(4))) as pilot:
        await hint(pilot, [])
        assert words in text_of(pilot.app)


async def test_giving_up_on_an_answer_leaves_the_bots_their_process():
    worker = SearchWorker(print)
    first = await run_job(worker, os.getpid)
    waiting = asyncio.create_task(run_job(worker, time.sleep, 0.2))
    await asyncio.sleep(0.05)
    waiting.cancel()
    assert await run_job(worker, os.getpid) == first != os.getpid()


def checker_for(record):
    record.kind = "tutorial"  # Which is not saved.
    return BlunderChecker(Session(record, Store(), time.monotonic), SearchWorker(print))


@pytest.fixture
def toy(monkeypatch):
    enter_in_catalog(monkeypatch)
    return Record.new(wager())


async def test_a_blunder_gets_a_warning_and_a_slip_does_not(toy, monkeypatch):
    think_briefly(monkeypatch, 600)
    checker = checker_for(toy)
    warning = await checker.warning_for("blunder")
    assert warning.index('"blunder" leaves you') < warning.index('"sound" keeps')
    for move in ("slip", "same", "sound", "no move at all"):
        assert await checker.warning_for(move) is None


async def test_a_sound_move_waits_for_nothing_once_the_position_is_weighed(toy, monkeypatch):
    jobs = think_briefly(monkeypatch, 100)
    checker = checker_for(toy)
    await asyncio.gather(checker.prepare(), checker.prepare())
    assert await checker.warning_for("sound") is None
    assert jobs == [advise]


async def test_no_warning_comes_for_a_position_that_has_passed(toy, monkeypatch):
    think_briefly(monkeypatch, 600)
    warning = asyncio.create_task(checker_for(toy).warning_for("blunder"))
    await asyncio.sleep(0)
    toy.match.submit(Command(0, "sound"))
    assert await warning is None


async def test_without_a_worker_the_move_goes_through(toy, monkeypatch):
    think_briefly(monkeypatch, 600, failures=99)
    assert await checker_for(toy).warning_for("blunder") is None


def test_only_a_certainty_reads_as_one():
    assert list(map(percent, (0, 0.001, 0.5, 0.999, 1))) == ["0%", "1%", "50%", "99%", "100%"]

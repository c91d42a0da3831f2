import asyncio
import time

import pytest

from engine.games.jungle_brawl.game import GAME
from engine.match import Match
from saves.autosave import Autosaver
from saves.record import Record
from saves.store import Store
from tests.conformance.kits.jungle_brawl import table
from tui.play.clock import Clock, PlayTime
from tui.play.session import Session
from tui.play.worker import SearchWorker


def test_a_move_waits_for_the_one_before_to_be_on_disk(monkeypatch):
    store = Store()
    write, wait_until_written = store.write, Autosaver.wait_until_written
    monkeypatch.setattr(
        Autosaver, "wait_until_written", lambda saver, _: wait_until_written(saver, 120)
    )

    def slow_write(contents):
        time.sleep(0.05)
        return write(contents)

    store.write = slow_write
    session = Session(
        Record.new(Match(GAME, table(2), 1)), store, SearchWorker(print), time.monotonic
    )
    for made in range(4):
        seat = session.match.movers()[0]
        session.submit(seat, session.match.moves(seat)[0])
        latest = store.latest()
        assert (latest.summary.moves if latest else 0) >= made
    assert session.close()


def test_the_clock_counts_only_while_it_runs():
    now = [10.0]
    clock = Clock(500, lambda: now[0])
    for act in (clock.stop, clock.start, clock.start, clock.stop):
        act()
        now[0] += 1
    assert clock.ms == 2500


@pytest.mark.anyio
@pytest.mark.parametrize(
    ("steady", "wall", "counted", "stalls"),
    [(1, 1, 1, 0), (60, 60, 0, 1), (0, 60, 0, 1), (1, -3600, 1, 0)],
    ids=["play", "a stop", "a laptop's sleep", "the clock set back"],
)
async def test_a_stall_is_reported_and_is_no_time_of_play(steady, wall, counted, stalls):
    times, reports = [10, 1000], []
    play_time = PlayTime(lambda: times[0], lambda: times[1])
    watching = asyncio.create_task(play_time.watch(lambda: reports.append("stall")))
    await asyncio.sleep(0)
    times[:] = 10 + steady, 1000 + wall
    assert play_time.now() == 10 + counted
    await asyncio.sleep(0)
    assert len(reports) == stalls
    watching.cancel()


def test_time_while_suspended_is_no_time_of_play():
    now = [10.0]
    play_time = PlayTime(lambda: now[0])
    for act in (play_time.start, play_time.stop, play_time.stop, play_time.start):
        act()
        now[0] += 1
    assert play_time.now() == 12

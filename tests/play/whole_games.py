"""Plays an expedition and a daily deal through the same layer as the app, with no screen.

test_without_textual.py runs this in a process of its own, and reads what it prints.
"""

import json
import sys
import time
from datetime import date
from functools import partial

import anyio

from ai.bot import Question, think
from engine.modes.expedition import runs
from engine.modes.expedition.stop_tables import seed_of_next_game, setup_at
from engine.setup import BotSettings, Player
from saves.game_data import campaign_for
from saves.store import Store
from tui.play.daily_store import DailyStore
from tui.play.expedition_store import ExpeditionStore
from tui.play.player_seat import PlayerSeat
from tui.play.session import Session
from tui.play.tables import deal_for, prepared, roster_for
from tui.play.worker import SearchWorker

GAME, MONDAY = "jungle-brawl", date(2026, 12, 21)


class NoPauses:
    is_active = True

    def delay(self, seat, move):
        return 0.0

    def time_to_think(self, seat):
        return 60.0


async def play(store, path, most_moves=None):
    """Play a saved game as Normal would, to its end or for that many moves. Return its report."""
    session = Session(store.resume(path), store, SearchWorker(sys.exit), time.monotonic)
    seat = PlayerSeat(session)
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(seat.turn_loop.run, NoPauses())
        while not (seen := seat.view()).outcome and seat.own_moves_made != most_moves:
            if seen.moves:
                seat.submit(think(Question(GAME, seat.number, seen.view, BotSettings(), 0)).move)
            await anyio.sleep(0.001)
        tasks.cancel_scope.cancel()
    report = seat.result() if seen.outcome else None
    if report and report.with_progress:
        report = report.with_progress()
    assert session.close()
    return report


def danger_at(run, stop):
    return runs.character_at(run, stop).danger if run.trail[stop].is_fight else 0


async def play_expedition(store):
    expeditions, reports = ExpeditionStore(store, GAME), []
    expeditions.set_out(campaign_for(GAME), depth=1, seed=1)
    while run := expeditions.logbook().under_way:
        if visit := run.open_visit:
            allowed = [n for n in range(len(visit.offers)) if not runs.why_not(run, n)]
            expeditions.take(run, allowed[0]) if allowed else expeditions.leave(run)
            continue
        stop = min(runs.next_stops(run), key=partial(danger_at, run))
        if not run.trail[stop].is_fight:
            expeditions.visit(run, stop)
            continue
        setup = setup_at(roster_for(GAME), run, stop, Player("You"))
        attempt = expeditions.go_to(run, stop, prepared(GAME, setup, seed_of_next_game(run)))
        reports.append(await play(store, attempt.path_to_play()))
    return reports


async def play_daily_deal(store):
    """Leave the attempt after one move, and come back to finish it."""
    dailies, deal = DailyStore(store, GAME), deal_for(GAME, MONDAY)
    await play(store, dailies.begin(MONDAY, deal, "You").path_to_play(), most_moves=1)
    assert store.latest().summary.moves >= 1
    return await play(store, dailies.begin(MONDAY, deal, "You").path_to_play())


async def main():
    store = Store()
    reports = [*await play_expedition(store), await play_daily_deal(store)]
    findings = {
        "texts": [report.text for report in reports],
        "first_steps": [report.next_steps[0].label for report in reports],
        "textual": [name for name in sys.modules if name.partition(".")[0] == "textual"],
    }
    print(json.dumps(findings))


if __name__ == "__main__":
    anyio.run(main)

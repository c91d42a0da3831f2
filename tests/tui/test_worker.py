import asyncio
import os

import psutil
import pytest

from ai.bot import Question
from ai.levels import bot_named
from engine.games.jungle_brawl.game import GAME
from engine.match import Match
from tests.conformance.kits.jungle_brawl import table
from tui.play import worker as worker_module
from tui.play.worker import SearchWorker

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize("answers", [True, False], ids=["the app was stopped", "the search hangs"])
async def test_a_search_is_given_up_only_if_it_stays_silent_while_the_app_runs(
    answers, monkeypatch
):
    match, notices = Match(GAME, table(2), 1), []
    seat = match.movers()[0]
    question = Question(GAME.name, seat, match.view(seat), bot_named(GAME.name, "mcts:5"), 1)
    worker = SearchWorker(notices.append)
    process = psutil.Process(await worker.run(os.getpid))
    process.suspend()
    if not answers:
        monkeypatch.setattr(worker_module, "_GRACE_SECONDS", 0.01)
    thinking = asyncio.create_task(worker.think(question))
    await asyncio.sleep(0.01)
    loop = asyncio.get_running_loop()
    monkeypatch.setattr(loop, "time", lambda time=loop.time: time() + 3600)
    await asyncio.sleep(0.01)
    if answers:
        process.resume()
    assert (await thinking).move in match.moves(seat)
    assert bool(notices) != answers

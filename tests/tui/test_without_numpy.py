"""If numpy cannot be loaded, every game stays playable and the player is told why."""

import os
import subprocess
import sys
from datetime import date
from pathlib import Path

import pytest

from ai.evaluator.shipped import evaluator_for
from ai.levels import bot_named
from engine.catalog import GAMES
from saves.record import Record
from saves.store import Store, export
from tests.saves.making import keep, play
from tests.tui.brawl.helpers import match_of, running_brawl
from tests.tui.coach.helpers import at_a_choice, short_game
from tests.tui.helpers import click_target, running, text_of, until
from tui.coach.practice_screens import PracticeScreens
from tui.coach.review import ReviewPage
from tui.play.daily_store import DailyStore
from tui.play.destinations import ToDailyDeal, ToReplay
from tui.play.replay import Replay
from tui.play.tables import deal_for
from tui.screens.coach_panel import CoachPanel

pytestmark = [
    pytest.mark.anyio,
    pytest.mark.skipif(sys.platform == "win32", reason="needs signals"),
]
RAISES = "raise RuntimeError('It needs\\nanother processor.')"
DIES = (
    "import resource, signal; resource.setrlimit(resource.RLIMIT_CORE, (0, 0));"
    "signal.raise_signal(signal.SIGILL)"
)
CAUSES = {RAISES: "(It needs another processor)", DIES: "(illegal instruction)"}


@pytest.fixture
def break_numpy(tmp_path, monkeypatch):
    """Return a function that gives new processes a numpy with that source, and returns its cause.

    This process cannot use numpy at all, so a test fails if the app itself tries to.
    """
    evaluator_for.cache_clear()
    for module in ("numpy", "ai.evaluator.network"):
        monkeypatch.setitem(sys.modules, module, None)

    def install(source):
        (tmp_path / "numpy.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path)
        return f"numpy cannot be loaded {CAUSES[source]}"

    return install


def notices(app):
    return [notice.message for notice in app._notifications]


def words_on(app):
    return " ".join(text_of(app).split())


@pytest.mark.parametrize(
    ("game", "source"), list(zip(GAMES, (DIES, RAISES, DIES), strict=True)), ids=GAMES
)
async def test_a_hint_names_the_cause_and_the_stand_in_is_noted(game, source, break_numpy):
    cause, record = break_numpy(source), at_a_choice(game)
    async with running(lambda app: app.open_game(record)) as pilot:
        app = pilot.app
        await until(pilot, lambda: app.screen.automatic_move() is None)
        app.screen.action_hint()
        await until(pilot, lambda: cause in words_on(app))
        await click_target(pilot, app.screen.query_one(CoachPanel), 0)
        await pilot.press("escape")
        assert (record.hints, record.stand_ins) == (0, {})

        app.screen.seat.change_bots(bot_named(game, "expert"))

        def played_until_the_bot_stands_in():
            if not record.stand_ins and (moves := record.match.moves(0)):
                app.session.submit(0, moves[0])
            return record.stand_ins

        await until(pilot, played_until_the_bot_stands_in)
        assert set(record.stand_ins) == {1}
        assert notices(app) == [
            f"The opponent could not search, so it made a rule-based move: {cause}."
        ]


async def test_in_real_time_the_stand_in_plays_and_is_noted(break_numpy):
    cause = break_numpy(DIES)
    record = Record.new(match_of(bot=bot_named("brawl", "expert")))
    async with running_brawl(opening=lambda app: app.open_game(record)) as brawl:
        await brawl.begin()
        await until(brawl.pilot, lambda: set(record.stand_ins) == {1})
        brawl.wait(3000)
        assert brawl.played(1)
        assert cause in notices(brawl.app)[0]


async def test_a_move_that_cannot_be_checked_is_made_and_the_player_is_told_once(break_numpy):
    cause, record = break_numpy(RAISES), short_game(4)
    async with running(lambda app: app.open_game(record), warnings=True) as pilot:
        pilot.app.screen.play(record.match.moves(0)[0])
        await until(pilot, lambda: len(record.match.log) > 4)
        seat = pilot.app.screen.seat
        await seat.blunder_checker.prepare(seat.position())
        assert notices(pilot.app) == [f"The coach cannot check your moves: {cause}."]


async def test_the_review_the_replay_practice_and_the_daily_page_name_the_cause(break_numpy):
    cause, record = break_numpy(RAISES), short_game()
    game, day = record.match.game.name, date(2020, 1, 6)
    attempt = DailyStore(Store(), game).begin(day, deal_for(game, day), "You")
    keep(Store(), play(Store().resume(attempt.path_to_play())))
    async with running(lambda app: app.go_home(ReviewPage(record))) as pilot:
        app = pilot.app
        await until(pilot, lambda: f"The review is incomplete: {cause}" in words_on(app))

        PracticeScreens(app, [Replay(record, 0).exercise("You", 4)]).show_next()
        await until(pilot, lambda: "Practice " in text_of(app))
        app.screen.play_plan(short_game(4).match.moves(0)[:1])
        await until(pilot, lambda: cause in words_on(app) and "verdict" in text_of(app))

        app.go(ToDailyDeal(game, day))
        await until(pilot, lambda: "No grade: numpy" in text_of(app))
        await until(pilot, lambda: "Expert cannot play it: numpy" in text_of(app))

        app.go(ToReplay(record))
        await until(pilot, lambda: notices(app) == [f"The coach cannot mark the moves: {cause}."])


@pytest.mark.parametrize("source", CAUSES, ids=["raises", "dies"])
def test_a_command_gives_one_line(source, tmp_path):
    (tmp_path / "numpy.py").write_text(source)
    export(short_game(), tmp_path / "game.cjsave")
    path = os.pathsep.join(map(str, (tmp_path, Path(__file__).parents[2])))
    done = subprocess.run(
        [sys.executable, "-m", "tui", "review", tmp_path / "game.cjsave"],
        env=os.environ | {"PYTHONPATH": path},
        capture_output=True,
        text=True,
        timeout=60,
    )
    said = f"cardjungle: cannot start: numpy cannot be loaded {CAUSES[source]}\n"
    assert (done.returncode, done.stderr) == (1, said)

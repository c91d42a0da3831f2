"""Every mode can be played, and saved, without a screen."""

import json
import subprocess
import sys
from pathlib import Path

from engine.modes.streaks import streak
from saves.expeditions import logbook_file
from saves.store import Store
from tests.play.whole_games import GAME, MONDAY
from tests.saves.making import tally
from tui.play.daily_store import DailyStore


def test_a_whole_expedition_and_a_daily_deal_are_played_and_saved_without_importing_textual():
    command = [sys.executable, "-m", "tests.play.whole_games"]
    output = subprocess.check_output(command, cwd=Path(__file__).parents[2], timeout=600)
    findings, store = json.loads(output), Store()
    assert findings["textual"] == []

    run = logbook_file(store, GAME).read().run
    assert run.is_finished or run.lives == 0
    assert any(visit.taken for visit in run.visits)
    *stops, daily = findings["texts"]
    assert ["The stop is yours." in text for text in stops] == [a.score == 1 for a in run.attempts]
    assert findings["first_steps"] == ["Back to the trail"] * len(stops) + [
        "Back to the daily deal"
    ]

    assert streak(DailyStore(store, GAME).days(), MONDAY) == 1
    assert "Rating" in daily
    assert (len(store.finished()), store.unfinished()) == (len(stops) + 1, [])
    assert tally(store, GAME).played == 1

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
    won = [attempt.score == 1 for attempt in run.attempts]
    assert ["coins and a reward." in text for text in stops[:-1]] == won[:-1]
    assert ("The boss is beaten!" if run.is_finished else "your last life") in stops[-1]
    assert findings["first_steps"] == [
        *("Choose your reward" if is_won else "Back to the trail" for is_won in won[:-1]),
        "See how it ends" if run.is_finished else "See your score",
        "Back to the daily deal",
    ]

    assert streak(DailyStore(store, GAME).days(), MONDAY) == 1
    assert "Rating" in daily
    assert (len(store.finished()), store.unfinished()) == (len(stops) + 1, [])
    assert tally(store, GAME).played == 1

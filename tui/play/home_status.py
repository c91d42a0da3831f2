"""The state of expeditions and daily deals, for the home page. Damaged files are ignored."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from engine.catalog import GAMES
from engine.modes.expedition.runs import with_result
from engine.modes.streaks import streak
from saves.dailies import daily_file
from saves.errors import SaveError
from saves.expeditions import logbook_file
from saves.record import id_for
from saves.store import Store
from tui.play.daily_calendar import calendar_of


class RunUnderWay(NamedTuple):
    """An expedition that has been started and is not over."""

    played: float
    """The time at which the run last changed, in seconds since the epoch."""
    game: str


def latest_run_under_way(store: Store) -> RunUnderWay | None:
    """Return the unfinished expedition that was played most recently, if there is one."""
    found, results = [], store.results.read_occasions().results
    for game in GAMES:
        with suppress(SaveError, OSError):
            run = (file := logbook_file(store, game)).read().under_way
            # The logbook follows a result only when the expedition is next opened.
            if (
                run
                and run.playing is not None
                and (last := results.get(id_for(game, run.occasion)))
            ):
                run = with_result(run, last.score)
            if run and not run.is_over:
                found.append(RunUnderWay(file.path.stat().st_mtime, game))
    return max(found, default=None)


def longest_daily_streak(store: Store, today: date) -> tuple[str, str]:
    """Return the game with the longest current streak of daily deals, and a label for it."""
    history, old = store.results.read_occasions(), {}
    with suppress(SaveError):
        old = daily_file(store).read().games
    games = {game: calendar_of(history, game, old.get(game, {})) for game in GAMES}
    game = max(GAMES, key=lambda game: streak(games[game], today))
    if not (days := streak(games[game], today)):
        return game, ""
    has_played_today = today in games[game] and games[game][today].attempt
    return game, f"streak of {days}" + ("" if has_played_today else ", play today")

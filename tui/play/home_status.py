"""The state of expeditions and daily deals, for the home page. Damaged files are ignored."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from engine.catalog import GAMES
from engine.modes.streaks import streak
from saves.dailies import daily_file
from saves.errors import SaveError
from saves.expeditions import logbook_file
from saves.store import Store


class RunUnderWay(NamedTuple):
    """An expedition that has been started and is not over."""

    played: float
    """The time at which the run last changed, in seconds since the epoch."""
    game: str


def latest_run_under_way(store: Store) -> RunUnderWay | None:
    """Return the unfinished expedition that was played most recently, if there is one."""
    found = []
    for game in GAMES:
        with suppress(SaveError, OSError):
            if (file := logbook_file(store, game)).read().under_way:
                found.append(RunUnderWay(file.path.stat().st_mtime, game))
    return max(found, default=None)


def longest_daily_streak(store: Store, today: date) -> tuple[str, str]:
    """Return the game with the longest current streak of daily deals, and a label for it."""
    games = {}
    with suppress(SaveError):
        games = daily_file(store).read().games
    game = max(GAMES, key=lambda game: streak(games.get(game, {}), today))
    if not (days := streak(games.get(game, {}), today)):
        return game, ""
    has_played_today = today in games[game] and games[game][today].attempt
    return game, f"streak of {days}" + ("" if has_played_today else ", play today")

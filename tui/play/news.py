"""What the home screen says of expeditions and daily deals. A damaged file is no news."""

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
    played: float
    """When it last changed, in seconds since the epoch."""
    game: str


def expedition_under_way(store: Store) -> RunUnderWay | None:
    """The one that was played last."""
    found = []
    for game in GAMES:
        with suppress(SaveError, OSError):
            if (file := logbook_file(store, game)).read().under_way:
                found.append(RunUnderWay(file.path.stat().st_mtime, game))
    return max(found, default=None)


def daily_news(store: Store) -> tuple[str, str]:
    """The game with the longest streak, and a few words on that."""
    games, today = {}, date.today()
    with suppress(SaveError):
        games = daily_file(store).read().games
    game = max(GAMES, key=lambda game: streak(games.get(game, {}), today))
    if not (days := streak(games.get(game, {}), today)):
        return game, ""
    is_kept = today in games[game] and games[game][today].attempt
    return game, f"streak of {days}" + ("" if is_kept else ", play today")

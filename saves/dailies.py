"""Reads `daily.msgpack`, in which releases before the record of results kept the daily deals."""

from datetime import date

from msgspec import Struct

from engine.modes.streaks import Day
from saves.data_file import DataFile
from saves.envelope import Envelope
from saves.store import Store

DAILIES = Envelope("daily file", magic="cardjungle daily", version=1)


class Dailies(Struct, frozen=True):
    """The contents of the daily file."""

    games: dict[str, dict[date, Day]] = {}
    """The player's result at each daily deal, by the game's name and then by date."""


def daily_file(store: Store) -> DataFile[Dailies]:
    """Return the file that holds the daily results from before there was a record of results."""
    return DataFile(store.home / "daily.msgpack", DAILIES, Dailies, _joined)


def _joined(ours: Dailies, theirs: Dailies) -> Dailies:
    """Return the days of both files. Where both have a result for a day, the first file's wins."""
    games = {game: dict(days) for game, days in ours.games.items()}
    for game, days in theirs.games.items():
        known = games.setdefault(game, {})
        known |= {when: known.get(when, Day()).joined(day) for when, day in days.items()}
    return Dailies(games)

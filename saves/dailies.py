"""The file that holds the player's results at the daily deals."""

from datetime import date

from msgspec import Struct

from engine.modes.streaks import Day
from saves.data_file import DataFile
from saves.envelope import Envelope
from saves.store import Store

DAILIES = Envelope("daily file", magic="cardjungle daily", version=1)


class Dailies(Struct, frozen=True):
    """The player's saved results at the daily deals, which are games whose shuffle is fixed by the
    date."""

    games: dict[str, dict[date, Day]] = {}
    """The player's result at each daily deal, by the game's name and then by date."""


def daily_file(store: Store) -> DataFile[Dailies]:
    """Return the file that holds the player's results at every game's daily deals."""
    return DataFile(store.home / "daily.msgpack", DAILIES, Dailies)

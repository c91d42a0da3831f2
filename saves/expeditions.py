"""The file that holds a game's expedition logbook: the latest run and the best runs."""

from engine.modes.expedition.state import Logbook
from saves.data_file import DataFile
from saves.envelope import Envelope
from saves.store import Store

EXPEDITIONS = Envelope("expedition file", magic="cardjungle expeditions", version=1)


def logbook_file(store: Store, game: str) -> DataFile[Logbook]:
    """Return the file that holds the player's latest and best expeditions in a game."""
    return DataFile(store.home / "expeditions" / f"{game}.msgpack", EXPEDITIONS, Logbook)

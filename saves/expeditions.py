"""The file that holds a game's expedition logbook."""

from engine.modes.expedition.state import Logbook
from saves.envelope import Envelope
from saves.kept_file import KeptFile
from saves.store import Store

EXPEDITIONS = Envelope("expedition file", magic="cardjungle expeditions", version=1)


def logbook_file(store: Store, game: str) -> KeptFile[Logbook]:
    return KeptFile(store.home / "expeditions" / f"{game}.msgpack", EXPEDITIONS, Logbook)

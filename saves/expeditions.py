"""The file that holds a game's expedition logbook: the latest run and the best runs."""

from engine.modes.expedition.state import Logbook
from saves.data_file import DataFile
from saves.envelope import Envelope
from saves.store import Store

EXPEDITIONS = Envelope("expedition file", magic="cardjungle expeditions", version=1)


def logbook_file(store: Store, game: str) -> DataFile[Logbook]:
    """Return the file that holds the player's latest and best expeditions in a game."""

    def joined(ours: Logbook, theirs: Logbook) -> Logbook:
        # Another game's file would pass for a copy if its name began with this game's.
        return ours.joined(theirs) if theirs.run and theirs.run.campaign.game == game else ours

    return DataFile(store.home / "expeditions" / f"{game}.msgpack", EXPEDITIONS, Logbook, joined)

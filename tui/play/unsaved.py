"""Goes on trying to write the games and results that the disk refused, until the program ends."""

from contextlib import suppress
from pathlib import Path

from saves.errors import SaveError
from saves.record import Record
from saves.store import Store
from tui.play.session import AnySession

_SILENT_DISK = "the disk is not answering"


class Unsaved:
    """The games that the player has left while they could not be saved."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._sessions: list[AnySession] = []

    def leave(self, session: AnySession) -> str | None:
        """Leave a game. If it cannot be saved yet, keep it and return the reason."""
        if session.leave():
            return None
        self._sessions.append(session)
        return session.save_error or _SILENT_DISK

    def take(self, path: Path) -> Record | None:
        """Return the game that could not be saved to this path, for further play, if it is here.

        It is newer than the file, which would take back the player's last moves.
        """
        for session in self._sessions:
            if path == self._store.path_while_unfinished(session.record.id):
                self._sessions.remove(session)
                session.close()
                return session.record
        return None

    def retry(self) -> None:
        """Release the games that are saved by now, and write any results that are waiting."""
        for session in [each for each in self._sessions if each.is_on_disk]:
            self._sessions.remove(session)
            session.close()
        with suppress(SaveError):  # A result that is never written is taken from its save.
            self._store.results.flush()

    def close(self) -> str | None:
        """Try everything one last time, and return why a game is still not saved, if any."""
        sessions, self._sessions = self._sessions, []
        failures = [each.save_error or _SILENT_DISK for each in sessions if not each.close()]
        self.retry()
        return next(iter(failures), None)

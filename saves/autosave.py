"""Saves a game after every move, in a thread, so that no key waits for the disk."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from saves import disk
from saves.errors import cause_of, file_errors
from saves.folder import UNFINISHED, Folder
from saves.format import contents_of
from saves.record import Record, new_id
from saves.store import Store

RETRY_SECONDS = 1.0
CLOSE_SECONDS = 5.0
"""How long `close` waits for a disk that does not answer."""


class Autosaver:
    """Holds a game's lock and writes its record from a thread of its own.

    `on_trouble` is called from that thread: with the cause when saving starts to fail, and with
    None when it works again. It should post a message, and not wait for the screen.
    """

    def __init__(
        self, store: Store, record: Record, on_trouble: Callable[[str | None], None]
    ) -> None:
        self._store = store
        self._record = record
        self._on_trouble = on_trouble
        self._release: disk.Unlock | None = None
        self._wake = threading.Condition()
        self._pending: dict[str, Any] | Exception | None = None
        """The newest contents that are not on disk, or why they could not be taken."""
        self._newest = self._written = record.match.revision
        """The match's revision in the newest contents, and in those on disk."""
        self._failing = False
        self._closing = False
        with suppress(OSError):  # The first write tries again, and reports.
            self._take_lock()
        self._thread = threading.Thread(target=self._run, name="autosave", daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        """A write is on its way. Bots wait for it, so that a kill loses at most one move."""
        return self._pending is not None and not self._failing and not self._closing

    def save(self) -> None:
        """Takes the record as it is now. Never raises, and never waits for the disk."""
        contents: dict[str, Any] | Exception
        try:
            contents = contents_of(self._record)
        except Exception as error:  # Whatever it is, play goes on with a notice.
            contents = error
        with self._wake:
            self._pending, self._newest = contents, self._record.match.revision
            self._wake.notify_all()

    def catch_up(self, seconds: float) -> None:
        """Waits, that long at most, if the last move is still on its way to the disk."""
        with self._wake:
            self._wake.wait_for(lambda: self._written == self._newest or not self.busy, seconds)

    def close(self) -> bool:
        """Writes what is pending and frees the game. Returns whether all is on disk."""
        with self._wake:
            self._closing = True
            self._wake.notify_all()
        self._thread.join(CLOSE_SECONDS)
        return self._pending is None

    def _run(self) -> None:
        closing = False
        while not closing:
            with self._wake:
                self._wake.wait_for(lambda: self._pending is not None or self._closing)
                contents, revision, closing = self._pending, self._newest, self._closing
            if contents is None:
                break
            trouble = self._write(contents)
            self._report(trouble)
            with self._wake:
                self._failing, self._written = trouble is not None, revision
                self._wake.notify_all()
                if self._pending is contents and trouble is None:
                    self._pending = None
                elif self._pending is contents and not self._closing:
                    self._wake.wait(RETRY_SECONDS)
        if self._release:
            self._release()

    def _report(self, trouble: str | None) -> None:
        if (trouble is not None) != self._failing and not self._closing:
            with suppress(Exception):  # A screen that has gone must not stop the saving.
                self._on_trouble(trouble)

    def _write(self, contents: dict[str, Any] | Exception) -> str | None:
        """Writes the contents. Returns None, or else why that failed."""
        if isinstance(contents, Exception):
            return f"cannot save this game: {cause_of(contents)}"
        record = self._record
        try:
            with file_errors(self._store.home, "save in"):
                self._take_lock()
            contents["summary"]["id"], contents["history"]["parent"] = record.id, record.parent
            record.checksum = self._store.write(contents) or record.checksum
        except Exception as error:
            return cause_of(error)
        return None

    def _take_lock(self) -> None:
        """Takes the lock. If another copy has the game, or has played on, this becomes a fork."""
        record, folder = self._record, Folder(self._store.home / UNFINISHED)
        # No lock stops a sync tool from bringing in the moves made on another machine.
        if self._release and folder.was_replaced(record.id, record.checksum):
            self._release()
            self._release = None
        while self._release is None:
            release = self._store.hold(record.id)
            try:
                if release and self._store.is_as_left(record.id, record.checksum):
                    self._release = release
                else:
                    record.parent, record.id, record.checksum = record.id, new_id(), None
            finally:
                if release and not self._release:
                    release()

"""Saves a game after every move, in a thread, so that no key waits for the disk."""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from engine.errors import cause_of
from saves import disk
from saves.errors import file_errors
from saves.format import contents_of
from saves.record import Record
from saves.store import Store

RETRY_SECONDS = 1.0
CLOSE_SECONDS = 5.0
"""The longest time that `Autosaver.flush` and `Autosaver.close` wait for the last write."""


class Autosaver:
    """Holds a game's lock and writes its record from a background thread.

    `on_error` is called from that thread: with the cause when saving starts to fail, and with None
    when it works again. It should post a message, and not wait for the screen.
    """

    def __init__(
        self, store: Store, record: Record, on_error: Callable[[str | None], None]
    ) -> None:
        self._store = store
        self._record = record
        self._on_error = on_error
        self._unlock: disk.Unlock | None = None
        self._wake = threading.Condition()
        self._pending: dict[str, Any] | Exception | None = None
        """The newest contents that are not yet on disk, or the error raised in preparing them."""
        self._newest = self._written = record.match.revision
        """The match's revision when `save` was last called, and in the last write tried."""
        self._failing = False
        self._closing = False
        with suppress(OSError):  # The first write tries again, and reports.
            self._take_lock()
        self._thread = threading.Thread(target=self._run, name="autosave", daemon=True)
        self._thread.start()

    @property
    def busy(self) -> bool:
        """Whether a write is in progress. Bots wait for it, so a kill loses at most one move."""
        return self._pending is not None and not self._failing and not self._closing

    @property
    def is_up_to_date(self) -> bool:
        """Whether all that was queued is on disk."""
        return self._pending is None

    def save(self) -> None:
        """Queue the game's present state to be written. This never raises or waits for the disk."""
        contents: dict[str, Any] | Exception
        try:
            contents = contents_of(self._record)
        except Exception as error:  # Play must go on, with a notice, whatever the error is.
            contents = error
        with self._wake:
            self._pending, self._newest = contents, self._record.match.revision
            self._wake.notify_all()

    def wait_until_written(self, seconds: float) -> None:
        """Wait until the last move has been written or has failed to be, for `seconds` at most."""
        with self._wake:
            self._wake.wait_for(lambda: self._written == self._newest or not self.busy, seconds)

    def flush(self) -> bool:
        """Wait until what is queued is written or has failed. Return whether it is on disk.

        After a failure, the writing is still tried again until `close` is called.
        """
        with self._wake:
            self._wake.wait_for(lambda: not self.busy, CLOSE_SECONDS)
            return self.is_up_to_date

    def close(self) -> bool:
        """Write anything that is queued and unlock the game. Return whether all was written."""
        with self._wake:
            self._closing = True
            self._wake.notify_all()
        self._thread.join(CLOSE_SECONDS)
        return self.is_up_to_date

    def _run(self) -> None:
        """Write whatever is queued until `close` is called, retrying any write that fails."""
        closing = False
        while not closing:
            with self._wake:
                self._wake.wait_for(lambda: self._pending is not None or self._closing)
                contents, revision, closing = self._pending, self._newest, self._closing
            if contents is None:
                break
            failure = self._write(contents)
            self._report(failure)
            with self._wake:
                self._failing, self._written = failure is not None, revision
                self._wake.notify_all()
                if self._pending is contents and failure is None:
                    self._pending = None
                elif self._pending is contents and not self._closing:
                    self._wake.wait(RETRY_SECONDS)
        if self._unlock:
            self._unlock()

    def _report(self, failure: str | None) -> None:
        """Call `on_error` if saving has just started to fail, or has just started to work again."""
        if (failure is not None) != self._failing and not self._closing:
            with suppress(Exception):  # A screen that has gone must not stop the saving.
                self._on_error(failure)

    def _write(self, contents: dict[str, Any] | Exception) -> str | None:
        """Write the contents to the store. Return the cause of any failure, or else None."""
        if isinstance(contents, Exception):
            return f"cannot save this game: {cause_of(contents)}"
        record = self._record
        try:
            with file_errors(self._store.home, "save in"):
                self._take_lock()
            contents["summary"] |= {"id": record.id, "kind": record.kind}
            contents["summary"]["is_rated"] = record.is_rated
            contents["history"]["parent"] = record.parent
            record.checksum = self._store.write(contents) or record.checksum
        except Exception as error:
            return cause_of(error)
        return None

    def _take_lock(self) -> None:
        """Lock the game for writing.

        If another running app holds the lock or has changed the file, the game first gets a new id.
        """
        record = self._record
        # No lock stops a sync tool from bringing in the moves made on another machine.
        if self._unlock and self._store.was_replaced(record.id, record.checksum):
            self._unlock()
            self._unlock = None
        while self._unlock is None:
            unlock = self._store.lock_game(record.id)
            try:
                if unlock and self._store.is_unchanged(record.id, record.checksum):
                    self._unlock = unlock
                else:
                    record.become_a_copy()
            finally:
                if unlock and not self._unlock:
                    unlock()

"""Writes to a terminal that may be slow, may stop reading, or may be gone."""

import os
import select
import threading
import time

_TIMEOUT_SECONDS = 1.0
_CHUNK_BYTES = 1024
_BACKLOG_BYTES = 1 << 16


class Output:
    """Writes to the terminal from a thread. Unlike Textual's writer, it never blocks for long."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._changed = threading.Condition()
        self._backlog = bytearray()
        self._writing_since: float | None = None
        threading.Thread(target=self._keep_writing, name="terminal output", daemon=True).start()

    @property
    def is_stuck(self) -> bool:
        """Whether the terminal has accepted no output for over a second."""
        since = self._writing_since
        return since is not None and time.monotonic() - since > _TIMEOUT_SECONDS

    def write(self, data: bytes) -> None:
        """Queue the data, first waiting up to a second if the terminal has fallen far behind."""
        with self._changed:
            self._changed.wait_for(
                lambda: len(self._backlog) < _BACKLOG_BYTES or self.is_stuck, _TIMEOUT_SECONDS
            )
            self._backlog += data
            self._changed.notify_all()

    def drain(self) -> bool:
        """Wait up to a second for all queued output to be written, and return whether it was."""
        with self._changed:
            return self._changed.wait_for(
                lambda: not self._backlog and self._writing_since is None, _TIMEOUT_SECONDS
            )

    def has_room(self) -> bool:
        """Return whether the terminal can accept more output, waiting up to a second for that."""
        return bool(select.select([], [self._descriptor], [], _TIMEOUT_SECONDS)[1])

    def discard(self) -> None:
        """Drop all queued output that has not been written yet."""
        with self._changed:
            self._backlog.clear()

    def _keep_writing(self) -> None:
        """Write the queued output to the terminal, for ever. This runs in its own thread."""
        while True:
            with self._changed:
                self._writing_since = None
                self._changed.notify_all()
                self._changed.wait_for(lambda: self._backlog)
                chunk = self._backlog[:_CHUNK_BYTES]
                del self._backlog[:_CHUNK_BYTES]
                self._writing_since = time.monotonic()
            try:
                while chunk:
                    del chunk[: os.write(self._descriptor, chunk)]
            except OSError:  # The terminal is gone.
                self.discard()

"""Writes to a terminal that may be slow, may stop reading, or may be gone."""

import os
import select
import threading
import time

_PATIENCE_SECONDS = 1.0
_CHUNK_BYTES = 1024
_BACKLOG_BYTES = 1 << 16


class Output:
    """Writes from a thread. Textual's own writer would wait for a stuck terminal for ever."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._changed = threading.Condition()
        self._backlog = bytearray()
        self._writing_since: float | None = None
        threading.Thread(target=self._run, name="terminal output", daemon=True).start()

    @property
    def is_stuck(self) -> bool:
        """Whether the terminal has taken nothing for a while."""
        since = self._writing_since
        return since is not None and time.monotonic() - since > _PATIENCE_SECONDS

    def write(self, data: bytes) -> None:
        """Waits a little for a slow terminal, so that the picture does not fall far behind."""
        with self._changed:
            self._changed.wait_for(
                lambda: len(self._backlog) < _BACKLOG_BYTES or self.is_stuck, _PATIENCE_SECONDS
            )
            self._backlog += data
            self._changed.notify_all()

    def drain(self) -> bool:
        """Waits a little for everything to be written. Returns whether it was."""
        with self._changed:
            return self._changed.wait_for(
                lambda: not self._backlog and self._writing_since is None, _PATIENCE_SECONDS
            )

    def has_room(self) -> bool:
        """Waits a little for the terminal to be able to take more. Returns whether it can."""
        return bool(select.select([], [self._descriptor], [], _PATIENCE_SECONDS)[1])

    def discard(self) -> None:
        with self._changed:
            self._backlog.clear()

    def _run(self) -> None:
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

"""A small file that is kept as safely as a game: versioned, locked, and with a previous copy."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from saves import disk
from saves.envelope import MAX_BYTES, Envelope
from saves.errors import DamagedError, SaveError, file_errors
from saves.validation import validated

Contents = TypeVar("Contents")
_LOCK_SECONDS = 2.0


class KeptFile(Generic[Contents]):
    """Raises `SaveError` if it cannot be used. The previous copy stands in for a damaged file."""

    def __init__(self, path: Path, envelope: Envelope, schema: type[Contents]) -> None:
        """The schema's defaults are the contents of a file that is not there yet."""
        self.path = path
        self._previous = path.with_name(f"{path.name}.bak")
        self._envelope, self._schema = envelope, schema
        self.notice: str | None = None
        """Set when the previous copy has had to stand in."""

    def read(self) -> Contents:
        with file_errors(self.path, "open"):
            return self._read()

    def update(self, change: Callable[[Contents], Contents]) -> Contents:
        """Changes the file as it is on disk, so that two running copies lose nothing.

        If both copies are damaged, they are set aside and the file starts afresh.
        """
        with file_errors(self.path, "write"):
            release = disk.lock(self.path.with_suffix(".lock"), _LOCK_SECONDS)
            if release is None:
                raise SaveError("another running copy holds it")
            try:
                before = self._read_or_set_aside()
                after = change(before)
                if after != before:
                    raw = self._packed(after)
                    is_new = before == self._schema()
                    disk.write(self._previous, raw if is_new else self._packed(before))
                    disk.write(self.path, raw)
            finally:
                release()
        return after

    def _read(self) -> Contents:
        try:
            return self._unpacked(self.path)
        except (FileNotFoundError, NotADirectoryError):
            return self._unpacked(self._previous) if self._previous.exists() else self._schema()
        except DamagedError:
            if not self._previous.exists():
                raise
            self.notice = f"{self.path} is damaged. Its previous copy, a step behind, stands in."
            return self._unpacked(self._previous)

    def _read_or_set_aside(self) -> Contents:
        try:
            return self._read()
        except DamagedError:
            for path in filter(Path.exists, (self.path, self._previous)):
                disk.move(path, path.with_name(f"{path.name}.damaged"))
            return self._schema()

    def _packed(self, contents: Contents) -> bytes:
        return self._envelope.pack(msgspec.to_builtins(contents))

    def _unpacked(self, path: Path) -> Contents:
        return validated(self._envelope.unpack(disk.read(path, MAX_BYTES)), self._schema)

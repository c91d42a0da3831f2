"""Reads and updates the small files beside the saves: settings, expeditions, dailies, practice."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

import msgspec

from saves import disk
from saves.envelope import MAX_BYTES, Envelope
from saves.errors import DamagedError, SaveError, file_errors
from saves.validation import validated

Contents = TypeVar("Contents")
_LOCK_SECONDS = 2.0
_OWN_SUFFIXES = (".bak", ".tmp", ".lock", ".pid", ".damaged")
"""The endings of the files that we keep beside a data file. None of them is a conflict copy."""


class DataFile(Generic[Contents]):
    """A versioned file that holds one object, which several running copies can safely update.

    Its methods raise `SaveError` if the file cannot be used, or is from a newer release.
    """

    has_backup = True
    """Whether the previous contents are kept in a `.bak`, to replace a lost or damaged file."""

    def __init__(
        self,
        path: Path,
        envelope: Envelope,
        schema: type[Contents],
        join: Callable[[Contents, Contents], Contents] | None = None,
    ) -> None:
        """Open the file. `schema` is the class of its contents, whose fields all need defaults.

        If `join` is given, it adds to the contents those of each conflict copy that a sync tool has
        left beside the file. The copies stay, so joining one twice must change nothing.
        """
        self.path = path
        self._backup = disk.backup_of(path)
        self._envelope, self._schema, self._join = envelope, schema, join
        self.notice: str | None = None
        """A warning for the player, set when the file was damaged and its backup was read."""

    def read(self) -> Contents:
        """Return the file's contents, or the schema's defaults if there is no file yet."""
        with file_errors(self.path, "open"):
            return self._with_conflict_copies(self._read() or self._schema())

    def update(
        self, change: Callable[[Contents], Contents], fallback: Contents | None = None
    ) -> Contents:
        """Lock the file, apply `change` to what it holds, and write and return the result.

        If nothing can be read, any damaged files are kept as `.damaged`, and `change` is applied
        to `fallback`, or else to the schema's defaults.
        """
        with file_errors(self.path, "write"):
            unlock = disk.lock(self.path.with_suffix(".lock"), _LOCK_SECONDS)
            with disk.holding(unlock, "another running copy holds it"):
                before = self._read_or_set_aside() or fallback or self._schema()
                after = change(self._with_conflict_copies(before))
                if self.has_backup and after == before:  # Writing would lose the older contents.
                    return after
                raw = self.pack(after)
                if self.has_backup:
                    disk.write(self._backup, raw if before == self._schema() else self.pack(before))
                disk.write(self.path, raw)
        return after

    def pack(self, contents: Contents) -> bytes:
        """Return the bytes of a file that holds the contents."""
        return self._envelope.pack(msgspec.to_builtins(contents))

    def unpack(self, raw: bytes) -> Contents:
        """Return the contents of a file's bytes. A field that is missing takes its default."""
        return validated(self._envelope.unpack(raw), self._schema)

    def _with_conflict_copies(self, contents: Contents) -> Contents:
        """Return the contents, joined with those of each conflict copy that can be read."""
        if self._join:
            # Every sync tool keeps the start of the name, and adds words of its own.
            for copy in sorted(self.path.parent.glob(f"{self.path.stem}*")):
                if copy != self.path and copy.suffix not in _OWN_SUFFIXES:
                    with suppress(OSError, SaveError):
                        contents = self._join(contents, self.unpack(disk.read(copy, MAX_BYTES)))
        return contents

    def _read(self) -> Contents | None:
        """Return the contents of the file, or else of its backup, or None if neither exists."""
        try:
            return self.unpack(disk.read(self.path, MAX_BYTES))
        except (FileNotFoundError, NotADirectoryError):
            disk.check_links(self.path)
            if not (self.has_backup and self._backup.exists()):
                return None
        except DamagedError:
            if not (self.has_backup and self._backup.exists()):
                raise
            self.notice = f"{self.path} is damaged. Its previous copy, a step behind, stands in."
        return self.unpack(disk.read(self._backup, MAX_BYTES))

    def _read_or_set_aside(self) -> Contents | None:
        """Return the contents of the file or its backup, or None if neither can be read.

        In that case any damaged files are kept with the suffix `.damaged`.
        """
        try:
            return self._read()
        except DamagedError:
            if self.has_backup:
                for path in filter(Path.exists, (self.path, self._backup)):
                    disk.move(path, path.with_name(f"{path.name}.damaged"))
            else:
                disk.copy_as_damaged(self.path)
            return None

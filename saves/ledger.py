"""A list of entries on disk that only grows, and that a sync tool cannot put into conflict.

New entries go into a new file with a random name, and no file is ever changed. So writing needs no
lock, and the files of several machines join simply by lying in one folder.
"""

import os
import threading
from collections.abc import Hashable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from saves import disk
from saves.envelope import MAX_BYTES, Envelope
from saves.errors import DamagedError, SaveError, damaged, file_errors

Entry = TypeVar("Entry", bound=Hashable)
SUFFIX = ".ledger"
_FEW = 100
"""Once this many files each hold fewer entries than this, they are merged to keep reading quick."""
_MOST_IN_A_FILE = 1000
"""The most entries that one file holds, which keeps it well within `MAX_BYTES`."""


class Ledger(Generic[Entry]):
    """The entries in one folder, with any that are still waiting to be written there.

    The same entry may appear more than once, as when a sync tool has made a copy of a file.
    """

    def __init__(
        self, folder: Path, envelope: Envelope, entry_type: Any, is_cache: bool = False
    ) -> None:
        """Open the ledger, whose entries are of `entry_type`.

        Each file has a second copy, from which it is mended if it is damaged. A cache has no second
        copies, and its damaged files are deleted.
        """
        self.folder, self._envelope, self._is_cache = folder, envelope, is_cache
        self._decoder = msgspec.msgpack.Decoder(list[entry_type])
        self._files: dict[str, list[Entry]] = {}
        """The entries of each file that has been read, by the file's name."""
        self._unwritten: list[Entry] = []
        self._lock = threading.RLock()
        self.problem: str | None = None
        """The reason that the last reading missed some entries, if it did."""

    def check_reachable(self) -> None:
        """Raise `SaveError` if the ledger's folder cannot be listed, as when its disk is away."""
        self._file_names()

    def entries(self) -> list[Entry]:
        """Return every entry that can be read, in no particular order. This never raises."""
        with self._lock:
            self._read_folder()
            return [each for group in (*self._files.values(), self._unwritten) for each in group]

    def add(self, entries: Sequence[Entry]) -> None:
        """Add the entries. If they cannot be written, they are kept in memory for `flush`."""
        with self._lock, suppress(SaveError):
            self._unwritten += entries
            self.flush()

    def add_or_fail(self, entry: Entry) -> None:
        """Write the entry to disk now, or else raise `SaveError` and leave it out."""
        with self._lock:
            self._write([entry])

    def flush(self) -> None:
        """Write the entries that are waiting in memory, if there are any, or raise `SaveError`."""
        with self._lock:
            while self._unwritten:
                self._write(self._unwritten[:_MOST_IN_A_FILE])
                del self._unwritten[:_MOST_IN_A_FILE]
                self._merge_small_files()

    def _write(self, entries: list[Entry]) -> None:
        """Write the entries to a new file, and then to its second copy."""
        path = self.folder / f"{os.urandom(8).hex()}{SUFFIX}"
        with file_errors(self.folder, "write in"):
            raw = self._envelope.pack({"entries": msgspec.msgpack.encode(entries)})
            disk.write(path, raw)
        self._files[path.name] = entries
        if not self._is_cache:
            with suppress(OSError):
                disk.write(disk.backup_of(path), raw)

    def _merge_small_files(self) -> None:
        """Replace the small files with larger ones, if there are many. A failure loses nothing."""
        small = [name for name, entries in self._files.items() if len(entries) < _FEW]
        if len(small) < _FEW:
            return
        # A sync tool may bring back files that have been merged once already.
        merged = {each for group in self._files.values() if len(group) >= _FEW for each in group}
        entries = list({each for name in small for each in self._files[name]} - merged)
        with suppress(SaveError, OSError):
            for start in range(0, len(entries), _MOST_IN_A_FILE):
                self._write(entries[start : start + _MOST_IN_A_FILE])
            for name in small:
                disk.backup_of(self.folder / name).unlink(missing_ok=True)
                (self.folder / name).unlink(missing_ok=True)
                del self._files[name]

    def _read_folder(self) -> None:
        """Read the files that are new to this ledger, and forget those that have gone."""
        self.problem = None
        try:
            names = self._file_names()
        except SaveError as error:  # What was read before the disk went away is still true.
            self.problem = str(error)
            return
        self._files = {name: self._files[name] for name in names & self._files.keys()}
        for name in names - self._files.keys():
            try:
                self._files[name] = self._read_or_mend(self.folder / name)
            except SaveError as error:
                self.problem = str(error)
        if self.problem and self._file_names_changed_from(names):
            self._read_folder()  # Another running copy has merged the files meanwhile.

    def _file_names_changed_from(self, names: set[str]) -> bool:
        """Return whether the folder now holds other files than those with these names."""
        with suppress(SaveError):
            return self._file_names() != names
        return False

    def _file_names(self) -> set[str]:
        """Return the names of the ledger's files, counting one of which only a copy is left."""
        with file_errors(self.folder, "open"):
            try:
                names = [path.name for path in self.folder.iterdir()]
            except FileNotFoundError:
                disk.check_links(self.folder / SUFFIX)
                return set()
        # macOS leaves a hidden `._NAME` beside each file on some disks.
        ours = (name for name in names if SUFFIX in name and name[0] != ".")
        return {name.removesuffix(".bak") for name in ours if not name.endswith(".tmp")}

    def _read_or_mend(self, path: Path) -> list[Entry]:
        """Return a file's entries. If it is damaged or missing, use its second copy to mend it."""
        with file_errors(path, "open"):
            try:
                return self._unpack(disk.read(path, MAX_BYTES))
            except (DamagedError, FileNotFoundError):
                if self._is_cache:
                    path.unlink(missing_ok=True)
                    return []
                if not disk.backup_of(path).exists():
                    raise
            entries = self._unpack(raw := disk.read(disk.backup_of(path), MAX_BYTES))
        with suppress(OSError):
            disk.write(path, raw)
        return entries

    def _unpack(self, raw: bytes) -> list[Entry]:
        """Return the entries in a file's bytes. Raise `DamagedError` or `NewerError` if bad."""
        try:
            entries: list[Entry] = self._decoder.decode(self._envelope.unpack(raw)["entries"])
        except (msgspec.DecodeError, KeyError, TypeError) as error:
            raise damaged("its entries cannot be read") from error
        return entries

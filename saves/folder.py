"""Lists the saves in one folder, and sorts them by when they were played."""

import os
import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from engine.text import printable
from saves import disk, index
from saves.envelope import MAX_BYTES
from saves.errors import SaveError, file_errors
from saves.format import unpack_summary
from saves.record import Summary

SUFFIX = ".cjsave"

_BATCH = 16
"""The number of save files that `Folder.recent` opens at a time."""
_WORTH_INDEXING = 100
"""How many saves must have changed before the cached index of their summaries is rewritten."""


@dataclass(frozen=True, slots=True)
class Listing:
    """One entry in a list of saves: a file, with its summary or the reason it will not open."""

    path: Path
    summary: Summary | None
    problem: str | None
    """The reason that the file will not open, or None if it opens."""


@dataclass(frozen=True, slots=True)
class Folder:
    """A folder of save files. One that is missing or unreadable is treated as empty."""

    path: Path

    def path_of(self, match_id: str) -> Path:
        return self.path / (match_id + SUFFIX)

    def has(self, match_id: str) -> bool:
        return os.path.exists(self.path_of(match_id))  # noqa: PTH110 (pathlib's can raise)

    def listings(self, cache: Path) -> list[Listing]:
        """Return a listing of every save, unsorted.

        Most summaries are taken from an index in the folder `cache`, which is brought up to date.
        """
        index_path = cache / f"{self.path.name}.index"
        known, entries, listings = index.load(index_path), {}, []
        for file in self._files():
            fingerprint, path = index.fingerprint_of(file), self.path / file.name
            indexed = known.get(fingerprint) if fingerprint else None
            listings.append(Listing(path, indexed, None) if indexed else listing_of(path))
            if fingerprint and (summary := listings[-1].summary):
                entries[fingerprint] = summary
        if len(entries.keys() ^ known.keys()) >= _WORTH_INDEXING:
            index.store(index_path, entries)
        return listings

    def listings_except(self, match_ids: Container[str]) -> list[Listing]:
        """Return a listing of every save whose name does not start with one of these ids."""
        return [listing_of(Path(file)) for file in self._files() if file.name[:16] not in match_ids]

    def recent(self) -> Iterator[list[Listing]]:
        """Yield the saves in batches, newest first by file date, opening only a batch at a time."""
        files = sorted(self._files(), key=_modified, reverse=True)
        for start in range(0, len(files), _BATCH):
            yield newest_first(listing_of(Path(file)) for file in files[start : start + _BATCH])

    def highest_order(self) -> float:
        """Return the newest save's sort time, in seconds since the epoch, or 0 if there is none."""
        newest = next(self.recent(), [])
        return max((each.summary.order for each in newest if each.summary), default=0)

    def _files(self) -> list[os.DirEntry[str]]:
        """Return the folder's save files, unsorted."""
        try:
            with os.scandir(self.path) as entries:
                # macOS leaves a hidden `._NAME` beside each file on some disks.
                return [e for e in entries if e.name.endswith(SUFFIX) and e.name[0] != "."]
        except OSError:
            return []


def listing_of(path: Path) -> Listing:
    """Return the listing of a save file. If the file will not open, the listing says why."""
    try:
        with file_errors(path, "open"):
            return Listing(path, unpack_summary(disk.read(path, MAX_BYTES)), None)
    except SaveError as error:
        return Listing(path, None, printable(str(error)))


def match_id_of(listing: Listing) -> str:
    """Return a listed game's id, from its summary or, if it will not open, from its file name.

    Sync tools and file managers add to the name of a copy, so the id may be only part of it.
    """
    if listing.summary:
        return listing.summary.id
    found = re.search("[0-9a-f]{16}", listing.path.name)
    return found[0] if found else listing.path.stem


def newest_first(listings: Iterable[Listing]) -> list[Listing]:
    """Return the listings sorted newest first. Of identical copies, the shorter name is first."""

    def place(listing: Listing) -> tuple[float, int]:
        order = listing.summary.order if listing.summary else _modified(listing.path)
        return -order, len(listing.path.name)

    return sorted(listings, key=place)


def _modified(file: os.DirEntry[str] | Path) -> float:
    """Return when a file was last changed, in seconds since the epoch, or 0 if that is unknown."""
    try:
        return file.stat().st_mtime
    except OSError:
        return 0.0

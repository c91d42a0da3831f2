"""One folder of saves: what is in it, and in which order it was played."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from engine.text import printable
from saves import disk, index
from saves.envelope import MAX_BYTES, stored_checksum
from saves.errors import SaveError, file_errors
from saves.format import SAVE, unpack_summary
from saves.record import Summary

SUFFIX = ".cjsave"
UNFINISHED, NAMED, FINISHED = "unfinished", "named", "finished"

_BATCH = 16  # How many files are opened at a time in search of the newest.
_WORTH_INDEXING = 100  # Opening fewer files than this is quicker than writing the index.


@dataclass(frozen=True, slots=True)
class Listing:
    """A stored game: it has either a summary or a problem."""

    path: Path
    summary: Summary | None
    problem: str | None


@dataclass(frozen=True, slots=True)
class Folder:
    """The saves at a path. A folder that is missing or unreadable holds none."""

    path: Path

    def path_of(self, match_id: str) -> Path:
        return self.path / (match_id + SUFFIX)

    def has(self, match_id: str) -> bool:
        return os.path.exists(self.path_of(match_id))  # noqa: PTH110 (pathlib's can raise)

    def was_replaced(self, match_id: str, checksum: bytes | None) -> bool:
        """Whether the game's file is a good save, but no longer the one with that checksum."""
        with suppress(OSError):
            raw = disk.read(self.path_of(match_id), MAX_BYTES)
            return stored_checksum(raw) != checksum and SAVE.is_intact(raw)
        return False

    def listings(self, cache: Path) -> list[Listing]:
        """Every game, in no order."""
        return [
            Listing(self.path / name, summary, None) if summary else listing_of(self.path / name)
            for name, summary in self.summaries(cache).items()
        ]

    def summaries(self, cache: Path) -> dict[str, Summary | None]:
        """By file name, with None if it will not open. The cached index spares opening most."""
        index_path = cache / f"{self.path.name}.index"
        known, entries, summaries = index.load(index_path), {}, {}
        for file in self._files():
            stamp = index.stamp_of(file)
            summary = (known.get(stamp) if stamp else None) or listing_of(Path(file)).summary
            summaries[file.name] = summary
            if stamp and summary:
                entries[stamp] = summary
        if len(entries.keys() ^ known.keys()) >= _WORTH_INDEXING:
            index.store(index_path, entries)
        return summaries

    def recent(self) -> Iterator[list[Listing]]:
        """The games in batches, newest first, going by the files' dates so as to open few."""
        files = sorted(self._files(), key=_modified, reverse=True)
        for start in range(0, len(files), _BATCH):
            yield newest_first(listing_of(Path(file)) for file in files[start : start + _BATCH])

    def highest_order(self) -> float:
        """The `order` of the game that was saved here last."""
        newest = next(self.recent(), [])
        return max((each.summary.order for each in newest if each.summary), default=0)

    def _files(self) -> list[os.DirEntry[str]]:
        try:
            with os.scandir(self.path) as entries:
                # macOS leaves a hidden `._NAME` beside each file on some disks.
                return [e for e in entries if e.name.endswith(SUFFIX) and e.name[0] != "."]
        except OSError:
            return []


def listing_of(path: Path) -> Listing:
    try:
        with file_errors(path, "open"):
            return Listing(path, unpack_summary(disk.read(path, MAX_BYTES)), None)
    except SaveError as error:
        return Listing(path, None, printable(str(error)))


def match_id_of(listing: Listing) -> str:
    """Sync tools and file managers add to a copy's name, but keep the id in it."""
    if listing.summary:
        return listing.summary.id
    found = re.search("[0-9a-f]{16}", listing.path.name)
    return found[0] if found else listing.path.stem


def newest_first(listings: Iterable[Listing]) -> list[Listing]:
    """A game comes before an identical copy of it, whose name is longer."""

    def place(listing: Listing) -> tuple[float, int]:
        order = listing.summary.order if listing.summary else _modified(listing.path)
        return -order, len(listing.path.name)

    return sorted(listings, key=place)


def _modified(file: os.DirEntry[str] | Path) -> float:
    try:
        return file.stat().st_mtime
    except OSError:
        return 0.0

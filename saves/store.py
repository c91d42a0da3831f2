"""The stored games: one file each, on one of three shelves."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from hashlib import sha256
from heapq import nlargest
from pathlib import Path

from engine.setup import Data
from engine.text import printable
from saves import disk
from saves.envelope import MAX_BYTES, MAX_NAME, checksum_in
from saves.errors import NewerError, SaveError
from saves.format import SAVE, contents_of, record_in, renamed, summary_in
from saves.record import Record, Summary, new_id

SUFFIX = ".cjsave"
_UNFINISHED, _NAMED, _FINISHED = "unfinished", "named", "finished"
_RECENT = 16  # How many files `latest` opens.


@dataclass(frozen=True, slots=True)
class Listing:
    """A stored game: it has either a summary or a problem."""

    path: Path
    summary: Summary | None
    problem: str | None


class Store:
    def __init__(self) -> None:
        self.home, self.config = _places()

    def unfinished(self) -> list[Listing]:
        return self._still_open(_list(self._files(_UNFINISHED)))

    def named(self) -> list[Listing]:
        return _list(self._files(_NAMED))

    def finished(self) -> list[Listing]:
        return _list(self._files(_FINISHED))

    def latest(self) -> Listing | None:
        """The newest unfinished game, even a damaged one until it has been restored."""
        recent = nlargest(_RECENT, self._files(_UNFINISHED), key=_modified)
        for listing in self._still_open(_list(recent)):
            if not self._has(_heir_of(listing.path)):
                return listing
        return None

    def read(self, path: Path) -> Record:
        with disk.naming(path, "open"):
            return record_in(disk.read(path, MAX_BYTES))

    def resume(self, path: Path) -> Record:
        """The record to play on: the game itself where that is safe, and otherwise a fork."""
        record = self._playable(path)
        shelf = self._shelf_of(path)
        if shelf == _FINISHED:
            return record
        if shelf != _UNFINISHED or path.name != record.id + SUFFIX:
            return _reloaded(record)
        if self._has(record.id, _FINISHED):  # Put back from a backup: the first result stands.
            return _reloaded(record)
        return record.fork() if self._is_held(record.id) else record

    def previous_copy(self, path: Path) -> Listing | None:
        """The good copy kept beside a file. None for a newer file, which is not to be replaced."""
        try:
            self.read(path)
        except NewerError:
            return None
        except SaveError:
            pass
        try:
            self.read(_backup_of(path))
        except SaveError:
            return None
        return _listing(_backup_of(path))

    def restore(self, path: Path) -> Record:
        """Plays on from a file's previous copy, as a new match: the file stays as it is."""
        previous = self._playable(_backup_of(path))
        if self._shelf_of(path) not in (_UNFINISHED, _FINISHED) or self._has(_heir_of(path)):
            return _reloaded(previous)
        record = previous.fork()
        record.id, record.name = _heir_of(path), previous.name
        with suppress(SaveError, OSError), self._holding(record.id):  # Else autosave will say why.
            record.checksum = self.write(contents_of(record))
        return record

    def snapshot(self, record: Record, name: str) -> Path:
        """Stores the game as it is now under a name. An earlier save of that name stays."""
        contents, own_id = contents_of(record), new_id()
        contents["summary"] |= {"id": own_id, "name": _name(name)}
        contents["history"]["parent"] = record.id
        path = self._path(_NAMED, own_id)
        with disk.naming(path, "write"):
            _write_with_backup(path, SAVE.seal(contents))
        return path

    def rename(self, path: Path, name: str) -> None:
        name = _name(name)
        with disk.naming(path, "rename"), self._holding(path.stem):
            _write_with_backup(path, renamed(disk.read(path, MAX_BYTES), name))

    def delete(self, path: Path) -> None:
        with disk.naming(path, "delete"), self._holding(path.stem):
            _remove(path)

    def hold(self, match_id: str) -> disk.Release | None:
        """The right to write a game's file, or None if another running copy has it."""
        return disk.lock(self.home / "locks" / f"{match_id}.lock")

    def is_as_left(self, match_id: str, checksum: bytes | None) -> bool:
        """Whether the game's file, if it has one, is still the one with that checksum."""
        for shelf in (_UNFINISHED, _FINISHED):
            with suppress(FileNotFoundError, NotADirectoryError):
                return checksum_in(disk.read(self._path(shelf, match_id), MAX_BYTES)) == checksum
        return True

    def write(self, contents: Data) -> bytes | None:
        """Stores a game that the caller holds. Returns the checksum, unless a result stood."""
        summary = contents["summary"]
        path = self._path(_UNFINISHED, summary["id"])
        with disk.naming(path, "write"):
            if summary["finished"] and self._has(summary["id"], _FINISHED):
                _remove(path)
                return None
            raw = SAVE.seal(contents)
            _write_with_backup(path, raw)
            if summary["finished"]:
                self._shelve(path)
        return checksum_in(raw)

    def _shelve(self, path: Path) -> None:
        """One rename, so that a crash leaves the game on one shelf and never on both."""
        target = self._path(_FINISHED, path.stem)
        target.parent.mkdir(exist_ok=True)
        disk.move(path, target)
        with suppress(OSError):
            disk.write(_backup_of(target), disk.read(target, MAX_BYTES))
            _remove(path)

    def _still_open(self, listings: list[Listing]) -> list[Listing]:
        """Leaves out, and shelves, any game that was killed between its last move and its shelf."""
        over = [listing for listing in listings if listing.summary and listing.summary.finished]
        for listing in over:
            with suppress(SaveError, OSError), self._holding(listing.path.stem):
                if not self._has(listing.path.stem, _FINISHED):
                    self._shelve(listing.path)
        return [each for each in listings if not (each.summary and each.summary.finished)]

    def _playable(self, path: Path) -> Record:
        record = self.read(path)
        if record.match.setup.human is None:
            raise SaveError(f"cannot resume {path}: only bots played it; try 'cardjungle replay'")
        return record

    @contextmanager
    def _holding(self, match_id: str) -> Iterator[None]:
        release = self.hold(match_id)
        if release is None:
            raise SaveError("it is being played; leave that game first")
        try:
            yield
        finally:
            release()

    def _is_held(self, match_id: str) -> bool:
        try:
            with self._holding(match_id):
                return False
        except SaveError:
            return True
        except OSError:  # A read-only home. Autosave looks again before it writes.
            return False

    def _has(self, match_id: str, *shelves: str) -> bool:
        paths = (self._path(shelf, match_id) for shelf in shelves or (_UNFINISHED, _FINISHED))
        return any(map(os.path.exists, paths))

    def _path(self, shelf: str, match_id: str) -> Path:
        return self.home / shelf / (match_id + SUFFIX)

    def _shelf_of(self, path: Path) -> str | None:
        for shelf in (_UNFINISHED, _NAMED, _FINISHED):
            with suppress(OSError):
                if path.parent.samefile(self.home / shelf):
                    return shelf
        return None

    def _files(self, shelf: str) -> list[os.DirEntry[str]]:
        try:
            with os.scandir(self.home / shelf) as entries:
                # macOS leaves a hidden `._NAME` beside each file on some disks.
                return [e for e in entries if e.name.endswith(SUFFIX) and e.name[0] != "."]
        except OSError:
            return []


def export(record: Record, path: Path) -> None:
    """Writes a record to a file outside the store."""
    with disk.naming(path, "write"):
        disk.write(path, SAVE.seal(contents_of(record)))


def _places() -> tuple[Path, Path]:
    """The folders for data and for settings."""
    if chosen := os.environ.get("CARDJUNGLE_HOME"):
        home = Path(chosen)
        with suppress(RuntimeError, OSError):  # No such user, or no working directory.
            home = home.expanduser().absolute()
        return home, home
    from platformdirs import PlatformDirs

    places = PlatformDirs("cardjungle", appauthor=False)
    return places.user_data_path, places.user_config_path


def _list(files: list[os.DirEntry[str]]) -> list[Listing]:
    listings = (_listing(Path(file)) for file in files)
    return sorted(
        listings,
        key=lambda each: each.summary.updated if each.summary else _modified(each.path),
        reverse=True,
    )


def _listing(path: Path) -> Listing:
    try:
        with disk.naming(path, "open"):
            return Listing(path, summary_in(disk.read(path, MAX_BYTES)), None)
    except SaveError as error:
        return Listing(path, None, printable(str(error)))


def _modified(file: os.DirEntry[str] | Path) -> float:
    try:
        return file.stat().st_mtime
    except OSError:
        return 0.0


def _name(typed: str) -> str:
    name = printable(typed)
    if not 0 < len(name) <= MAX_NAME:
        raise SaveError(f"a save's name must have from 1 to {MAX_NAME} characters")
    return name


def _reloaded(record: Record) -> Record:
    """Going back to a stored position is help, like undo. A result is never counted again."""
    fork = record.fork("branch" if record.match.outcome else None)
    fork.reloads += 1
    return fork


def _heir_of(path: Path) -> str:
    """The id of the match restored from a damaged file: always the same, so it counts once."""
    return sha256(os.fsencode(path.name)).hexdigest()[:16]


def _backup_of(path: Path) -> Path:
    return path.parent / f"{path.name}.bak"


def _write_with_backup(path: Path, raw: bytes) -> None:
    """The backup becomes what was there before, if that is sound, and else a second copy."""
    try:
        before = disk.read(path, MAX_BYTES)
    except OSError:
        before = b""
    disk.write(path, raw, modified=summary_in(raw).updated)
    with suppress(OSError):
        disk.write(_backup_of(path), before if SAVE.is_sound(before) else raw)


def _remove(path: Path) -> None:
    for file in (path, _backup_of(path)):
        file.unlink(missing_ok=True)
        disk.temporary_for(file).unlink(missing_ok=True)

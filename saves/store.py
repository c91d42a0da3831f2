"""The stored games: one file each, in the folder `unfinished`, `named` or `finished`."""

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
from saves.envelope import MAX_BYTES, stored_checksum
from saves.errors import NewerError, SaveError, file_errors
from saves.format import SAVE, contents_of, renamed, unpack_record, unpack_summary
from saves.record import Record, Summary, new_id
from saves.validation import MAX_NAME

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
    """The player's games on disk. `home` is the data folder, and `config` the settings folder.

    Lists come newest first. A file that will not open is listed too, with its problem.
    """

    def __init__(self) -> None:
        self.home, self.config = _system_folders()

    def unfinished(self) -> list[Listing]:
        return self._without_finished(_list(self._files(_UNFINISHED)))

    def named(self) -> list[Listing]:
        return _list(self._files(_NAMED))

    def finished(self) -> list[Listing]:
        return _list(self._files(_FINISHED))

    def latest(self) -> Listing | None:
        """The newest unfinished game, even a damaged one until it has been restored."""
        recent = nlargest(_RECENT, self._files(_UNFINISHED), key=_modified)
        for listing in self._without_finished(_list(recent)):
            if not self._has(_restored_id(listing.path)):
                return listing
        return None

    def read(self, path: Path) -> Record:
        """The game in any file, to look at. To play on, use `resume`."""
        with file_errors(path, "open"):
            return unpack_record(disk.read(path, MAX_BYTES))

    def resume(self, path: Path) -> Record:
        """The record to play on: the game itself where that is safe, and otherwise a fork."""
        record = self._read_playable(path)
        folder = self._folder_of(path)
        if folder == _FINISHED:
            return record
        if folder != _UNFINISHED or path.name != record.id + SUFFIX:
            return _fork_as_reloaded(record)
        if self._has(record.id, _FINISHED):  # Put back from a backup: the first result stands.
            return _fork_as_reloaded(record)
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
        previous = self._read_playable(_backup_of(path))
        if self._folder_of(path) not in (_UNFINISHED, _FINISHED) or self._has(_restored_id(path)):
            return _fork_as_reloaded(previous)
        record = previous.fork()
        record.id, record.name = _restored_id(path), previous.name
        with suppress(SaveError, OSError), self._holding(record.id):  # Else autosave will say why.
            record.checksum = self.write(contents_of(record))
        return record

    def snapshot(self, record: Record, name: str) -> Path:
        """Stores the game as it is now under a name. An earlier save of that name stays."""
        contents, own_id = contents_of(record), new_id()
        contents["summary"] |= {"id": own_id, "name": _checked_name(name)}
        contents["history"]["parent"] = record.id
        path = self._path(_NAMED, own_id)
        with file_errors(path, "write"):
            _write_with_backup(path, SAVE.pack(contents))
        return path

    def rename(self, path: Path, name: str) -> None:
        name = _checked_name(name)
        with file_errors(path, "rename"), self._holding(path.stem):
            _write_with_backup(path, renamed(disk.read(path, MAX_BYTES), name))

    def delete(self, path: Path) -> None:
        with file_errors(path, "delete"), self._holding(path.stem):
            _remove(path)

    def hold(self, match_id: str) -> disk.Release | None:
        """Takes the lock that a game's writer needs. None if another running copy has it."""
        return disk.lock(self.home / "locks" / f"{match_id}.lock")

    def is_as_left(self, match_id: str, checksum: bytes | None) -> bool:
        """Whether the game's file, if it has one, is still the one with that checksum."""
        for folder in (_UNFINISHED, _FINISHED):
            with suppress(FileNotFoundError, NotADirectoryError):
                return (
                    stored_checksum(disk.read(self._path(folder, match_id), MAX_BYTES)) == checksum
                )
        return True

    def write(self, contents: Data) -> bytes | None:
        """Stores a game whose lock the caller holds, and returns the file's checksum.

        A match's first result stands: a second one is dropped, and None is returned.
        """
        summary = contents["summary"]
        path = self._path(_UNFINISHED, summary["id"])
        with file_errors(path, "write"):
            if summary["finished"] and self._has(summary["id"], _FINISHED):
                _remove(path)
                return None
            raw = SAVE.pack(contents)
            _write_with_backup(path, raw)
            if summary["finished"]:
                self._move_to_finished(path)
        return stored_checksum(raw)

    def _move_to_finished(self, path: Path) -> None:
        """One rename, so that a crash leaves the game in one folder and never in both."""
        target = self._path(_FINISHED, path.stem)
        target.parent.mkdir(exist_ok=True)
        disk.move(path, target)
        with suppress(OSError):
            disk.write(_backup_of(target), disk.read(target, MAX_BYTES))
            _remove(path)

    def _without_finished(self, listings: list[Listing]) -> list[Listing]:
        """Leaves out finished games, which a crash left here, and moves them where they belong."""
        over = [listing for listing in listings if listing.summary and listing.summary.finished]
        for listing in over:
            with suppress(SaveError, OSError), self._holding(listing.path.stem):
                if not self._has(listing.path.stem, _FINISHED):
                    self._move_to_finished(listing.path)
        return [each for each in listings if not (each.summary and each.summary.finished)]

    def _read_playable(self, path: Path) -> Record:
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

    def _has(self, match_id: str, *folders: str) -> bool:
        paths = (self._path(folder, match_id) for folder in folders or (_UNFINISHED, _FINISHED))
        return any(map(os.path.exists, paths))

    def _path(self, folder: str, match_id: str) -> Path:
        return self.home / folder / (match_id + SUFFIX)

    def _folder_of(self, path: Path) -> str | None:
        for folder in (_UNFINISHED, _NAMED, _FINISHED):
            with suppress(OSError):
                if path.parent.samefile(self.home / folder):
                    return folder
        return None

    def _files(self, folder: str) -> list[os.DirEntry[str]]:
        try:
            with os.scandir(self.home / folder) as entries:
                # macOS leaves a hidden `._NAME` beside each file on some disks.
                return [e for e in entries if e.name.endswith(SUFFIX) and e.name[0] != "."]
        except OSError:
            return []


def export(record: Record, path: Path) -> None:
    """Writes a record to a file outside the store."""
    with file_errors(path, "write"):
        disk.write(path, SAVE.pack(contents_of(record)))


def _system_folders() -> tuple[Path, Path]:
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
        with file_errors(path, "open"):
            return Listing(path, unpack_summary(disk.read(path, MAX_BYTES)), None)
    except SaveError as error:
        return Listing(path, None, printable(str(error)))


def _modified(file: os.DirEntry[str] | Path) -> float:
    try:
        return file.stat().st_mtime
    except OSError:
        return 0.0


def _checked_name(typed: str) -> str:
    name = printable(typed)
    if not 0 < len(name) <= MAX_NAME:
        raise SaveError(f"a save's name must have from 1 to {MAX_NAME} characters")
    return name


def _fork_as_reloaded(record: Record) -> Record:
    """Going back to a stored position is help, like undo. A result is never counted again."""
    fork = record.fork("branch" if record.match.outcome else None)
    fork.reloads += 1
    return fork


def _restored_id(path: Path) -> str:
    """The id of the match restored from a damaged file: always the same, so it counts once."""
    return sha256(os.fsencode(path.name)).hexdigest()[:16]


def _backup_of(path: Path) -> Path:
    return path.parent / f"{path.name}.bak"


def _write_with_backup(path: Path, raw: bytes) -> None:
    """The backup becomes what was there before, if that is intact, and else a second copy."""
    try:
        before = disk.read(path, MAX_BYTES)
    except OSError:
        before = b""
    disk.write(path, raw, modified=unpack_summary(raw).updated)
    with suppress(OSError):
        disk.write(_backup_of(path), before if SAVE.is_intact(before) else raw)


def _remove(path: Path) -> None:
    for file in (path, _backup_of(path)):
        file.unlink(missing_ok=True)
        disk.temporary_for(file).unlink(missing_ok=True)

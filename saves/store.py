"""The stored games: one file each, in the folder `unfinished`, `named` or `finished`."""

import os
from contextlib import AbstractContextManager, suppress
from hashlib import sha256
from operator import attrgetter
from pathlib import Path

from engine.setup import Data
from engine.text import printable
from saves import disk
from saves.envelope import MAX_BYTES, stored_checksum
from saves.errors import BusyError, NewerError, SaveError, file_errors
from saves.folder import FINISHED, NAMED, UNFINISHED, Folder, listing_of, match_id_of, newest_first
from saves.folder import SUFFIX as SUFFIX
from saves.folder import Listing as Listing
from saves.format import SAVE, contents_of, ordered_after, renamed, unpack_record, unpack_summary
from saves.paths import system_folders
from saves.record import Record, Summary, new_id
from saves.validation import MAX_NAME

_LONGEST_SITTING = 24 * 60 * 60  # Seconds.


class Store:
    """The player's games on disk. `home` is the data folder, and `config` the settings folder.

    Lists come newest first. A file that will not open is listed too, with its problem.
    """

    def __init__(self) -> None:
        self.home, self.config, self._cache = system_folders()

    def unfinished(self) -> list[Listing]:
        listings = self._unfinished.listings(self._cache)
        self._put_away_finished(listings)
        return newest_first(each for each in listings if not _has_result(each))

    def named(self) -> list[Listing]:
        return newest_first(self._named.listings(self._cache))

    def finished(self) -> list[Listing]:
        waiting = self._put_away_finished(self._unfinished.listings(self._cache))
        return newest_first(self._finished.listings(self._cache) + waiting)

    def finished_summaries(self) -> list[Summary]:
        """Those of the finished games that open. Much quicker than `finished`, with its paths."""
        waiting = self._put_away_finished(self._unfinished.listings(self._cache))
        stored = self._finished.summaries(self._cache).values()
        summaries = filter(None, (*stored, *(each.summary for each in waiting)))
        return sorted(summaries, key=attrgetter("order"), reverse=True)

    def latest(self) -> Listing | None:
        """The unfinished game last played, even a damaged one until it has been restored.

        A copy of a game that has ended, such as a sync tool leaves, is passed over.
        """
        ended: set[str] = set()
        for listings in self._unfinished.recent():
            ended.update(map(match_id_of, self._put_away_finished(listings)))
            for each in listings:
                match_id = match_id_of(each)
                is_over = _has_result(each) or match_id in ended or self._finished.has(match_id)
                if not (is_over or self._was_restored(each.path)):
                    return each
        return None

    def find(self, match_id: str) -> Listing | None:
        """A game in progress or finished, by its id."""
        # In this order, a game that is just then being moved is found in one or the other.
        folders = [each for each in (self._unfinished, self._finished) if each.has(match_id)]
        return listing_of(folders[-1].path_of(match_id)) if folders else None

    def read(self, path: Path) -> Record:
        """The game in any file, to look at. To play on, use `resume`."""
        with file_errors(path, "open"):
            return unpack_record(disk.read(path, MAX_BYTES))

    def resume(self, path: Path) -> Record:
        """The record to play on: the game itself where that is safe, and otherwise a fork."""
        record = self._read_playable(path)
        if _is_same(path.parent, self._finished.path):
            return record
        if _is_same(path, self._finished.path_of(record.id)):
            return record
        if not _is_same(path, self._unfinished.path_of(record.id)):
            return _fork_as_reloaded(record)
        if self._finished.has(record.id):  # Put back from a backup: the first result stands.
            return _fork_as_reloaded(record)
        if not self._is_held(record.id):
            return record
        if record.is_attempt:
            raise BusyError("That game is being played in another window. Leave it there first.")
        return record.fork()

    def previous_copy(self, path: Path) -> Listing | None:
        """The good copy kept beside a file. None for a newer file, which is not to be replaced."""
        try:
            self.read(path)
        except NewerError:
            return None
        except SaveError:
            pass
        try:
            self.read(disk.backup_of(path))
        except SaveError:
            return None
        return listing_of(disk.backup_of(path))

    def restore(self, path: Path) -> Record:
        """Plays on from a file's previous copy, as a new match: the file stays as it is."""
        previous = self._read_playable(disk.backup_of(path))
        is_ours = any(_is_same(path.parent, f.path) for f in (self._unfinished, self._finished))
        if not is_ours or self._was_restored(path):
            return _fork_as_reloaded(previous)
        if previous.is_attempt:
            return self._put_back(previous, path)
        record = previous.fork()
        record.id, record.name = _restored_id(path), previous.name
        with suppress(SaveError):  # Else autosave will say why.
            self.add(record)
        return record

    def add(self, record: Record) -> None:
        """Stores a game that nobody is playing."""
        with file_errors(self.home, "save in"), self._holding(record.id):
            record.checksum = self.write(contents_of(record))

    def snapshot(self, record: Record, name: str) -> Path:
        """Stores the game as it is now under a name. An earlier save of that name stays."""
        contents, own_id = contents_of(record), new_id()
        contents["summary"] |= {"id": own_id, "name": _checked_name(name), "occasion": ""}
        contents["summary"]["kind"] = "branch" if record.occasion else record.kind
        contents["history"]["parent"] = record.id
        path = self._named.path_of(own_id)
        with file_errors(path, "write"):
            contents = ordered_after(self._named.highest_order(), contents)
            _write_with_backup(path, SAVE.pack(contents))
        return path

    def rename(self, path: Path, name: str) -> None:
        name = _checked_name(name)
        with file_errors(path, "rename"), self._holding(path.stem):
            _write_with_backup(path, renamed(disk.read(path, MAX_BYTES), name))

    def delete(self, path: Path) -> None:
        with file_errors(path, "delete"), self._holding(path.stem):
            _remove(path)

    def hold(self, match_id: str) -> disk.Unlock | None:
        """Takes the lock that a game's writer needs. None if another running copy has it."""
        return disk.lock(self.home / "locks" / f"{match_id}.lock", expiry=_LONGEST_SITTING)

    def is_as_left(self, match_id: str, checksum: bytes | None) -> bool:
        """Whether the game's file, if it has one, is still the one with that checksum."""
        for folder in (self._unfinished, self._finished):
            with suppress(FileNotFoundError, NotADirectoryError):
                return stored_checksum(disk.read(folder.path_of(match_id), MAX_BYTES)) == checksum
        return True

    def write(self, contents: Data) -> bytes | None:
        """Stores a game whose lock the caller holds, and returns the file's checksum.

        A match's first result stands: a second one is dropped, and None is returned.
        """
        match_id, finished = contents["summary"]["id"], contents["summary"]["finished"]
        path = self._unfinished.path_of(match_id)
        with file_errors(path, "write"):
            if finished and self._finished.has(match_id):
                _remove(path)
                return None
            folders = (self._unfinished, self._finished) if finished else (self._unfinished,)
            last = max(folder.highest_order() for folder in folders)
            raw = SAVE.pack(ordered_after(last, contents))
            _write_with_backup(path, raw)
        if finished:
            with suppress(OSError):  # It is safe where it is, and `finished` lists it there.
                self._move_to_finished(path)
        return stored_checksum(raw)

    @property
    def _unfinished(self) -> Folder:
        return Folder(self.home / UNFINISHED)

    @property
    def _named(self) -> Folder:
        return Folder(self.home / NAMED)

    @property
    def _finished(self) -> Folder:
        return Folder(self.home / FINISHED)

    def _move_to_finished(self, path: Path) -> None:
        """Never replaces a result. After a crash at any point, it can be done again."""
        target, raw = self._finished.path / path.name, disk.read(path, MAX_BYTES)
        target.parent.mkdir(exist_ok=True)  # Fails if it is a link to a disk that is away.
        if not target.exists():
            disk.move(path, target)
        elif path.parent.samefile(target.parent) or disk.read(target, MAX_BYTES) != raw:
            raise FileExistsError(target)
        _remove(path)
        with suppress(OSError):
            disk.write(disk.backup_of(target), raw)

    def _put_away_finished(self, listings: list[Listing]) -> list[Listing]:
        """Moves any finished games out of `unfinished`. Returns those that have to wait there."""
        over = list(filter(_has_result, listings))
        for listing in over:
            with suppress(SaveError, OSError), self._holding(listing.path.stem):
                self._move_to_finished(listing.path)
        return [each for each in over if os.path.lexists(each.path)]

    def _put_back(self, previous: Record, path: Path) -> Record:
        """A game for keeps counts only under its own id, so the damaged file is set aside."""
        with file_errors(path, "restore"), self._holding(previous.id):
            disk.copy_as_damaged(path)
            disk.write(path, disk.read(disk.backup_of(path), MAX_BYTES))
        return previous

    def _was_restored(self, path: Path) -> bool:
        return self._unfinished.has(_restored_id(path)) or self._finished.has(_restored_id(path))

    def _read_playable(self, path: Path) -> Record:
        record = self.read(path)
        if record.match.setup.human is None:
            raise SaveError(f"cannot resume {path}: only bots played it; try 'cardjungle replay'")
        return record

    def _holding(self, match_id: str) -> AbstractContextManager[None]:
        return disk.holding(self.hold(match_id), "it is being played; leave that game first")

    def _is_held(self, match_id: str) -> bool:
        try:
            with self._holding(match_id):
                return False
        except SaveError:
            return True
        except OSError:  # A read-only home. Autosave looks again before it writes.
            return False


def export(record: Record, path: Path) -> None:
    """Writes a record to a file outside the store."""
    with file_errors(path, "write"):
        disk.write(path, SAVE.pack(contents_of(record)))


def _has_result(listing: Listing) -> bool:
    return listing.summary is not None and listing.summary.finished


def _is_same(one: Path, other: Path) -> bool:
    """Whether both lead to one file or folder, by whatever links."""
    try:
        return one.samefile(other)
    except OSError:
        return False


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


def _write_with_backup(path: Path, raw: bytes) -> None:
    """The backup becomes what was there before, if that is intact, and else a second copy."""
    try:
        before = disk.read(path, MAX_BYTES)
    except OSError:
        before = b""
    disk.write(path, raw, modified=unpack_summary(raw).order)
    with suppress(OSError):
        disk.write(disk.backup_of(path), before if SAVE.is_intact(before) else raw)


def _remove(path: Path) -> None:
    for file in (path, disk.backup_of(path)):
        file.unlink(missing_ok=True)
        disk.temporary_for(file).unlink(missing_ok=True)

"""Stores games as one file each, in the folder `unfinished`, `named` or `finished`."""

import os
from collections.abc import Callable, Container
from contextlib import AbstractContextManager, suppress
from hashlib import sha256
from pathlib import Path

from engine.setup import Data
from engine.text import printable
from saves import disk
from saves.envelope import MAX_BYTES, stored_checksum
from saves.errors import IN_ANOTHER_WINDOW, BusyError, NewerError, SaveError, file_errors
from saves.folder import Folder, Listing, listing_of, match_id_of, newest_first
from saves.format import SAVE, contents_of, ordered_after, renamed, unpack_record, unpack_summary
from saves.paths import system_folders
from saves.record import Record, Summary, new_id
from saves.results import ResultsFolder
from saves.validation import MAX_NAME

_LOCK_EXPIRY_SECONDS = 24 * 60 * 60


class Store:
    """The player's games on disk. `home`, `config` and `cache` are the program's folders.

    Lists have the newest game first. A file that will not open is listed too, with its problem.
    """

    def __init__(self) -> None:
        self.home, self.config, self.cache = system_folders()
        self._unfinished = Folder(self.home / "unfinished")
        self._named = Folder(self.home / "named")
        self._finished = Folder(self.home / "finished")
        self.results = ResultsFolder(self.home / "results")
        self._deleted = Folder(self.results.path / "moves")
        """The moves of finished games whose saves were deleted, which Practice still needs."""

    def unfinished(self) -> list[Listing]:
        """Return the games that are still in progress."""
        listings = self._unfinished.listings(self.cache)
        self._move_finished_games(listings)
        return newest_first(each for each in listings if not _has_result(each))

    def named(self) -> list[Listing]:
        """Return the saves that the player made under a name."""
        return newest_first(self._named.listings(self.cache))

    def finished(self) -> list[Listing]:
        """Return the games that have a result."""
        waiting = self._move_finished_games(self._unfinished.listings(self.cache))
        return newest_first(self._finished.listings(self.cache) + waiting)

    def finished_except(self, match_ids: Container[str]) -> list[tuple[Path, Summary]]:
        """Return the path and summary of each readable finished game with another id, oldest first.

        It is quick even among many thousands, because the files with those ids are not opened.
        """
        waiting = self._move_finished_games(self._unfinished.listings(self.cache))
        listings = newest_first([*self._finished.listings_except(match_ids), *waiting])
        readable = ((each.path, each.summary) for each in reversed(listings) if each.summary)
        return [(path, s) for path, s in readable if s.finished and s.id not in match_ids]

    def latest(self) -> Listing | None:
        """Return the unfinished game that was played last, or None if there is none.

        A damaged game counts until it has been restored. A leftover copy of a game that has ended,
        such as a sync tool makes, does not.
        """
        ended: set[str] = set()
        for listings in self._unfinished.recent():
            ended.update(map(match_id_of, self._move_finished_games(listings)))
            for each in listings:
                match_id = match_id_of(each)
                is_over = _has_result(each) or match_id in ended or self._finished.has(match_id)
                if not (is_over or self._was_restored(each.path)):
                    return each
        return None

    def find(self, match_id: str) -> Listing | None:
        """Return the unfinished or finished game with this id, or None if there is none."""
        # Looking in this order finds a game even while it is being moved to `finished`.
        folders = [each for each in (self._unfinished, self._finished) if each.has(match_id)]
        return listing_of(folders[-1].path_of(match_id)) if folders else None

    def path_while_unfinished(self, match_id: str) -> Path:
        """Return the path at which the game with this id is saved until it is over."""
        return self._unfinished.path_of(match_id)

    def path_of_moves(self, match_id: str) -> Path | None:
        """Return a file with the moves of a finished game, even if its save has been deleted."""
        folders = (self._finished, self._deleted, self._unfinished)
        return next((each.path_of(match_id) for each in folders if each.has(match_id)), None)

    def read(self, path: Path) -> Record:
        """Return the game in any save file, for viewing. To go on playing it, use `resume`."""
        with file_errors(path, "open"):
            return unpack_record(disk.read(path, MAX_BYTES))

    def resume(self, path: Path) -> Record:
        """Return the game in a file for further play: the game itself, or a copy with a new id.

        A named save, a file from outside the store and a game that another running app is playing
        are all copied. If the game is under way and forbids copies, `BusyError` is raised
        instead, because playing a copy would show the player what is to come.
        """
        record = self._read_playable(path)
        finished, unfinished = self._finished, self._unfinished
        if _is_same(path.parent, finished.path) or _is_same(path, finished.path_of(record.id)):
            return record
        # A game that also has a file in `finished` is an old copy of one that has ended.
        if not _is_same(path, unfinished.path_of(record.id)) or finished.has(record.id):
            return self._copy_to_play(record)
        if not self.is_being_played(record.id):
            return record
        if record.forbids_copies:
            raise BusyError(IN_ANOTHER_WINDOW)
        return record.fork()

    def previous_copy(self, path: Path) -> Listing | None:
        """Return the listing of a save's backup, or None if there is no backup that opens.

        None is also returned for a save from a newer release, which must not be replaced.
        """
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
        """Return a game to play on from the backup of the damaged save at `path`.

        It has a new id and the damaged file stays, unless the game is over or forbids copies.
        Such a game must have one result, so it keeps its id, and its file is replaced.
        """
        previous = self._read_playable(disk.backup_of(path))
        is_ours = any(_is_same(path.parent, f.path) for f in (self._unfinished, self._finished))
        if not is_ours or self._was_restored(path):
            return self._copy_to_play(previous)
        if previous.forbids_copies or previous.match.outcome:
            return self._restore_in_place(previous, path)
        record = previous.fork()
        record.id, record.name = _restored_id(path), previous.name
        with suppress(SaveError):  # If this fails, autosave will report the cause.
            self.add(record)
        return record

    def add(self, record: Record) -> None:
        """Store a game that nobody is playing, holding its lock while it is written."""
        with file_errors(self.home, "save in"), self._holding(record.id):
            record.checksum = self.write(contents_of(record))

    def snapshot(self, record: Record, name: str) -> Path:
        """Save a copy of the game under a name, and return its path. No save is overwritten."""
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
        """Change the name that is stored in a save. The file keeps its path."""
        name = _checked_name(name)
        with file_errors(path, "rename"), self._holding(path.stem):
            _write_with_backup(path, renamed(disk.read(path, MAX_BYTES), name))

    def delete(self, path: Path, first: Callable[[], object] = lambda: None) -> None:
        """Delete a save and its backup. Raise `SaveError` if the game is being played.

        `first` is called once nobody can be playing the game. If it raises, the save stays.
        """
        with file_errors(path, "delete"), self._holding(path.stem):
            first()
            _remove(path)

    def keep_moves(self, path: Path, match_id: str) -> None:
        """Copy a finished game's save, without its name, to where `path_of_moves` will find it."""
        with file_errors(self._deleted.path, "write in"):
            disk.write(self._deleted.path_of(match_id), renamed(disk.read(path, MAX_BYTES), ""))

    def forget_moves(self, game: str) -> None:
        """Delete the copies that `keep_moves` has made of that game's saves, as far as possible."""
        for listing in self._deleted.listings_except(()):
            if listing.summary and listing.summary.game == game:
                with suppress(OSError):
                    listing.path.unlink()

    def lock_game(self, match_id: str) -> disk.Unlock | None:
        """Lock a game for writing. Return the function that unlocks it, or None if it is in use."""
        return disk.lock(self.home / "locks" / f"{match_id}.lock", expiry=_LOCK_EXPIRY_SECONDS)

    def is_being_played(self, match_id: str) -> bool:
        """Return whether the game is locked because it is being played."""
        try:
            with self._holding(match_id):
                return False
        except SaveError:
            return True
        except OSError:  # The home is read-only. Autosave checks again before it writes.
            return False

    def is_unchanged(self, match_id: str, checksum: bytes | None) -> bool:
        """Return whether the game has no file, or has one that still ends in this checksum."""
        for folder in (self._unfinished, self._finished):
            with suppress(FileNotFoundError, NotADirectoryError):
                return stored_checksum(disk.read(folder.path_of(match_id), MAX_BYTES)) == checksum
        return True

    def was_replaced(self, match_id: str, checksum: bytes | None) -> bool:
        """Return whether an unfinished game's file is now an intact save with another checksum."""
        with suppress(OSError):
            raw = disk.read(self._unfinished.path_of(match_id), MAX_BYTES)
            return stored_checksum(raw) != checksum and SAVE.is_intact(raw)
        return False

    def write(self, contents: Data) -> bytes | None:
        """Store a game whose lock the caller holds, and return the file's checksum.

        A match's first result stands, so a second result is not stored and None is returned.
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
            with suppress(OSError):  # If it cannot be moved, `finished` lists it where it is.
                self._move_to_finished(path)
        return stored_checksum(raw)

    def _move_to_finished(self, path: Path) -> None:
        """Move a save to `finished`, never replacing a result. It can be repeated after a crash."""
        target, raw = self._finished.path / path.name, disk.read(path, MAX_BYTES)
        target.parent.mkdir(exist_ok=True)  # This fails for a link to an unmounted disk.
        if not target.exists():
            disk.move(path, target)
        elif path.parent.samefile(target.parent) or disk.read(target, MAX_BYTES) != raw:
            raise FileExistsError(target)
        _remove(path)
        with suppress(OSError):
            disk.write(disk.backup_of(target), raw)

    def _move_finished_games(self, listings: list[Listing]) -> list[Listing]:
        """Move the listed games that are over to `finished`. Return those that could not move."""
        over = list(filter(_has_result, listings))
        for listing in over:
            with suppress(SaveError, OSError), self._holding(listing.path.stem):
                self._move_to_finished(listing.path)
        return [each for each in over if os.path.lexists(each.path)]

    def _restore_in_place(self, previous: Record, path: Path) -> Record:
        """Replace a damaged save with its backup, `previous`, keeping the old one as `.damaged`."""
        with file_errors(path, "restore"), self._holding(previous.id):
            disk.copy_as_damaged(path)
            disk.write(path, disk.read(disk.backup_of(path), MAX_BYTES))
        return previous

    def _copy_to_play(self, record: Record) -> Record:
        """Return a copy of the game with a new id and one more reload, which counts as help.

        A copy of a finished game has the kind `branch`, so that its result is not counted twice.
        Raise `BusyError` if the game forbids copies, unless it is known to be over.
        """
        # Earlier releases let anyone play on from an attempt that came from another computer.
        # A game among friends is at risk only while it is being played on this computer.
        is_new_try = record.has_one_try and record.is_rated is not None
        is_protected = is_new_try or self._unfinished.has(record.id)
        if (
            record.forbids_copies
            and is_protected
            and not (record.match.outcome or self._is_over(record))
        ):
            why = "is among friends" if record.match.setup.is_among_friends else "has only one try"
            raise BusyError(f"That game {why}, so no copy of it can be played until it is over.")
        fork = record.fork("branch" if record.match.outcome else None)
        fork.reloads += 1
        return fork

    def _is_over(self, record: Record) -> bool:
        """Return whether the game has been finished or abandoned, perhaps in another file."""
        return self._finished.has(record.id) or record.id in self.results.read().results

    def _was_restored(self, path: Path) -> bool:
        """Return whether a new match has already been made from this damaged save's backup."""
        return self._unfinished.has(_restored_id(path)) or self._finished.has(_restored_id(path))

    def _read_playable(self, path: Path) -> Record:
        """Return the game in a save file. Raise `SaveError` if only bots played it."""
        record = self.read(path)
        if not record.match.setup.people:
            raise SaveError(f"cannot resume {path}: only bots played it; try 'cardjungle replay'")
        return record

    def _holding(self, match_id: str) -> AbstractContextManager[None]:
        """Hold a game's lock during a block. Raise `SaveError` if the game is being played."""
        return disk.holding(self.lock_game(match_id), "it is being played; leave that game first")


def export(record: Record, path: Path) -> None:
    """Write a game to a save file outside the store."""
    with file_errors(path, "write"):
        disk.write(path, SAVE.pack(contents_of(record)))


def _has_result(listing: Listing) -> bool:
    """Return whether the listed save opens and holds a finished game."""
    return listing.summary is not None and listing.summary.finished


def _is_same(one: Path, other: Path) -> bool:
    """Return whether two paths lead to the same file or folder, following any links."""
    try:
        return one.samefile(other)
    except OSError:
        return False


def _checked_name(typed: str) -> str:
    """Return a typed name for a save, made printable. Raise `SaveError` if empty or too long."""
    name = printable(typed)
    if not 0 < len(name) <= MAX_NAME:
        raise SaveError(f"a save's name must have from 1 to {MAX_NAME} characters")
    return name


def _restored_id(path: Path) -> str:
    """Return the id for the match restored from a damaged save, which is the same every time."""
    return sha256(os.fsencode(path.name)).hexdigest()[:16]


def _write_with_backup(path: Path, raw: bytes) -> None:
    """Write a save and its backup. The backup gets the old contents if intact, or else the new."""
    try:
        before = disk.read(path, MAX_BYTES)
    except OSError:
        before = b""
    disk.write(path, raw, modified=unpack_summary(raw).order)
    with suppress(OSError):
        disk.write(disk.backup_of(path), before if SAVE.is_intact(before) else raw)


def _remove(path: Path) -> None:
    """Delete a save, its backup and any temporary files left from writing them."""
    for file in (path, disk.backup_of(path)):
        file.unlink(missing_ok=True)
        disk.temporary_for(file).unlink(missing_ok=True)

"""Copies the player's files out of a folder that an earlier release used, which is left intact."""

import errno
import os
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from saves import disk

_LOCK_SECONDS = 60


def copy_once(old: Path, new: Path) -> None:
    """Add the files in `old` to those in `new`, unless that has been done. May raise `OSError`.

    It is done only once, or a game that the player has since deleted would come back.
    """
    copied = new / "copied-from.txt"
    if not old.is_dir() or os.fsencode(old) in _lines_of(copied):
        return
    if not (unlock := disk.lock(new / "locks" / "copying.lock", _LOCK_SECONDS)):
        raise OSError(errno.EBUSY, "another window is copying the files")
    try:
        for file in list(_files_in(old)):
            _add(file, new / file.relative_to(old))
        disk.write(copied, b"\n".join([*_lines_of(copied), os.fsencode(old), b""]))
    finally:
        unlock()


def _lines_of(path: Path) -> list[bytes]:
    return path.read_bytes().splitlines() if path.exists() else []


def _files_in(folder: Path) -> Iterator[Path]:
    """Yield the files in a folder and in those inside it, linked or not, but for the locks."""
    for path in folder.iterdir():
        disk.check_links(path)
        if path.is_dir() and path.name != "locks":
            yield from _files_in(path)
        elif path.is_file() and path.suffix not in (".lock", ".pid", ".tmp"):
            yield path


def _add(source: Path, target: Path) -> None:
    """Copy a file. Of two that differ the newer gets the name, and the other is a conflict copy."""
    raw, modified = source.read_bytes(), source.stat().st_mtime
    if target.exists():
        if target.read_bytes() == raw:
            return
        spare = _conflict_name(target)
        if target.stat().st_mtime > modified:
            target = spare
        else:
            disk.write(spare, target.read_bytes(), target.stat().st_mtime)
    disk.write(target, raw, modified)


def _conflict_name(path: Path) -> Path:
    """Return a free name such as `brawl (2).msgpack`, which is read as a sync tool's copy is."""
    stem, dot, suffixes = path.name.partition(".")
    names = (path.with_name(f"{stem} ({number}){dot}{suffixes}") for number in count(2))
    return next(name for name in names if not name.exists())

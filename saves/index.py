"""A cache of the summaries in a folder of saves, so that a long list need not open every file.

The saves are the truth: an entry is used only while its file's stamp is the same, and an index
that is lost or damaged is simply empty.
"""

import os
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from saves import disk
from saves.envelope import checksum_of
from saves.record import Summary

Stamp = bytes
"""A file's name, inode, size and times of modification and of change: any write alters them."""
Entries = dict[Stamp, Summary]

_VERSION = 3  # Raise it when `Summary`, or what a save's summary may hold, changes.
_MAX_BYTES = 2**30
_COARSEST_TICK_NS = 2 * 10**9  # On FAT.
_unwritten: dict[Path, bytes] = {}
"""Indexes that could not be written, as in a read-only home. They last until the program ends."""


def stamp_of(file: os.DirEntry[str]) -> Stamp | None:
    """None if the file is gone, or so fresh that another write could leave its times the same."""
    try:
        status = file.stat()
        inode = status.st_ino or file.inode()  # Windows leaves it out of a folder's listing.
    except OSError:
        return None
    if abs(time.time_ns() - status.st_ctime_ns) < _COARSEST_TICK_NS:
        return None
    times = f"{status.st_mtime_ns}/{status.st_ctime_ns}"
    return os.fsencode(f"{file.name}/{inode}/{status.st_size}/{times}")


def load(path: Path) -> Entries:
    with suppress(OSError, msgspec.DecodeError):
        raw = _unwritten.get(path) or disk.read(path, _MAX_BYTES)
        if raw[:4] == checksum_of(raw[4:], _VERSION):
            return msgspec.msgpack.decode(raw[4:], type=Entries)
    return {}


def store(path: Path, entries: Entries) -> None:
    """Takes no lock: if two running copies write at once, the checksum shows the mixture."""
    body = msgspec.msgpack.encode(entries)
    _unwritten[path] = checksum_of(body, _VERSION) + body
    with suppress(OSError):
        disk.write(path, _unwritten[path])
        del _unwritten[path]

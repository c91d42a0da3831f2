"""A cache of the summaries in a folder of saves, so that a long list need not open every file.

An entry is used only while its file's fingerprint is the same. An index that is lost or damaged is
treated as empty.
"""

import os
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from saves import disk
from saves.envelope import checksum_of
from saves.record import Summary

Fingerprint = bytes
"""A file's name, inode, size and timestamps, joined. Any write to the file changes it."""
Entries = dict[Fingerprint, Summary]
"""The summary of each save in a folder, by the fingerprint of its file."""

_VERSION = 4  # Raise it when `Summary`, or what a save's summary may hold, changes.
_MAX_BYTES = 2**30
_COARSEST_TICK_NS = 2 * 10**9  # The FAT file system records times in steps of 2 seconds.
_unwritten: dict[Path, bytes] = {}
"""The indexes that could not be written to disk, by path, kept until the program ends."""


def fingerprint_of(file: os.DirEntry[str]) -> Fingerprint | None:
    """Return a file's fingerprint, or None if the file is gone or has only just been written.

    A second write so soon after the first might leave the timestamps the same.
    """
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
    """Return the entries of the index at this path, or no entries if it is missing or damaged."""
    with suppress(OSError, msgspec.DecodeError):
        raw = _unwritten.get(path) or disk.read(path, _MAX_BYTES)
        if raw[:4] == checksum_of(raw[4:], _VERSION):
            return msgspec.msgpack.decode(raw[4:], type=Entries)
    return {}


def store(path: Path, entries: Entries) -> None:
    """Write an index to this path, or keep it in memory if that fails.

    No lock is needed: if two running copies write at once, the checksum reveals the damage.
    """
    body = msgspec.msgpack.encode(entries)
    _unwritten[path] = checksum_of(body, _VERSION) + body
    with suppress(OSError):
        disk.write(path, _unwritten[path])
        del _unwritten[path]

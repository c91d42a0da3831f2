"""The outer format of every versioned file: a msgpack map with a magic text, version and checksum.

No format version may change these three entries, so that any release can tell a newer file from a
damaged one. Errors here give only the cause, and whoever opened the file adds its name.
"""

import zlib
from collections.abc import Sized
from dataclasses import dataclass
from typing import Any

import msgpack

from engine.setup import Data
from saves.errors import DamagedError, NewerError, SaveError, damaged

MAX_BYTES = 2 * 2**20
MAX_VALUES = 250_000
MAX_NESTING = 16
UPGRADE = "upgrade Card Jungle to open it"
TOO_DEEP = f"its data are nested deeper than the limit of {MAX_NESTING}"

_TOO_MANY = f"it holds more values than the limit of {MAX_VALUES:,}"
_CHECKSUM_BYTES = 4


@dataclass(frozen=True, slots=True)
class Envelope:
    """Wraps the contents of one kind of file in its magic text, format version and checksum."""

    noun: str
    """The name for this kind of file in error messages, such as "settings file"."""
    magic: str
    """The text at the start of a file that shows which kind of file it is."""
    version: int
    """The format version that is written. Files of this or any earlier version can be read."""

    def pack(self, contents: Data) -> bytes:
        """Return the bytes of a file with these entries, or raise `SaveError` if past a limit."""
        blank = bytes(_CHECKSUM_BYTES)
        whole = {"magic": self.magic, "format": self.version, **contents, "checksum": blank}
        try:
            packed: bytes = msgpack.packb(whole, unicode_errors="replace")
        except (TypeError, ValueError, OverflowError) as error:
            raise SaveError(f"it holds something that cannot be stored ({error})") from error
        _check_size(packed)
        _unpack(packed, None)  # What we write must never be past a limit of reading.
        body = packed[:-_CHECKSUM_BYTES]
        return body + checksum_of(body)

    def unpack(self, raw: bytes, until: str | None = None) -> dict[str, Any]:
        """Return a file's entries, stopping after the key `until` if that is given.

        The whole file is checked first, and `DamagedError` or `NewerError` is raised if it is bad.
        """
        self._check_magic(raw)
        _check_size(raw)
        intact = checksum_of(raw[:-_CHECKSUM_BYTES]) == stored_checksum(raw)
        version = _unpack(raw, "format").get("format")
        if type(version) is not int:
            raise damaged("its format is missing or not a number")
        if version > self.version:
            if intact:
                raise NewerError(f"it is in the newer format {version}; {UPGRADE}")
            raise DamagedError(f"it is damaged, or else in the newer format {version} ({UPGRADE})")
        if not intact:
            whole = raw[:-_CHECKSUM_BYTES].endswith(b"checksum\xc4\x04")
            how = "its checksum does not match" if whole else "its end is missing"
            raise damaged(how)
        if version < 1:
            raise damaged(f"there is no format {version}")
        return _unpack(raw, until)

    def is_intact(self, raw: bytes) -> bool:
        """Return whether the bytes have the right magic text and checksum, and a known version."""
        try:
            self.unpack(raw, "format")
        except SaveError:
            return False
        return True

    def _check_magic(self, raw: bytes) -> None:
        """Raise `DamagedError` unless the bytes begin with the text that marks this kind of
        file."""
        # The first byte is the number of entries, from 0x80 up; the magic follows.
        opening = msgpack.packb({"magic": self.magic})[1:]
        if raw.startswith(opening, 1):
            return
        if not raw:
            raise DamagedError("the file is empty")
        if not raw.strip(b"\0"):
            raise damaged("it holds only zeros")
        if raw[0] >> 4 == 8 and opening.startswith(raw[1:]):
            raise damaged("its end is missing")
        raise DamagedError(f"it is not a Card Jungle {self.noun}")


def stored_checksum(raw: bytes) -> bytes:
    """Return the checksum that is written at the end of a file's bytes."""
    return raw[-_CHECKSUM_BYTES:]


def checksum_of(body: bytes, start: int = 0) -> bytes:
    """Return the CRC-32 of the bytes, as 4 bytes. `start` is the CRC's initial value."""
    return zlib.crc32(body, start).to_bytes(_CHECKSUM_BYTES)


def _check_size(raw: bytes) -> None:
    """Raise `DamagedError` if the file is larger than `MAX_BYTES`."""
    if len(raw) > MAX_BYTES:
        raise DamagedError(f"it is larger than the limit of {MAX_BYTES // 2**20} MB")


def _unpack(raw: bytes, until: str | None) -> dict[str, Any]:
    """Return the entries of a msgpack map, up to the key `until`, within the limits on size."""
    values = 0

    def counted(collection: Sized) -> Sized:
        nonlocal values
        values += 1 + len(collection)
        if values > MAX_VALUES:
            raise DamagedError(_TOO_MANY)
        return collection

    unpacker = msgpack.Unpacker(
        list_hook=counted,
        object_hook=counted,
        max_buffer_size=len(raw),
        max_array_len=MAX_VALUES,
        max_map_len=MAX_VALUES,
        strict_map_key=False,
    )
    unpacker.feed(raw)
    entries: dict[str, Any] = {}
    try:
        for _ in range(unpacker.read_map_header()):
            key = unpacker.unpack()
            entries[key] = unpacker.unpack()
            if key == until:
                break
    except msgpack.OutOfData:
        raise damaged("its end is missing") from None
    except msgpack.StackError:
        raise DamagedError(TOO_DEEP) from None
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException) as error:
        if "exceeds max_" in str(error):
            raise DamagedError(_TOO_MANY) from None
        raise damaged("it is not well-formed msgpack") from None
    return entries

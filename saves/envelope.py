"""The wrapping that saves and settings share: one msgpack map, from a magic text to a checksum.

No format version may change the wrapping, so that any release can tell a newer file from a damaged
one. Errors here give the cause alone; whoever opened the file adds its name.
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
    """Packs and unpacks one kind of file."""

    noun: str
    """What errors call such a file."""
    magic: str
    version: int
    """The format that is written. It and all earlier ones are read."""

    def pack(self, contents: Data) -> bytes:
        """The bytes of a file that holds these entries."""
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
        """Checks the whole file, and unpacks its entries: all, or as far as the key `until`."""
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
        try:
            self.unpack(raw, "format")
        except SaveError:
            return False
        return True

    def _check_magic(self, raw: bytes) -> None:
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
    return raw[-_CHECKSUM_BYTES:]


def checksum_of(body: bytes, start: int = 0) -> bytes:
    return zlib.crc32(body, start).to_bytes(_CHECKSUM_BYTES)


def _check_size(raw: bytes) -> None:
    if len(raw) > MAX_BYTES:
        raise DamagedError(f"it is larger than the limit of {MAX_BYTES // 2**20} MB")


def _unpack(raw: bytes, until: str | None) -> dict[str, Any]:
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

"""What every stored file shares: one msgpack map, from a magic to a checksum.

No format version may change this much, so that any release can tell a newer file from a damaged
one. Errors here give the cause alone; whoever opened the file adds its name.
"""

import math
import zlib
from collections.abc import Mapping, Sized
from dataclasses import dataclass, fields
from typing import Any, TypeVar

import msgpack

from engine.setup import BotSettings, Data
from engine.text import printable
from saves.errors import DamagedError, NewerError, SaveError

MAX_BYTES = 2 * 2**20
MAX_VALUES = 250_000
MAX_NESTING = 16
MAX_NAME = 1000
UPGRADE = "upgrade Card Jungle to open it"

_TOO_DEEP = f"its data are nested deeper than the limit of {MAX_NESTING}"
_TOO_MANY = f"it holds more values than the limit of {MAX_VALUES:,}"
_CHECKSUM_BYTES = 4
_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Envelope:
    noun: str
    magic: str
    version: int

    def seal(self, contents: Data) -> bytes:
        blank = bytes(_CHECKSUM_BYTES)
        whole = {"magic": self.magic, "format": self.version, **contents, "checksum": blank}
        try:
            packed: bytes = msgpack.packb(whole, unicode_errors="replace")
        except (TypeError, ValueError, OverflowError) as error:
            raise SaveError(f"it holds something that cannot be stored ({error})") from error
        _check_size(packed)
        _unpack(packed, None)  # What we write must never be past a limit of reading.
        body = packed[:-_CHECKSUM_BYTES]
        return body + _checksum_of(body)

    def open(self, raw: bytes, until: str | None = None) -> dict[str, Any]:
        """Checks the whole file, and unpacks its entries: all, or as far as the key `until`."""
        self._check_magic(raw)
        _check_size(raw)
        sound = _checksum_of(raw[:-_CHECKSUM_BYTES]) == checksum_in(raw)
        version = field(_unpack(raw, "format"), "format", int)
        if version > self.version:
            if sound:
                raise NewerError(f"it is in the newer format {version}; {UPGRADE}")
            raise DamagedError(f"it is damaged, or else in the newer format {version} ({UPGRADE})")
        if not sound:
            whole = raw[:-_CHECKSUM_BYTES].endswith(b"checksum\xc4\x04")
            how = "its checksum does not match" if whole else "its end is missing"
            raise DamagedError(f"it is damaged: {how}")
        if version < 1:
            raise malformed(f"there is no format {version}")
        return _unpack(raw, until)

    def is_sound(self, raw: bytes) -> bool:
        try:
            self.open(raw, "format")
        except SaveError:
            return False
        return True

    def _check_magic(self, raw: bytes) -> None:
        # The first byte is the number of entries.
        opening = msgpack.packb({"magic": self.magic})[1:]
        if raw.startswith(opening, 1):
            return
        if not raw:
            raise DamagedError("the file is empty")
        if not raw.strip(b"\0"):
            raise DamagedError("it is damaged: it holds only zeros")
        if raw[0] >> 4 == 8 and opening.startswith(raw[1:]):
            raise DamagedError("it is damaged: its end is missing")
        raise DamagedError(f"it is not a Card Jungle {self.noun}")


def checksum_in(raw: bytes) -> bytes:
    return raw[-_CHECKSUM_BYTES:]


def malformed(what: str) -> DamagedError:
    return DamagedError(f"it is damaged: {what}")


def field(data: object, key: str, kind: type[_T]) -> _T:
    """The value of a key, of exactly that type. Text comes back fit to print."""
    value: Any = data.get(key) if isinstance(data, dict) else None
    if kind is float and type(value) is int:
        value = float(value)
    if type(value) is not kind or (isinstance(value, float) and not math.isfinite(value)):
        raise malformed(f"'{key}' is missing or of the wrong type")
    checked: Any = printable(value[:MAX_NAME]) if isinstance(value, str) else value
    return checked  # type: ignore[no-any-return]


def plain(value: Any, depth: int = MAX_NESTING) -> Any:
    """A deep copy of free-form data, as it will come back from disk."""
    if isinstance(value, int) and not -(2**63) <= value < 2**64:
        raise DamagedError("it holds a number of more than 64 bits")
    if value is None or isinstance(value, str | int | float):
        return value
    if depth == 0:
        raise DamagedError(_TOO_DEEP)
    if isinstance(value, list | tuple):
        return [plain(item, depth - 1) for item in value]
    if isinstance(value, Mapping) and all(isinstance(key, str | int) for key in value):
        return {key: plain(item, depth - 1) for key, item in value.items()}
    raise DamagedError(
        f"it holds a value of the type {type(value).__name__}, which cannot be stored"
    )


def read_bot(data: object) -> BotSettings | None:
    """Settings that the file predates take their defaults."""
    if data is None:
        return None
    if not isinstance(data, dict):
        raise malformed("a bot's settings are not a map")
    values: dict[str, Any] = {
        setting.name: field(data, setting.name, type(setting.default))
        for setting in fields(BotSettings)
        if setting.name in data
    }
    bot = BotSettings(**values)
    if bot.iterations < 0 or bot.speed < 0 or not 0 <= bot.mistakes <= 1:
        raise malformed("a bot's settings are out of range")
    return bot


def _checksum_of(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECKSUM_BYTES)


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
        raise malformed("its end is missing") from None
    except msgpack.StackError:
        raise DamagedError(_TOO_DEEP) from None
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException) as error:
        if "exceeds max_" in str(error):
            raise DamagedError(_TOO_MANY) from None
        raise malformed("it is not well-formed msgpack") from None
    return entries

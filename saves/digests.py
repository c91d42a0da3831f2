"""What the coach found in each finished game: a cache, worked out again if it is lost."""

from contextlib import suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import msgspec

from saves import disk
from saves.envelope import MAX_BYTES
from saves.paths import system_folders
from saves.record import Summary


@dataclass(frozen=True, slots=True)
class Error:
    """A mistake or a blunder of the player's."""

    position: int
    loss: float
    habit: str
    is_clear: bool


@dataclass(frozen=True, slots=True)
class Digest:
    coach: str
    """The edition of the coach that made it."""
    error_rate: float
    grade: str | None
    errors: tuple[Error, ...]


def load(game: Summary, coach: str) -> Digest | None:
    with suppress(OSError, msgspec.DecodeError):
        digest = msgspec.msgpack.decode(disk.read(_path(game), MAX_BYTES), type=Digest)
        if digest.coach == coach:
            return digest
    return None


def store(game: Summary, digest: Digest) -> None:
    with suppress(OSError):
        disk.write(_path(game), msgspec.msgpack.encode(digest))


def _path(game: Summary) -> Path:
    name = sha256(f"{game.id}/{game.moves}".encode()).hexdigest()[:16]
    return system_folders().cache / "digests" / name

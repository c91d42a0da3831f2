"""A cache of what the coach found in each finished game. A lost entry is worked out again."""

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
class Mistake:
    """A mistake or blunder that the player made in a game."""

    position: int
    """The number of moves that had been made in the game before the mistake."""
    loss: float
    """The winning chance, from 0 to 1, that the player threw away by the mistake."""
    habit: str
    """The general name of this kind of mistake, such as "You waste a card in a fight"."""
    is_clear: bool
    """Whether the position has a clear right answer, which makes it suitable for practice."""


@dataclass(frozen=True, slots=True)
class ReviewSummary:
    """A summary of the coach's review of one finished game."""

    coach: str
    """The version of the coach that made the review."""
    error_rate: float
    """The mean winning chance that the player gave up in a decision."""
    grade: str | None
    """The coach's grade for the player, or None if the player made no decisions."""
    errors: tuple[Mistake, ...]
    """The player's mistakes and blunders in the game."""


def load(game: Summary, coach: str) -> ReviewSummary | None:
    """Return the cached review of a game, or None if this version of the coach has made none."""
    with suppress(OSError, msgspec.DecodeError):
        review = msgspec.msgpack.decode(disk.read(_path(game), MAX_BYTES), type=ReviewSummary)
        if review.coach == coach:
            return review
    return None


def store(game: Summary, review: ReviewSummary) -> None:
    """Cache the summary of a game's review. A failure to write is ignored."""
    with suppress(OSError):
        disk.write(_path(game), msgspec.msgpack.encode(review))


def _path(game: Summary) -> Path:
    """Return the path of the cache file for a game's review."""
    name = sha256(f"{game.id}/{game.moves}".encode()).hexdigest()[:16]
    return system_folders().cache / "digests" / name

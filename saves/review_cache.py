"""A cache of what the coach found in each finished game. A lost entry is worked out again."""

import shutil
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from msgspec import Struct

from saves.envelope import Envelope
from saves.ledger import Ledger

_REVIEWS = Envelope("cache of reviews", magic="cardjungle reviews", version=1)


class Mistake(Struct, frozen=True, gc=False, array_like=True):
    """A mistake or blunder that the player made in a game."""

    position: int
    """The number of moves that had been made in the game before the mistake."""
    loss: float
    """The winning chance, from 0 to 1, that the player threw away by the mistake."""
    habit: str
    """The general name of this kind of mistake, such as "You waste a card in a fight"."""
    is_clear: bool
    """Whether the position has a clear right answer, which makes it suitable for practice."""


class ReviewSummary(Struct, frozen=True, gc=False, array_like=True):
    """A summary of the coach's review of one finished game."""

    id: str
    """The id of the game."""
    error_rate: float = 0.0
    """The mean winning chance that the player gave up in a decision."""
    grade: str | None = None
    """The coach's grade for the player, or None if the player made no decisions."""
    errors: tuple[Mistake, ...] = ()
    """The player's mistakes and blunders in the game."""
    has_failed: bool = False
    """Whether the coach could not finish the review, so that the other fields say nothing."""


def review_cache(cache: Path, coach: str) -> Ledger[ReviewSummary]:
    """Return the cached reviews by this version of the coach, and delete those by any other.

    `cache` is the program's cache folder.
    """
    folder = cache / "digests" / sha256(coach.encode()).hexdigest()[:8]
    with suppress(OSError):
        for other in set(folder.parent.iterdir()) - {folder}:
            shutil.rmtree(other) if other.is_dir() else other.unlink()
    return Ledger(folder, _REVIEWS, ReviewSummary, is_cache=True)

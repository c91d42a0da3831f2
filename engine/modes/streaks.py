"""The player's results at the daily deals of one game, and the streak that they make."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Annotated

from msgspec import Meta, Struct, field


class GameResult(Struct, frozen=True):
    """The result of one game played on a daily deal."""

    match_id: Annotated[str, Meta(pattern=r"\A[0-9A-Za-z]{16}\Z")]
    score: float
    """The player's score: 1 for a win, 0 for a loss, and a fraction for a draw."""
    progress: str
    """A few words on how the game stood when it ended."""
    grade: str | None = None
    """The coach's grade. It is None until the review, and empty if there was no decision."""
    is_given_up: bool = False
    """Whether the player abandoned the game or resigned it early, which does not keep a streak."""


class Day(Struct, frozen=True, omit_defaults=True):
    """The player's games on one day's deal."""

    is_begun: bool = False
    """Whether the player has started the day's first game, which is the only one that counts."""
    attempt: GameResult | None = None
    """The result of the day's first game, which is the one that counts, or None if unfinished."""
    retry: GameResult | None = field(default=None, name="practice")
    """The result of the latest game on this deal that did not count."""

    def joined(self, other: "Day") -> "Day":
        """Return this day, with whatever it lacks taken from another account of the same day."""
        is_begun = self.is_begun or other.is_begun
        return Day(is_begun, self.attempt or other.attempt, self.retry or other.retry)


Days = Mapping[date, Day]


def streak(days: Days, today: date) -> int:
    """Return the number of days in a row, up to today, on which the daily deal was finished.

    A lost game counts, unless it was given up. A streak that reaches yesterday is still alive,
    since today's deal can yet be played.
    """
    return _streak_ending(days, today) or _streak_ending(days, today - timedelta(1))


def best_streak(days: Days) -> int:
    """Return the most days in a row on which the player has ever finished the daily deal."""
    ends = (day for day in days if not _is_played(days, day + timedelta(1)))
    return max((_streak_ending(days, day) for day in ends), default=0)


def _streak_ending(days: Days, last: date) -> int:
    """Return the number of days in a row, ending on `last`, on which the deal was finished."""
    length = 0
    while _is_played(days, last - timedelta(length)):
        length += 1
    return length


def _is_played(days: Days, day: date) -> bool:
    """Return whether the game that counts for that day's deal was finished, and not given up."""
    attempt = days[day].attempt if day in days else None
    return attempt is not None and not attempt.is_given_up

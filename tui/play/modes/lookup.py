"""Works out which mode a saved game is played in, such as free play or a daily deal.

A save may also be an expedition game, or a branch: a new game that goes on from a position of
another, and so does not count in the statistics.
"""

from datetime import date

from engine.staging import read_staging
from saves.record import Record, Summary
from saves.results import Result
from tui.play.modes.daily import DailyAttemptMode, DailyRetryMode
from tui.play.modes.expedition import ExpeditionMode
from tui.play.modes.free_play import BranchMode, FreePlayMode, OwnBotMode, RatedMode
from tui.play.modes.friends import FriendsMode
from tui.play.modes.mode import Mode


def mode_of(game: Record | Summary | Result) -> Mode:
    """Return a saved game's mode: free play, a game among friends, daily, expedition or branch.

    A branch is a new game that goes on from a position of another, and does not count.
    """
    if _is_among_friends(game):
        return FriendsMode()
    if not game.occasion and game.kind == "play":
        return RatedMode() if game.is_rated else FreePlayMode()
    if not game.occasion:
        return OwnBotMode() if game.kind == "own-bot" else BranchMode()
    if day := day_of(game.occasion):
        return DailyAttemptMode(day) if game.is_attempt else DailyRetryMode(day)
    if not game.is_attempt:
        return BranchMode()
    return ExpeditionMode(
        read_staging(game.match.setup.options if isinstance(game, Record) else {})
    )


def _is_among_friends(game: Record | Summary | Result) -> bool:
    if isinstance(game, Record):
        return game.match.setup.is_among_friends
    return isinstance(game, Summary) and bool(game.friends)


def day_of(occasion: str) -> date | None:
    """Return the date in a save's tag such as `daily/2026-12-21`, or None if it has none."""
    try:
        return date.fromisoformat(occasion.partition("/")[2])
    except ValueError:
        return None

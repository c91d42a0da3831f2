"""Works out whether a saved game is free play, a daily deal, an expedition game or a copy.

Nothing else in `tui` reads `kind` and `occasion`, the fields of a save that tell this.
"""

from datetime import date

from saves.record import Record, Summary
from tui.play.modes.daily import DailyAttemptMode, DailyRetryMode
from tui.play.modes.expedition import ExpeditionMode
from tui.play.modes.free_play import BranchMode, FreePlayMode
from tui.play.modes.mode import Mode


def mode_of(game: Record | Summary) -> Mode:
    """Return a saved game's mode: free play, daily deal, expedition, or a copy played on."""
    if not game.occasion:
        return FreePlayMode() if game.kind == "play" else BranchMode()
    if day := _day_of(game.occasion):
        return DailyAttemptMode(day) if game.is_attempt else DailyRetryMode(day)
    return ExpeditionMode() if game.is_attempt else BranchMode()


def _day_of(occasion: str) -> date | None:
    """Return the date in a save's tag such as `daily/2026-12-21`, or None if it has none."""
    try:
        return date.fromisoformat(occasion.partition("/")[2])
    except ValueError:
        return None

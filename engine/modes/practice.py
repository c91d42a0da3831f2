"""Spaced repetition: when a practice position that the player missed comes back."""

from dataclasses import dataclass

_HOUR = 60 * 60
_WAITS = (_HOUR / 6, 20 * _HOUR, 68 * _HOUR, 164 * _HOUR, 500 * _HOUR)
"""The spaced-repetition intervals, in seconds, before a practice position is asked again: the first
after a wrong answer, and the others after each right answer since.

The longer waits are a little under whole days, to suit someone who practises daily.
"""


@dataclass(frozen=True, slots=True)
class PracticeHistory:
    """The player's record at one practice position."""

    right: int
    """The number of right answers since the position was last missed."""
    due: float | None
    """When to ask the position again, in seconds since the epoch, or None once it is learnt."""


def after_a_try(before: PracticeHistory | None, is_right: bool, now: float) -> PracticeHistory:
    """Return a practice position's history after one more answer, with when to ask it again.

    It is not asked again if it was never missed, or was answered rightly after every
    spaced-repetition interval.
    """
    if not is_right:
        return PracticeHistory(0, now + _WAITS[0])
    if before is None or before.due is None or before.right + 1 >= len(_WAITS):
        return PracticeHistory(before.right + 1 if before else 1, None)
    if now < before.due:  # An early try does not show that the player has remembered it.
        return before
    return PracticeHistory(before.right + 1, now + _WAITS[before.right + 1])

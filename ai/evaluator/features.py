"""How a game describes a position to its evaluator."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class Features(NamedTuple):
    """What one seat knows, as numbers that say what cards do and never which they are."""

    table: list[float]
    parts: list[list[float]]
    """A row for each unit, Base or player, in any order. There is at least one."""
    from_rival: bool = False
    """Whether it is laid out from the other seat's side, so that both seats share one pattern."""


Description = Features | float
"""A position's features, or the seat's result if the game is decided."""

Evaluator = Callable[[Sequence[Description]], list[float]]
"""Gives the winning chance in each position. Several at once cost little more than one."""

Picker = Callable[[Sequence[float]], int]
"""Chooses among options by their chances. In training it sometimes tries a worse one."""


def best_of(chances: Sequence[float]) -> int:
    """The first of the best."""
    return chances.index(max(chances))

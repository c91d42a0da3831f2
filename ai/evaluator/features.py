"""The types through which a game describes positions to its evaluator."""

from collections.abc import Callable, Sequence
from typing import NamedTuple


class Features(NamedTuple):
    """The network's input: what one seat knows of a position, as numbers.

    The numbers describe what cards do, never which cards they are, so that any deck can be judged.
    """

    table: list[float]
    """The features of the position as a whole."""
    parts: list[list[float]]
    """A row of features for each part of the position, such as a piece or a player, in any order.
    There is at least one row."""
    from_rival: bool = False
    """Whether the features are the opponent's, so that the seat's chance is 1 less the output."""
    with_charms: bool = False
    """Whether the rows go on with the features of charms, and so are for the charm network."""


FeaturesOrScore = Features | float
"""An evaluator's input: a position's features, or the seat's score if the game is decided."""

Evaluator = Callable[[Sequence[FeaturesOrScore]], list[float]]
"""A function that returns the winning chance in each position.

A batch costs little more than one. All its positions must come from the same table.
"""

Picker = Callable[[Sequence[float]], int]
"""A function that takes each option's winning chance, and returns the index of the one to play.

In training it sometimes picks a worse option, to explore.
"""


def index_of_best(chances: Sequence[float]) -> int:
    """Return the index of the highest chance, taking the first in a tie."""
    return chances.index(max(chances))

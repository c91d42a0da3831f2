"""The people at one keyboard: their names, and the ways in which they can share the screen."""

from collections.abc import Collection, Sequence
from enum import Enum, auto
from itertools import chain, count

from engine.text import fold, printable
from tui.drawing.cells import truncate, width_of

NAME_WIDTH = 12
"""The most cells that a person's name takes among friends, so that every panel can show it."""


class Sharing(Enum):
    """How several people share a game's screen."""

    CURTAIN = auto()
    """The table turns to whoever is to move, and their hand is hidden until they ask to see it."""
    IN_TURN = auto()
    """The table turns to whoever is to move, and nothing is hidden."""
    AT_ONCE = auto()
    """The table stays on the first person's side, and the screen takes everyone's keys itself."""


def names_among_friends(typed: Sequence[str], taken: Collection[str] = ()) -> list[str]:
    """Return the people's names, each printable, short, and unlike the rest and those `taken`.

    A person with no name is "Player 2" or the like. So is "You", which could mean any of them.
    """
    names: list[str] = []
    for number, text in enumerate(typed, 1):
        name = printable(text)
        if not width_of(name) or fold(name) == "you":
            name = f"Player {number}"
        used = {fold(other) for other in (*taken, *names)}
        numbered = (f"{truncate(name, NAME_WIDTH - 2)} {n}" for n in count(2))
        options = chain([truncate(name, NAME_WIDTH)], numbered)
        names.append(next(option for option in options if fold(option) not in used))
    return names

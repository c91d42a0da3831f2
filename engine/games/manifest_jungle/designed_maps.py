"""Maps that are given whole, with their portals and first units, in place of two built halves.

They are our own addition, for expeditions. The option `map` of a setup holds one.
"""

from typing import Annotated, Final

import msgspec
from msgspec import Meta, Struct

from engine.errors import SetupError
from engine.games.manifest_jungle.board import (
    GRID,
    NAMES,
    SIDE,
    Board,
    Space,
    board_of,
    flood,
    side_of,
)
from engine.games.manifest_jungle.cards import DEALT, HAND_SIZE
from engine.setup import Data, Seat
from engine.text import printable, shorten

GENERALS: Final = "gG"
"""The letter for each seat's general."""
TROOPS: Final = "tT"
"""The letter for one of each seat's field cards, taken from those that were not dealt."""
SENTRY: Final = "S"
"""The letter for a field card of seat 1's that cannot move until `DesignedMap.sentries_wait`."""
_SPACE: Final = "#"
_GAP: Final = "."
_MOST_UNITS: Final = 8
_WHOLE_RESERVE: Final = DEALT - HAND_SIZE
_Reserve = Annotated[int, Meta(ge=0, le=_WHOLE_RESERVE)]


class DesignedMap(Struct, frozen=True, forbid_unknown_fields=True):
    """A whole map, with the units that stand on it as the game starts."""

    rows: tuple[str, ...]
    """Seven strings of fourteen letters: `.` for a gap, `#` for a free space, or a unit's."""
    portals: tuple[str, str]
    """The name of the space that each seat must reach."""
    reserves: tuple[_Reserve, _Reserve] = (_WHOLE_RESERVE, _WHOLE_RESERVE)
    """The number of cards in each seat's reserve. Fewer make a shorter game."""
    starter: Annotated[int, Meta(ge=0, le=1)] = 0
    """The seat that takes the first turn."""
    sentries_wait: Annotated[int, Meta(ge=1, le=25)] = 12
    """The number of rounds for which the sentries stay at their posts."""
    scenery: str = ""
    """The name of the look that the screen gives the map, or empty for the usual jungle."""

    def marked(self, letters: str) -> list[Space]:
        """Return the spaces that bear any of these letters."""
        return [space for space in GRID if self.rows[space % SIDE][space // SIDE] in letters]

    def board(self) -> Board:
        return board_of(frozenset(GRID).difference(self.marked(_GAP)))

    def portal(self, seat: Seat) -> Space:
        return NAMES.index(self.portals[seat])


def designed_map(options: Data) -> DesignedMap | None:
    """Return the designed map in a setup's options, if there is one, or raise `SetupError`."""
    if "map" not in options:
        return None
    try:
        design = msgspec.convert(options["map"], DesignedMap)
    except msgspec.ValidationError as error:
        raise SetupError(f"the map cannot be read: {printable(str(error))}") from None
    if fault := _fault_in(design):
        raise SetupError(f"the map {fault}")
    return design


def _fault_in(design: DesignedMap) -> str:
    """Return the words for the first thing that is wrong with the map; empty if nothing is."""
    letters = _SPACE + _GAP + GENERALS + TROOPS + SENTRY
    if [len(row) for row in design.rows] != [2 * SIDE] * SIDE or "".join(design.rows).strip(
        letters
    ):
        return f"must be {SIDE} lines of {2 * SIDE} letters from '{letters}'"
    if any(len(design.marked(letter)) != 1 for letter in GENERALS):
        return "needs one general for each side"
    if len(design.marked(TROOPS + SENTRY)) > _MOST_UNITS:
        return f"can start with at most {_MOST_UNITS} units besides the generals"
    spaces = design.board().spaces
    if len(flood([min(spaces)], spaces)) < len(spaces):
        return "must be in one piece"
    for seat, name in enumerate(design.portals):
        if name not in NAMES or design.portal(seat) not in spaces:
            return f"has no space '{shorten(name)}' for a portal"
        if side_of(design.portal(seat)) == seat:
            return "needs each side's portal on the other side's half"
    return ""

"""Checks the halves of the map that the players build (M1 to M4), and stores them in a set-up.

A half is always given as if it were the left one, with the border on its right, so that the same
half can serve either seat.
"""

from dataclasses import dataclass, replace

from engine.errors import SetupError
from engine.games.manifest_jungle.board import (
    SIDE,
    Board,
    Space,
    board_of,
    flood,
    mirror,
    space_at,
)
from engine.games.manifest_jungle.cards import DEALT
from engine.games.manifest_jungle.deck import read_deck
from engine.setup import Seat, Setup
from engine.text import count

Half = frozenset[Space]
"""The spaces of one half of the map."""
AREA: Half = frozenset(range(SIDE * SIDE))
"""Every space of the 7 by 7 square that one half of the map must fit in."""
BORDER: Half = frozenset(space_at(SIDE - 1, row) for row in range(SIDE))
"""The column of spaces in one seat's half of the map that lies next to the opponent's half."""
MIN_CROSSINGS = 2
_SPACE, _GAP = "#", "."


@dataclass(frozen=True, slots=True)
class MapCheck:
    """The result of checking a half of the map against the rules."""

    spaces: int
    needed: int
    crossings: int
    """The number of places where a unit can cross from this half of the map to the other.

    If the other half is not built yet, every space on the border counts.
    """
    faults: tuple[str, ...]
    """A sentence for the player about each broken rule. It is empty if the half is legal."""

    def __str__(self) -> str:
        return f"{self.spaces}/{self.needed} spaces, {count(self.crossings, 'crossing')}"


def crossings(half: Half, other: Half | None) -> Half:
    """Return the spaces of this half of the map from which a unit can cross to the `other` half.

    If `other` is None, return all of its spaces on the border between the two halves.
    """
    return half & BORDER if other is None else half & BORDER & other


def connected_parts(half: Half) -> int:
    """Return the number of separate pieces that this half of the map is in."""
    left, found = set(half), 0
    while left:
        left.difference_update(flood([min(left)], left))
        found += 1
    return found


def check_half(half: Half, needed: int, other: Half | None = None) -> MapCheck:
    """Return the result of checking a half of the map against the rules.

    It must have `needed` spaces, be in one piece, and touch the opponent's half `other` in two
    places. If `other` is not built yet, two spaces on the border are enough.
    """
    faults = []
    if len(half) < needed:
        faults.append(f"Add {count(needed - len(half), 'more space')}.")
    if len(half) > needed:
        faults.append(f"Remove {count(len(half) - needed, 'space')}.")
    if not half <= AREA:
        faults.append(f"Keep within {SIDE} by {SIDE} spaces.")
    elif (parts := connected_parts(half)) > 1:
        faults.append(f"Join the {parts} pieces into one.")
    touching = len(crossings(half, other))
    if touching < MIN_CROSSINGS and other is None:
        faults.append(f"Put at least {MIN_CROSSINGS} spaces on the border.")
    elif touching < MIN_CROSSINGS:
        faults.append(f"Touch the other half in at least {MIN_CROSSINGS} places.")
    return MapCheck(len(half), needed, touching, tuple(faults))


def to_rows(half: Half) -> list[str]:
    """Return a half of the map in stored form: seven strings, `#` for a space and `.` for a gap."""
    return [
        "".join(_SPACE if space_at(rank, row) in half else _GAP for rank in range(SIDE))
        for row in range(SIDE)
    ]


def from_rows(rows: object) -> Half:
    """Return the half of the map that `to_rows` stored as these strings.

    Raise `SetupError` if they are malformed.
    """
    if not (
        isinstance(rows, list | tuple)
        and len(rows) == SIDE
        and all(isinstance(r, str) and len(r) == SIDE and not r.strip(_SPACE + _GAP) for r in rows)
    ):
        raise SetupError(f"a half of the map is {SIDE} lines of {SIDE} '{_SPACE}' or '{_GAP}'")
    return frozenset(space for space in AREA if rows[space % SIDE][space // SIDE] == _SPACE)


def spaces_needed(setup: Setup, seat: Seat) -> int:
    """Return how many spaces the seat's half of the map must have.

    The map is laid out from the deck's undealt cards, face down, so there is one space for each
    (ruling M1).
    """
    if len(setup.decks) != 2:
        raise SetupError(f"this table needs 2 decks, not {len(setup.decks)}")
    return read_deck(setup.decks[seat])[0].size - DEALT


def builder_of(setup: Setup) -> Seat | None:
    """Return the seat that builds its half of the map first, or None if that is not decided yet."""
    builder = setup.options.get("builder")
    if builder is not None and (type(builder) is not int or builder not in (0, 1)):
        raise SetupError("the side that builds first must be seat 0 or seat 1")
    return builder


def with_builder(setup: Setup, seat: Seat) -> Setup:
    """Return a copy of the set-up in which this seat builds its half of the map first."""
    return replace(setup, options={**setup.options, "builder": seat})


def half_of(setup: Setup, seat: Seat) -> Half | None:
    """Return the seat's half of the map, or None if it is not built yet."""
    rows = setup.options.get(f"map{seat}")
    return None if rows is None else from_rows(rows)


def with_half(setup: Setup, seat: Seat, half: Half) -> Setup:
    """Return a copy of the set-up with `half` stored as this seat's half of the map."""
    return replace(setup, options={**setup.options, f"map{seat}": to_rows(half)})


def without_maps(setup: Setup) -> Setup:
    """Return the set-up without either half of the map, or the choice of who builds first."""
    map_keys = ("builder", "map0", "map1")
    return replace(setup, options={k: v for k, v in setup.options.items() if k not in map_keys})


def join(left: Half, right: Half) -> Board:
    """Return the board made from these two halves, with `right` mirrored across the border."""
    return board_of(left | {mirror(space) for space in right})


def board_and_builder(setup: Setup) -> tuple[Board, Seat]:
    """Return the set-up's whole board and the seat that built first.

    Raise `SetupError` unless both halves are built and legal.
    """
    builder, left, right = builder_of(setup), half_of(setup, 0), half_of(setup, 1)
    if builder is None or left is None or right is None:
        raise SetupError("both halves of the map must be built before the game starts")
    halves = left, right
    for seat, other in ((builder, None), (1 - builder, halves[builder])):
        if faults := check_half(halves[seat], spaces_needed(setup, seat), other).faults:
            side = ("left", "right")[seat]
            raise SetupError(f"the {side} half of the map is not legal. {' '.join(faults)}")
    return join(left, right), builder

"""The halves that the players build (M1 to M4), and their place in a table's options.

A half is always given as if it were the left one, with the border on its right. So one half
serves either seat.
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
AREA: Half = frozenset(range(SIDE * SIDE))
BORDER: Half = frozenset(space_at(SIDE - 1, row) for row in range(SIDE))
MIN_CROSSINGS = 2
_SPACE, _GAP = "#", "."


@dataclass(frozen=True, slots=True)
class MapCheck:
    """How a half of the map measures up to the rules."""

    spaces: int
    needed: int
    crossings: int
    """Where it touches the other half; for the first half, its spaces on the border."""
    faults: tuple[str, ...]
    """What is wrong, in a player's words. Empty if the half is legal."""

    def __str__(self) -> str:
        return f"{self.spaces}/{self.needed} spaces, {count(self.crossings, 'crossing')}"


def crossings(half: Half, other: Half | None) -> Half:
    return half & BORDER if other is None else half & BORDER & other


def connected_parts(half: Half) -> int:
    left, found = set(half), 0
    while left:
        left.difference_update(flood([min(left)], left))
        found += 1
    return found


def check_half(half: Half, needed: int, other: Half | None = None) -> MapCheck:
    """Checks a half, against the `other` if that is already built."""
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
    """Seven lines of `#` for a space and `.` for a gap: how a half is stored."""
    return [
        "".join(_SPACE if space_at(rank, row) in half else _GAP for rank in range(SIDE))
        for row in range(SIDE)
    ]


def from_rows(rows: object) -> Half:
    if not (
        isinstance(rows, list | tuple)
        and len(rows) == SIDE
        and all(isinstance(r, str) and len(r) == SIDE and not r.strip(_SPACE + _GAP) for r in rows)
    ):
        raise SetupError(f"a half of the map is {SIDE} lines of {SIDE} '{_SPACE}' or '{_GAP}'")
    return frozenset(space for space in AREA if rows[space % SIDE][space // SIDE] == _SPACE)


def spaces_needed(setup: Setup, seat: Seat) -> int:
    """M1: every card that is not dealt becomes a space."""
    if len(setup.decks) != 2:
        raise SetupError(f"this table needs 2 decks, not {len(setup.decks)}")
    return read_deck(setup.decks[seat])[0].size - DEALT


def builder_of(setup: Setup) -> Seat | None:
    """Who builds first, once the lot is drawn."""
    builder = setup.options.get("builder")
    if builder is not None and (type(builder) is not int or builder not in (0, 1)):
        raise SetupError("the side that builds first must be seat 0 or seat 1")
    return builder


def with_builder(setup: Setup, seat: Seat) -> Setup:
    return replace(setup, options={**setup.options, "builder": seat})


def half_of(setup: Setup, seat: Seat) -> Half | None:
    """That seat's half, if it is built."""
    rows = setup.options.get(f"map{seat}")
    return None if rows is None else from_rows(rows)


def with_half(setup: Setup, seat: Seat, half: Half) -> Setup:
    return replace(setup, options={**setup.options, f"map{seat}": to_rows(half)})


def without_maps(setup: Setup) -> Setup:
    laid = ("builder", "map0", "map1")
    return replace(setup, options={k: v for k, v in setup.options.items() if k not in laid})


def join(left: Half, right: Half) -> Board:
    return board_of(left | {mirror(space) for space in right})


def lay_out(setup: Setup) -> tuple[Board, Seat]:
    """The whole map and who built first. Raises `SetupError` unless both halves are legal."""
    builder, left, right = builder_of(setup), half_of(setup, 0), half_of(setup, 1)
    if builder is None or left is None or right is None:
        raise SetupError("both halves of the map must be built before the game starts")
    halves = left, right
    for seat, other in ((builder, None), (1 - builder, halves[builder])):
        if faults := check_half(halves[seat], spaces_needed(setup, seat), other).faults:
            side = ("left", "right")[seat]
            raise SetupError(f"the {side} half of the map is not legal. {' '.join(faults)}")
    return join(left, right), builder

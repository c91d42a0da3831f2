"""The table: 14 ranks from `a` to `n`, 7 rows from `1` to `7`. Seat 0 has the left half."""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache

from engine.setup import Seat

SIDE = 7  # M2
NOWHERE = -1
FAR = 99
"""The distance to a space that cannot be reached."""

Space = int
"""`rank * SIDE + row`, both counted from 0."""

GRID = range(2 * SIDE * SIDE)
NAMES = tuple(f"{rank}{row + 1}" for rank in "abcdefghijklmn" for row in range(SIDE))
APART = tuple(
    tuple(abs(a // SIDE - b // SIDE) + abs(a % SIDE - b % SIDE) for b in GRID) for a in GRID
)
"""Horizontal plus vertical steps, straight over gaps and units: how range is counted."""

BESIDE = tuple(tuple(b for b in GRID if APART[a][b] == 1) for a in GRID)
_CORNERS = tuple(
    tuple(b for b in GRID if APART[a][b] == 2 and abs(a % SIDE - b % SIDE) == 1) for a in GRID
)


def space_at(rank: int, row: int) -> Space:
    return rank * SIDE + row


def rank_and_row(space: Space) -> tuple[int, int]:
    return divmod(space, SIDE)


def mirror(space: Space) -> Space:
    """The matching space across the border."""
    return space_at(2 * SIDE - 1 - space // SIDE, space % SIDE)


def side_of(space: Space) -> Seat:
    return space // (SIDE * SIDE)


def depth(space: Space) -> int:
    """How far back a space lies on its half: 0 on the border."""
    rank = space // SIDE
    return rank - SIDE if rank >= SIDE else SIDE - 1 - rank


def flood(starts: Iterable[Space], spaces: Collection[Space]) -> dict[Space, int]:
    """The steps to each of `spaces` that can be walked to from the nearest start."""
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for space in queue:
        for near in BESIDE[space]:
            if near in spaces and near not in steps:
                steps[near] = steps[space] + 1
                queue.append(near)
    return steps


class Board:
    """Both halves, with the ways across them worked out. Get one from `board_of`."""

    def __init__(self, spaces: frozenset[Space]) -> None:
        self.spaces = spaces
        self.beside = [tuple(b for b in BESIDE[a] if b in spaces) for a in GRID]
        self.around = [self.beside[a] + tuple(b for b in _CORNERS[a] if b in spaces) for a in GRID]
        """Diagonal neighbours too."""
        self.ranks = (self._ranks(0), self._ranks(1))
        """By seat, the ranks of that half, the rearmost first."""
        self._distances: dict[int, list[int]] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.spaces == other.spaces

    def __hash__(self) -> int:
        return hash(self.spaces)

    def __reduce__(self) -> tuple[Callable[[frozenset[Space]], "Board"], tuple[frozenset[Space]]]:
        return board_of, (self.spaces,)

    def half(self, seat: Seat) -> list[Space]:
        return [space for rank in self.ranks[seat] for space in rank]

    def distances(self, goal: Space, diagonal: bool = False) -> list[int]:
        """By space, the steps to `goal` over an empty map."""
        key = 2 * goal + diagonal
        steps = self._distances.get(key)
        if steps is None:
            steps = self._distances[key] = self.detours(goal, diagonal, ())
        return steps

    def detours(self, goal: Space, diagonal: bool, blocked: Collection[Space]) -> list[int]:
        """By space, the steps to `goal` that pass through none of `blocked`."""
        ways = self.around if diagonal else self.beside
        steps = [FAR] * len(GRID)
        steps[goal] = 0
        queue = [goal]
        for space in queue:
            further = steps[space] + 1
            for near in ways[space]:
                if steps[near] == FAR:
                    steps[near] = further
                    if near not in blocked:
                        queue.append(near)
        return steps

    def _ranks(self, seat: Seat) -> list[list[Space]]:
        own = sorted(space for space in self.spaces if side_of(space) == seat)
        depths = sorted({depth(space) for space in own}, reverse=True)
        return [[space for space in own if depth(space) == back] for back in depths]


@lru_cache(maxsize=16)
def board_of(spaces: frozenset[Space]) -> Board:
    return Board(spaces)

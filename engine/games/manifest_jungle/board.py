"""The grid that the map lies on, and distances across it.

It has 14 ranks (columns) from `a` to `n`, and 7 rows from `1` to `7`. Seat 0 has the left half.
"""

from collections.abc import Callable, Collection, Iterable
from functools import lru_cache

from engine.setup import Seat

SIDE = 7
"""The width and height of the square that each half of the map must fit in (ruling M2)."""
NOWHERE = -1
"""The value of a `Space` that stands for no space."""
UNREACHABLE = 99
"""The distance to a space that cannot be reached."""

Space = int
"""A square of the grid, numbered `rank * SIDE + row` with both counted from 0."""

GRID = range(2 * SIDE * SIDE)
NAMES = tuple(f"{rank}{row + 1}" for rank in "abcdefghijklmn" for row in range(SIDE))
GRID_DISTANCE = tuple(
    tuple(abs(a // SIDE - b // SIDE) + abs(a % SIDE - b % SIDE) for b in GRID) for a in GRID
)
"""The horizontal plus vertical steps between any two spaces, ignoring gaps and units.

Attack range is measured this way.
"""

BESIDE = tuple(tuple(b for b in GRID if GRID_DISTANCE[a][b] == 1) for a in GRID)
"""The horizontal and vertical neighbours of each square of the grid."""
_DIAGONALS = tuple(
    tuple(b for b in GRID if GRID_DISTANCE[a][b] == 2 and abs(a % SIDE - b % SIDE) == 1)
    for a in GRID
)
"""The diagonal neighbours of each square of the grid."""


def space_at(rank: int, row: int) -> Space:
    """Return the space in this rank (column) and row of the grid, both counted from 0."""
    return rank * SIDE + row


def rank_and_row(space: Space) -> tuple[int, int]:
    """Return the space's rank (column) and row, both counted from 0."""
    return divmod(space, SIDE)


def mirror(space: Space) -> Space:
    """Return the space's mirror image across the border between the two halves."""
    return space_at(2 * SIDE - 1 - space // SIDE, space % SIDE)


def side_of(space: Space) -> Seat:
    """Return the seat whose half of the map the space is on."""
    return space // (SIDE * SIDE)


def depth(space: Space) -> int:
    """Return how many ranks (columns) lie between the space and the middle of the map.

    It is 0 for a space on the border, where the two seats' halves meet.
    """
    rank = space // SIDE
    return rank - SIDE if rank >= SIDE else SIDE - 1 - rank


def flood(starts: Iterable[Space], spaces: Collection[Space]) -> dict[Space, int]:
    """Return the steps from the nearest of `starts` to every space that can be reached from them.

    Each step is horizontal or vertical, and stays within `spaces`.
    """
    steps = dict.fromkeys(starts, 0)
    queue = list(steps)
    for space in queue:
        for near in BESIDE[space]:
            if near in spaces and near not in steps:
                steps[near] = steps[space] + 1
                queue.append(near)
    return steps


class Board:
    """The whole map, with each space's neighbours and cached distances. Get one from `board_of`."""

    def __init__(self, spaces: frozenset[Space]) -> None:
        self.spaces = spaces
        self.beside = [tuple(b for b in BESIDE[a] if b in spaces) for a in GRID]
        """The horizontal and vertical neighbours on the map of each space."""
        self.around = [
            self.beside[a] + tuple(b for b in _DIAGONALS[a] if b in spaces) for a in GRID
        ]
        """All the neighbours on the map of each space, including diagonal ones."""
        self.ranks = (self._ranks(0), self._ranks(1))
        """Each seat's spaces, grouped into ranks, with the rank furthest from the border first."""
        self._distances: dict[int, list[int]] = {}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.spaces == other.spaces

    def __hash__(self) -> int:
        return hash(self.spaces)

    def __reduce__(self) -> tuple[Callable[[frozenset[Space]], "Board"], tuple[frozenset[Space]]]:
        return board_of, (self.spaces,)

    def half(self, seat: Seat) -> list[Space]:
        """Return the spaces on this seat's half of the map, furthest from the border first."""
        return [space for rank in self.ranks[seat] for space in rank]

    def distances(self, goal: Space, diagonal: bool = False) -> list[int]:
        """Return the steps from each space to `goal`, ignoring units, indexed by space."""
        key = 2 * goal + diagonal
        steps = self._distances.get(key)
        if steps is None:
            steps = self._distances[key] = self.distances_avoiding(goal, diagonal, ())
        return steps

    def distances_avoiding(
        self, goal: Space, diagonal: bool, blocked: Collection[Space]
    ) -> list[int]:
        """Return the steps from each space to `goal` by routes that avoid the `blocked` spaces.

        The list is indexed by space, and holds `UNREACHABLE` where there is no such route.
        """
        ways = self.around if diagonal else self.beside
        steps = [UNREACHABLE] * len(GRID)
        steps[goal] = 0
        queue = [goal]
        for space in queue:
            further = steps[space] + 1
            for near in ways[space]:
                if steps[near] == UNREACHABLE:
                    steps[near] = further
                    if near not in blocked:
                        queue.append(near)
        return steps

    def _ranks(self, seat: Seat) -> list[list[Space]]:
        """Return the seat's spaces grouped by rank (column), furthest from the border first."""
        own = sorted(space for space in self.spaces if side_of(space) == seat)
        depths = sorted({depth(space) for space in own}, reverse=True)
        return [[space for space in own if depth(space) == back] for back in depths]


@lru_cache(maxsize=16)
def board_of(spaces: frozenset[Space]) -> Board:
    """Return the board with these spaces, from a cache so that its distances are reused."""
    return Board(spaces)

"""Ready-made halves. Each is carved out of the full square, so it fits any size and any rival."""

from collections.abc import Callable
from random import Random

from engine.games.manifest_jungle.board import SIDE, Space, depth
from engine.games.manifest_jungle.maps import (
    AREA,
    MIN_CROSSINGS,
    Half,
    connected_parts,
    crossings,
    from_rows,
)

_Shape = Callable[[Space], float]
"""How readily each space is given up."""

_FORTRESS = from_rows([".......", ".###.##", ".######", "####..#", ".######", ".###.##", "......."])


def _compact(rng: Random) -> _Shape:
    """A ragged clearing with a thicket or two in it."""
    middle, slant = 2 + 2 * rng.random(), rng.random() - 0.5
    centre, stretch = 1.2 + 1.3 * rng.random(), 0.6 + 0.8 * rng.random()
    thickets = {int(rng.random() * len(AREA)) for _ in range(4)}

    def spare(space: Space) -> float:
        back = depth(space) - centre
        aside = space % SIDE - middle - slant * back
        return stretch * back**2 + aside**2 + 3 * rng.random() + 20 * (space in thickets)

    return spare


def _maze(rng: Random) -> _Shape:
    """Pillars go first, then the walls between junctions, then dead ends."""
    return lambda space: depth(space) % 2 + space % SIDE % 2 + rng.random()


def _fortress(rng: Random) -> _Shape:
    """A keep behind a wall with two gates."""
    return lambda space: (
        10 * (space not in _FORTRESS) + (depth(space) == 2) + depth(space) / 4 + rng.random() / 2
    )


def _open(rng: Random) -> _Shape:
    return lambda space: 10 * depth(space) + abs(space % SIDE - SIDE // 2) + rng.random()


STYLES = {"compact": _compact, "maze": _maze, "fortress": _fortress, "open": _open}


def make_half(style: str, size: int, rng: Random, other: Half | None = None) -> Half:
    """A legal half in one of `STYLES`, fitted to the `other` if that is already built."""
    wanted = MIN_CROSSINGS + (style == "compact")
    gates = min(wanted, len(crossings(AREA, other)))
    while True:  # Carving can, very rarely, leave a single corridor with no space to spare.
        spare = STYLES[style](rng)
        half = _carve(sorted(sorted(AREA), key=spare, reverse=True), size, other, gates)
        if len(half) == size:
            return half


def _carve(order: list[Space], size: int, other: Half | None, gates: int) -> Half:
    half = AREA
    while len(half) > size:
        for space in order:
            rest = half - {space}
            if len(crossings(rest, other)) >= gates and connected_parts(rest) == 1:
                order.remove(space)
                half = rest
                break
        else:
            break
    return half

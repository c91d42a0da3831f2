"""Ready-made halves. Each is carved out of the full square, so it fits any size and any rival."""

from collections.abc import Callable
from random import Random

from engine.games.manifest_jungle.board import BESIDE, SIDE, Space, depth, flood
from engine.games.manifest_jungle.maps import (
    AREA,
    BORDER,
    MIN_CROSSINGS,
    Half,
    connected_parts,
    crossings,
    from_rows,
    to_rows,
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


def _winding(rng: Random) -> _Shape:
    """Paths one space wide, which wander from the border until they meet or run out of room."""
    ranks = rng.choice((5, 6, 6, 7))
    room = [space for space in sorted(AREA) if depth(space) < ranks]
    path = [rng.choice(sorted(BORDER))]
    while edge := [s for s in room if s not in path and any(n in path for n in BESIDE[s])]:
        touching = {space: [n for n in BESIDE[space] if n in path] for space in edge}
        newest = {space: max(map(path.index, touching[space])) for space in edge}
        path.append(max(edge, key=lambda s: newest[s] + rng.random() - 50 * len(touching[s])))
    return lambda space: path.index(space) if space in path else len(AREA) + depth(space)


STYLES = {
    "compact": _compact,
    "maze": _maze,
    "fortress": _fortress,
    "open": _open,
    "winding": _winding,
}


def make_half(style: str, size: int, rng: Random, other: Half | None = None) -> Half:
    """A legal half in one of `STYLES`, fitted to the `other` if that is already built."""
    return _shaped(STYLES[style], size, rng, other, MIN_CROSSINGS + (style == "compact"))


def refit(half: Half, size: int, rng: Random, other: Half | None = None) -> Half:
    """The half with few changes, so that it has that size and fits the `other`."""
    inland = flood(half & BORDER, half)

    def like_it(rng: Random) -> _Shape:
        """What it gains makes the fewest short cuts, and what it loses is furthest in."""
        return lambda space: (
            inland.get(space, len(AREA) + sum(near in half for near in BESIDE[space]))
            + rng.random()
        )

    return _shaped(like_it, size, rng, other, MIN_CROSSINGS)


def upside_down(half: Half) -> Half:
    return from_rows(to_rows(half)[::-1])


def _shaped(
    shape: Callable[[Random], _Shape], size: int, rng: Random, other: Half | None, gates: int
) -> Half:
    gates = min(gates, len(crossings(AREA, other)))
    while True:  # Carving can, very rarely, leave a single corridor with no space to spare.
        half = _carve(sorted(sorted(AREA), key=shape(rng), reverse=True), size, other, gates)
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

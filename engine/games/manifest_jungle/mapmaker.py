"""Generates halves of the map in several styles.

Each is made by removing spaces from the full square, so it can have any size and can connect to any
other half.
"""

from collections.abc import Callable
from random import Random

from engine.chance import Chance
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
"""A function that shapes a half of the map by scoring each space of a full 7 by 7 square.

The spaces with the highest scores are removed first, and those that remain are the map half.
"""

_FORTRESS = from_rows([".......", ".###.##", ".######", "####..#", ".######", ".###.##", "......."])


def _compact(rng: Random) -> _Shape:
    """Return a shape for a half of the map: a round area with a few gaps.

    The shape is a function that scores each space, and the highest scores are removed first.
    """
    middle, slant = 2 + 2 * rng.random(), rng.random() - 0.5
    centre, stretch = 1.2 + 1.3 * rng.random(), 0.6 + 0.8 * rng.random()
    gaps = {int(rng.random() * len(AREA)) for _ in range(4)}

    def removal_score(space: Space) -> float:
        back = depth(space) - centre
        aside = space % SIDE - middle - slant * back
        return stretch * back**2 + aside**2 + 3 * rng.random() + 20 * (space in gaps)

    return removal_score


def _maze(rng: Random) -> _Shape:
    """Return a shape for a half of the map: a maze of corridors.

    The shape is a function that scores each space, and the highest scores are removed first.
    """
    return lambda space: depth(space) % 2 + space % SIDE % 2 + rng.random()


def _fortress(rng: Random) -> _Shape:
    """Return a shape for a half of the map: a walled area with two gates.

    The shape is a function that scores each space, and the highest scores are removed first.
    """
    return lambda space: (
        10 * (space not in _FORTRESS) + (depth(space) == 2) + depth(space) / 4 + rng.random() / 2
    )


def _open(rng: Random) -> _Shape:
    """Return a shape for a half of the map: a solid block next to the opponent's half.

    The shape is a function that scores each space, and the highest scores are removed first.
    """
    return lambda space: 10 * depth(space) + abs(space % SIDE - SIDE // 2) + rng.random()


def _winding(rng: Random) -> _Shape:
    """Return a shape for a half of the map: narrow, wandering paths.

    The shape is a function that scores each space, and the highest scores are removed first.
    """
    ranks = Chance(rng).choose((5, 6, 6, 7))
    room = [space for space in sorted(AREA) if depth(space) < ranks]
    path = [Chance(rng).choose(sorted(BORDER))]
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
    """Return a random legal half of the map with `size` spaces, in one of the `STYLES`.

    It connects to the opponent's half `other`, if that is already built.
    """
    return _make_from_shape(STYLES[style], size, rng, other, MIN_CROSSINGS + (style == "compact"))


def refit(half: Half, size: int, rng: Random, other: Half | None = None) -> Half:
    """Return the map half changed as little as possible to have `size` spaces and connect to
    `other`.
    """
    from_border = flood(half & BORDER, half)

    def similar_shape(rng: Random) -> _Shape:
        """Return removal scores that keep the half's own spaces, those nearest the border longest.

        Among new spaces, they prefer those that make the fewest short cuts.
        """
        return lambda space: (
            from_border.get(space, len(AREA) + sum(near in half for near in BESIDE[space]))
            + rng.random()
        )

    return _make_from_shape(similar_shape, size, rng, other, MIN_CROSSINGS)


def upside_down(half: Half) -> Half:
    """Return the map half with its rows in reverse order."""
    return from_rows(to_rows(half)[::-1])


def _make_from_shape(
    shape: Callable[[Random], _Shape], size: int, rng: Random, other: Half | None, gates: int
) -> Half:
    """Return a map half of `size` spaces, made by removing the spaces that `shape` scores highest.

    It touches the opponent's half `other` in at least `gates` places, or in as many as it can.
    """
    gates = min(gates, len(crossings(AREA, other)))
    while True:  # Carving can, very rarely, leave a single corridor with no space to spare.
        half = _carve(sorted(sorted(AREA), key=shape(rng), reverse=True), size, other, gates)
        if len(half) == size:
            return half


def _carve(order: list[Space], size: int, other: Half | None, gates: int) -> Half:
    """Return a map half made by removing spaces, in `order`, from a full 7 by 7 square.

    Stop when `size` are left or none can go. A space stays if removing it would split the half, or
    leave fewer than `gates` places to cross to the opponent's half `other`.
    """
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

"""The jungle from above, with a clearing at each stop and paths between them."""

from collections.abc import Iterator
from functools import lru_cache
from math import cos, pi
from random import Random

from tui.drawing.scenery import LEAF, SOIL, faded, plant
from tui.drawing.sprites import Pixels, Sprite, paint, scaled, sprite

Point = tuple[int, int]
"""In pixels."""
CLOSED, OPEN, NEXT = range(3)
"""A way is out of reach; or it was taken, or still can be; or it can be taken now."""
_FLOOR = faded(LEAF, 0.8)
_PATHS = {CLOSED: faded(SOIL, 0.72), OPEN: faded(SOIL, 0.15), NEXT: "accent"}
_CLEARING, _RIM = faded(SOIL, 0.55), faded(SOIL, 0.72)


@lru_cache(maxsize=4)
def ground(
    width: int,
    height: int,
    clearings: tuple[Point, ...],
    radius: Point,
    paths: tuple[tuple[Point, Point, int], ...],
) -> Sprite:
    pixels = [list(row) for row in _undergrowth(width, height)]
    girth = 1 + (height > 84)
    for start, end, state in sorted(paths, key=lambda path: path[2]):
        brush = Sprite([[_PATHS[state]] * (girth + 1)] * (girth + 1))
        paint(pixels, ((brush, x - girth // 2, y - girth // 2) for x, y in course(start, end)))
    disc = _disc(*radius)
    paint(pixels, ((disc, x - radius[0], y - radius[1]) for x, y in clearings))
    return Sprite(pixels)


def course(start: Point, end: Point) -> Iterator[Point]:
    """A path leaves and arrives level, and bends in between."""
    (left, top), (right, bottom) = start, end
    points = 2 * max(right - left, abs(bottom - top))
    for number in range(points + 1):
        share = number / points
        yield round(left + share * (right - left)), round(top + (bottom - top) * _eased(share))


def _eased(share: float) -> float:
    return (1 - cos(pi * share)) / 2


@lru_cache(maxsize=1)
def _undergrowth(width: int, height: int) -> Pixels:
    pixels = [[_FLOOR] * width for _ in range(height)]
    rng, size = Random(1), 1 + (len(pixels) > 80)
    for y in range(-4, len(pixels), 5 * size):
        for x in range(-6, len(pixels[0]), 9 * size):
            leaves = plant(rng.choice(("bush", "bush", "fern")), rng.choice((0.6, 0.68, 0.74)))
            if rng.random() < 0.07:
                leaves = sprite("scenery", "flower")
            paint(pixels, [(scaled(leaves, size), x + rng.randrange(7), y + rng.randrange(3))])
    return pixels


def _disc(across: int, down: int) -> Sprite:
    def colour(x: int, y: int) -> str:
        distance = ((x + 0.5) / across - 1) ** 2 + ((y + 0.5) / down - 1) ** 2
        return _CLEARING if distance < 0.78 else _RIM if distance < 1 else ""

    return Sprite([[colour(x, y) for x in range(2 * across)] for y in range(2 * down)])

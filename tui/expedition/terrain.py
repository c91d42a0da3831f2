"""Draws the trail map's background: the jungle from above, with clearings and paths."""

from collections.abc import Iterator
from functools import lru_cache
from math import cos, pi
from random import Random

from tui.drawing.scenery import LEAF, SOIL, faded, plant
from tui.drawing.sprites import Pixels, Sprite, paint, scaled, sprite

PixelPosition = tuple[int, int]
"""An (x, y) position in pixels. A terminal cell is one pixel wide and two high."""
CLOSED, OPEN, NEXT = range(3)
"""The states of a path between two opponents on the expedition's map.

A `CLOSED` path can no longer be reached, an `OPEN` one has been taken or can be taken later, and a
`NEXT` one can be taken now.
"""
_FLOOR = faded(LEAF, 0.8)
_PATH_COLOURS = {CLOSED: faded(SOIL, 0.72), OPEN: faded(SOIL, 0.15), NEXT: "accent"}
_CLEARING, _RIM = faded(SOIL, 0.55), faded(SOIL, 0.72)


@lru_cache(maxsize=4)
def terrain(
    width: int,
    height: int,
    clearings: tuple[PixelPosition, ...],
    radius: PixelPosition,
    paths: tuple[tuple[PixelPosition, PixelPosition, int], ...],
) -> Sprite:
    """Return a picture of the jungle from above, with oval clearings and paths between them.

    All sizes are in pixels. `clearings` are the centres of the ovals, and `radius` is their
    horizontal and vertical radius. Each path is its start, its end and its state, such as `OPEN`.
    """
    pixels = [list(row) for row in _undergrowth(width, height)]
    thickness = 1 + (height > 84)
    for start, end, state in sorted(paths, key=lambda path: path[2]):
        brush = Sprite([[_PATH_COLOURS[state]] * (thickness + 1)] * (thickness + 1))
        paint(
            pixels,
            ((brush, x - thickness // 2, y - thickness // 2) for x, y in path_pixels(start, end)),
        )
    clearing = _clearing(*radius)
    paint(pixels, ((clearing, x - radius[0], y - radius[1]) for x, y in clearings))
    return Sprite(pixels)


def path_pixels(start: PixelPosition, end: PixelPosition) -> Iterator[PixelPosition]:
    """Yield the positions along an S-shaped curve from `start` to `end`, level at both ends."""
    (left, top), (right, bottom) = start, end
    points = 2 * max(right - left, abs(bottom - top))
    for number in range(points + 1):
        fraction = number / points
        yield (
            round(left + fraction * (right - left)),
            round(top + (bottom - top) * _eased(fraction)),
        )


def _eased(fraction: float) -> float:
    """Map a fraction from 0 to 1 onto a curve from 0 to 1 that starts and ends slowly."""
    return (1 - cos(pi * fraction)) / 2


@lru_cache(maxsize=1)
def _undergrowth(width: int, height: int) -> Pixels:
    """Return the pixels of a jungle floor that is scattered with bushes, ferns and flowers."""
    pixels = [[_FLOOR] * width for _ in range(height)]
    rng, size = Random(1), 1 + (len(pixels) > 80)
    for y in range(-4, len(pixels), 5 * size):
        for x in range(-6, len(pixels[0]), 9 * size):
            leaves = plant(rng.choice(("bush", "bush", "fern")), rng.choice((0.6, 0.68, 0.74)))
            if rng.random() < 0.07:
                leaves = sprite("scenery", "flower")
            paint(pixels, [(scaled(leaves, size), x + rng.randrange(7), y + rng.randrange(3))])
    return pixels


def _clearing(x_radius: int, y_radius: int) -> Sprite:
    """Return a sprite of an oval of bare earth with a rim. The radii are in pixels."""

    def colour(x: int, y: int) -> str:
        distance = ((x + 0.5) / x_radius - 1) ** 2 + ((y + 0.5) / y_radius - 1) ** 2
        return _CLEARING if distance < 0.78 else _RIM if distance < 1 else ""

    return Sprite([[colour(x, y) for x in range(2 * x_radius)] for y in range(2 * y_radius)])

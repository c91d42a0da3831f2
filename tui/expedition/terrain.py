"""Draws the trail map's background: the jungle from above, with clearings and paths."""

from collections.abc import Iterator
from functools import lru_cache
from random import Random

from tui.drawing.scenery import LEAF, SOIL, faded, plant
from tui.drawing.sprites import Pixels, Sprite, paint, scaled
from tui.expedition.trail_layout import CLOSED, NEXT, OPEN, TAKEN

PixelPosition = tuple[int, int]
"""An (x, y) position in pixels. A terminal cell is one pixel wide and two high."""
FLOOR = faded(LEAF, 0.86)
_PATH_COLOURS = {CLOSED: faded(SOIL, 0.76), OPEN: faded(SOIL, 0.1), TAKEN: "cyan", NEXT: "accent"}
_CLEARING, _RIM = faded(SOIL, 0.84), faded(SOIL, 0.76)


@lru_cache(maxsize=4)
def terrain(
    width: int,
    height: int,
    clearings: tuple[tuple[int, int, int, int], ...],
    paths: tuple[tuple[PixelPosition, PixelPosition, int], ...],
) -> Sprite:
    """Return a picture of the jungle from above, with oval clearings and paths between them.

    All sizes are in pixels. Each clearing is its centre's x and y, and its radius across and down.
    Each path is its start, its end and its state, such as `OPEN`.
    """
    pixels = [list(row) for row in _undergrowth(width, height)]
    paint(pixels, ((_clearing(a, b), x - a, y - b) for x, y, a, b in clearings))
    for start, end, state in paths:
        brush = Sprite([[_PATH_COLOURS[state]]] * (2 if state >= TAKEN else 1))
        paint(pixels, ((brush, x, y - brush.height // 2) for x, y in _path_pixels(start, end)))
    paint(pixels, ((_clearing(a - 1, b - 1), x - a + 1, y - b + 1) for x, y, a, b in clearings))
    return Sprite(pixels)


def _path_pixels(start: PixelPosition, end: PixelPosition) -> Iterator[PixelPosition]:
    """Yield the positions along a straight line from `start` to `end`."""
    (left, top), (right, bottom) = start, end
    points = max(1, right - left, abs(bottom - top))
    for number in range(points + 1):
        fraction = number / points
        yield round(left + fraction * (right - left)), round(top + fraction * (bottom - top))


@lru_cache(maxsize=1)
def _undergrowth(width: int, height: int) -> Pixels:
    """Return the pixels of a jungle floor that is scattered with bushes and ferns."""
    pixels = [[FLOOR] * width for _ in range(height)]
    rng, size = Random(1), 1 + (len(pixels) > 80)
    for y in range(-4, len(pixels), 5 * size):
        for x in range(-6, len(pixels[0]), 9 * size):
            leaves = plant(rng.choice(("bush", "bush", "fern")), rng.choice((0.78, 0.81, 0.83)))
            paint(pixels, [(scaled(leaves, size), x + rng.randrange(7), y + rng.randrange(3))])
    return pixels


def _clearing(x_radius: int, y_radius: int) -> Sprite:
    """Return a sprite of an oval of bare earth with a rim. The radii are in pixels."""

    def colour(x: int, y: int) -> str:
        distance = ((x + 0.5) / x_radius - 1) ** 2 + ((y + 0.5) / y_radius - 1) ** 2
        return _CLEARING if distance < 0.78 else _RIM if distance < 1 else ""

    return Sprite([[colour(x, y) for x in range(2 * x_radius)] for y in range(2 * y_radius)])

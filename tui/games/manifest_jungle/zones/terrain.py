"""Paints the map's ground and the jungle around it as one sprite."""

from functools import lru_cache
from math import hypot
from random import Random

from textual.geometry import Region

from tui.drawing.palette import mix
from tui.drawing.scenery import Rows, faded, plant
from tui.drawing.sprites import Sprite, mirrored, paint, scaled, sprite, tinted
from tui.games.manifest_jungle.stages import Look, surround

_UNDERGROWTH = faded("#14482c", 0.66)


@lru_cache(maxsize=4)
def terrain(
    width: int,
    rows: int,
    plots: tuple[tuple[Region, int, int], ...],
    lights: tuple[tuple[Region, str], ...],
    look: Look,
) -> Sprite:
    """Return a sprite of the map's ground and the jungle around it, `width` by `rows` cells.

    Each of the `plots` is a space's tile, its half of the map, and its chequerboard shade (0 or 1).
    Each of the `lights` is a portal's tile and the colour of its glow.
    """
    size = plots[0][0].height if plots else 2
    if look.surround:
        # Walls are dimmed, since they could be taken for ground.
        pixels = surround(look, width, 2 * rows, 0.5 if look.surround == "waves" else 0.78)
    else:
        pixels = [[_UNDERGROWTH] * width for _ in range(2 * rows)]
        _paint_canopy(pixels, 1 + (size > 4))
    for tile, _, _ in plots:
        _fill(pixels, _in_pixels(tile).grow((0, 1, 1 + size // 3, 1)), faded(look.edge, 0.55))
    for tile, half, _ in plots:
        _fill(pixels, _in_pixels(tile).grow((0, 1, 0, 1)), faded(look.grounds[half], 0.7))
    for tile, half, shade in plots:
        ground = faded(look.grounds[half], 0.46 + 0.05 * shade)
        _fill(pixels, _in_pixels(tile).shrink((0, 0, 1, 0)), ground)
        if size > 2:
            _paint_tufts(pixels, _in_pixels(tile), faded(look.grounds[half], 0.34))
    for tile, ink in lights:
        _paint_glow(pixels, _in_pixels(tile), ink)
    return Sprite(pixels)


def _in_pixels(tile: Region) -> Region:
    """Convert an area from cells to pixels. A cell is one pixel wide and two high."""
    return Region(tile.x, 2 * tile.y, tile.width, 2 * tile.height)


def _fill(pixels: Rows, area: Region, colour: str) -> None:
    """Set every pixel in the area, which is measured in pixels, to the colour."""
    area = area.intersection(Region(0, 0, len(pixels[0]), len(pixels)))
    for y in area.line_range:
        pixels[y][area.x : area.right] = [colour] * area.width


def _paint_canopy(pixels: Rows, size: int) -> None:
    """Cover the picture with bushes and palms, always in the same places. `size` scales them."""
    rng = Random(1)
    for y in range(-4, len(pixels), 7 * size):
        for x in range(-6, len(pixels[0]), 13 * size):
            name, distance = rng.choice((("bush", 0.73), ("bush", 0.8), ("palm", 0.71)))
            leaves = scaled(plant(name, distance), 1 if name == "palm" else size)
            at = x + rng.randrange(8 * size), y + rng.randrange(4 * size)
            paint(pixels, [(mirrored(leaves) if rng.random() < 0.5 else leaves, *at)])
            if rng.random() < 0.08:
                flower = tinted(sprite("scenery", "flower"), "background", 0.4)
                paint(pixels, [(flower, at[0] + 3, at[1])])


def _paint_tufts(pixels: Rows, plot: Region, colour: str) -> None:
    """Paint tufts of grass on one space.

    They are few, since each costs the terminal time to draw.
    """
    rng = Random(plot.x * 1000 + plot.y)
    for _ in range(rng.randrange(1 + plot.width // 4)):
        x, y = rng.randrange(plot.x, plot.right - 1), rng.randrange(plot.y + 1, plot.bottom - 2)
        _fill(pixels, Region(x, y, 1 + (plot.width > 7), 1), colour)


def _paint_glow(pixels: Rows, plot: Region, ink: str) -> None:
    """Tint the pixels around a portal's space with its colour, more strongly near the middle."""
    (middle_x, middle_y), radius = plot.center, 1.3 * plot.width
    lit = plot.grow((plot.width,) * 4).intersection(Region(0, 0, len(pixels[0]), len(pixels)))
    for y in lit.line_range:
        for x in lit.column_range:
            if (nearness := 1 - hypot(x + 0.5 - middle_x, y + 0.5 - middle_y) / radius) > 0:
                pixels[y][x] = mix(pixels[y][x], ink, 0.14 * (1 + int(3 * nearness)))

"""The jungle behind everything. Its colours fade into the theme's own, so any theme suits it."""

from collections.abc import Sequence
from functools import lru_cache
from math import sin
from random import Random

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.palette import mix
from tui.drawing.sprites import Sprite, mirrored, paint, recoloured, scaled, sprite

LEAF, BARK, SOIL = "#3f9a4a", "#7a5634", "#b08a50"
_HAZE, _DEEP_LEAF, _YOUNG_LEAF = "#5fc0a8", "#1c6040", "#8ed060"

Rows = list[list[str]]


def faded(colour: str, share: float) -> str:
    return mix(colour, "background", share)


WOOD = faded(BARK, 0.62)
"""The near edge of a table, where the hand lies."""


def plant(name: str, distance: float) -> Sprite:
    """The further off, from 0 to 1, the more it fades."""
    greens = (faded(green, distance) for green in (LEAF, _DEEP_LEAF, _YOUNG_LEAF))
    return recoloured(sprite("scenery", name), *zip("123", greens, strict=True))


@lru_cache(maxsize=8)
def jungle(width: int, rows: int, ground: int = 0, haze: float = 0.0) -> Sprite:
    """A clearing of that many cells, with `ground` pixels of bare earth. `haze` dims all of it."""
    if min(width, rows) < 1:
        return Sprite([])
    height, rng = 2 * rows, Random(1)
    floor, size = height - ground, 1 + (rows > 24)

    def far(distance: float) -> float:
        return distance + (1 - distance) * haze

    bands = [faded(_HAZE, far(0.9 - 0.04 * (5 * (y // 2) // rows))) for y in range(height)]
    pixels = [[band] * width for band in bands]
    _trunks(pixels, rng, faded(_DEEP_LEAF, far(0.68)), 2 * size, 17 * size)
    _thicket(pixels, rng, faded(_DEEP_LEAF, far(0.55)), floor, -floor / 4)
    _trunks(pixels, rng, faded(BARK, far(0.62)), 3 * size, 43 * size)
    _thicket(pixels, rng, faded(_DEEP_LEAF, far(0.35)), 0, height / 7)
    _vines(pixels, rng, faded(LEAF, far(0.45)))
    for y in range(floor, height):
        pixels[y] = [faded(SOIL, far(0.45 if y == floor else 0.58))] * width
    for x in range(-4, width, 19 * size):
        leaves = scaled(plant(rng.choice(("palm", "bush")), far(0.42)), size)
        low = scaled(plant(rng.choice(("bush", "fern")), far(0.35)), size)
        paint(pixels, [(leaves, x + rng.randrange(6), -2 * size)])
        paint(pixels, [(mirrored(low), x + rng.randrange(12), floor - low.height + size)])
    return Sprite(pixels)


def _trunks(pixels: Rows, rng: Random, colour: str, girth: int, gap: int) -> None:
    width = len(pixels[0])
    for place in range(0, width, gap):
        x = min(width, place + rng.randrange(gap // 2))
        end = min(width, x + girth + rng.randrange(2))
        for row in pixels:
            row[x:end] = [colour] * (end - x)


def _thicket(pixels: Rows, rng: Random, colour: str, edge: int, depth: float) -> None:
    """A mass of leaves with a billowing outline. It hangs from the edge, or rises if negative."""
    phase = 9 * rng.random()
    for x in range(len(pixels[0])):
        reach = round(depth * (0.65 + 0.3 * abs(sin(x / 5 + phase)) + 0.25 * sin(x / 17 + phase)))
        for row in pixels[max(0, min(edge, edge + reach)) : max(edge, edge + reach)]:
            row[x] = colour


def _vines(pixels: Rows, rng: Random, colour: str) -> None:
    for x in range(6, len(pixels[0]) - 8, 29):
        x += rng.randrange(6)
        for y in range(int(len(pixels) * rng.uniform(0.2, 0.45))):
            pixels[y][x] = colour
            if y % 4 == 3:
                pixels[y][x + (1 if y % 8 == 3 else -1)] = colour


def draw_line_up(canvas: Canvas, area: Region, figures: Sequence[Sprite | None]) -> None:
    """Side by side in a clearing."""
    canvas.sprite(area.x, area.y, jungle(area.width, area.height, ground=2))
    step = area.width // len(figures)
    for place, figure in enumerate(figures):
        if figure:
            x = area.x + place * step + (step - figure.width) // 2
            canvas.sprite(x, max(area.y, area.bottom - (figure.height + 1) / 2), figure)

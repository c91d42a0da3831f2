"""Draws the jungle scenery. Its colours are blended with the background, so it suits any theme."""

from collections.abc import Sequence
from functools import lru_cache
from math import sin
from random import Random

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.palette import mix
from tui.drawing.sprites import Sprite, mirrored, paint, recoloured, scaled, sprite

LEAF, BARK, SOIL = "#3f9a4a", "#7a5634", "#b08a50"
_MIST, _DEEP_LEAF, _YOUNG_LEAF = "#5fc0a8", "#1c6040", "#8ed060"

Rows = list[list[str]]
"""The rows of pixel colours of a picture that is being painted."""


def faded(colour: str, amount: float) -> str:
    """Return the colour blended towards the theme's background, by an amount from 0 to 1."""
    return mix(colour, "background", amount)


WOOD = faded(BARK, 0.62)
"""The colour of the near edge of a card table, where the player's hand lies."""


def plant(name: str, distance: float) -> Sprite:
    """Return the named plant's sprite, faded by its distance, from 0 (near) to 1 (invisible)."""
    greens = (faded(green, distance) for green in (LEAF, _DEEP_LEAF, _YOUNG_LEAF))
    return recoloured(sprite("scenery", name), *zip("123", greens, strict=True))


@lru_cache(maxsize=8)
def jungle(width: int, rows: int, ground: int = 0, dimming: float = 0.0) -> Sprite:
    """Return a picture of a jungle clearing that is `width` cells wide and `rows` cells high.

    `ground` is the height in pixels of the bare earth at the bottom. `dimming` fades the whole
    picture into the background, by an amount from 0 to 1.
    """
    if min(width, rows) < 1:
        return Sprite([])
    height, rng = 2 * rows, Random(1)
    floor, size = height - ground, 1 + (rows > 24)

    def dimmed(distance: float) -> float:
        return distance + (1 - distance) * dimming

    bands = [faded(_MIST, dimmed(0.9 - 0.04 * (5 * (y // 2) // rows))) for y in range(height)]
    pixels = [[band] * width for band in bands]
    _paint_trunks(pixels, rng, faded(_DEEP_LEAF, dimmed(0.68)), 2 * size, 17 * size)
    _paint_foliage(pixels, rng, faded(_DEEP_LEAF, dimmed(0.55)), floor, -floor / 4)
    _paint_trunks(pixels, rng, faded(BARK, dimmed(0.62)), 3 * size, 43 * size)
    _paint_foliage(pixels, rng, faded(_DEEP_LEAF, dimmed(0.35)), 0, height / 7)
    _paint_vines(pixels, rng, faded(LEAF, dimmed(0.45)))
    for y in range(floor, height):
        pixels[y] = [faded(SOIL, dimmed(0.45 if y == floor else 0.58))] * width
    for x in range(-4, width, 19 * size):
        leaves = scaled(plant(rng.choice(("palm", "bush")), dimmed(0.42)), size)
        low = scaled(plant(rng.choice(("bush", "fern")), dimmed(0.35)), size)
        paint(pixels, [(leaves, x + rng.randrange(6), -2 * size)])
        paint(pixels, [(mirrored(low), x + rng.randrange(12), floor - low.height + size)])
    return Sprite(pixels)


def _paint_trunks(pixels: Rows, rng: Random, colour: str, thickness: int, gap: int) -> None:
    """Paint tree trunks from the top of the picture to the bottom, about `gap` pixels apart."""
    width = len(pixels[0])
    for place in range(0, width, gap):
        x = min(width, place + rng.randrange(gap // 2))
        end = min(width, x + thickness + rng.randrange(2))
        for row in pixels:
            row[x:end] = [colour] * (end - x)


def _paint_foliage(pixels: Rows, rng: Random, colour: str, edge: int, depth: float) -> None:
    """Paint a band of leaves with a wavy outline, hanging about `depth` pixels from row `edge`.

    If `depth` is negative, the band rises from that row instead.
    """
    phase = 9 * rng.random()
    for x in range(len(pixels[0])):
        reach = round(depth * (0.65 + 0.3 * abs(sin(x / 5 + phase)) + 0.25 * sin(x / 17 + phase)))
        for row in pixels[max(0, min(edge, edge + reach)) : max(edge, edge + reach)]:
            row[x] = colour


def _paint_vines(pixels: Rows, rng: Random, colour: str) -> None:
    """Paint leafy vines that hang from the top of the picture, each to a random length."""
    for x in range(6, len(pixels[0]) - 8, 29):
        x += rng.randrange(6)
        for y in range(int(len(pixels) * rng.uniform(0.2, 0.45))):
            pixels[y][x] = colour
            if y % 4 == 3:
                pixels[y][x + (1 if y % 8 == 3 else -1)] = colour


def draw_line_up(canvas: Canvas, area: Region, figures: Sequence[Sprite | None]) -> None:
    """Draw the sprites standing side by side in a jungle clearing. A None leaves a gap."""
    canvas.sprite(area.x, area.y, jungle(area.width, area.height, ground=2))
    step = area.width // len(figures)
    for place, figure in enumerate(figures):
        if figure:
            x = area.x + place * step + (step - figure.width) // 2
            canvas.sprite(x, max(area.y, area.bottom - (figure.height + 1) / 2), figure)

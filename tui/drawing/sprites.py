"""Sprites, which are pixel pictures. A terminal cell holds two pixels, one above the other.

The pictures are stored in the files of `art/`, as rows of letters that stand for colours.

A sprite never changes and is compared by identity. The functions that transform sprites can
therefore cache their results, and a screen may call them again in every frame.
"""

import tomllib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from itertools import groupby, zip_longest
from typing import NamedTuple

from tui.drawing.palette import BLACK, BLANK, WHITE, mix

CLEAR = ""
"""The colour of a transparent pixel."""
HALF_BLOCK = "▀"
_cached = lru_cache(maxsize=512)

Pixels = Sequence[Sequence[str]]
"""A picture as rows of pixels, each of which is the name of a colour."""


class SolidRun(NamedTuple):
    """A stretch of adjacent cells with no transparent pixel, ready to be copied to a canvas."""

    x: int
    texts: list[str]
    inks: list[str]
    papers: list[str]


class CellRow(NamedTuple):
    """Two rows of a sprite's pixels, converted into one row of terminal cells."""

    runs: list[SolidRun]
    half_clear: list[tuple[int, str, str]]
    """The column, upper colour and lower colour of each cell with one transparent pixel."""


@dataclass(frozen=True, eq=False)
class Sprite:
    """A picture whose width and height are in pixels. A terminal cell is two pixels high."""

    pixels: Pixels

    @property
    def width(self) -> int:
        return len(self.pixels[0]) if self.pixels else 0

    @property
    def height(self) -> int:
        return len(self.pixels)

    @cached_property
    def cell_rows(self) -> list[CellRow]:
        """The sprite converted into rows of terminal cells."""
        pairs = zip_longest(self.pixels[::2], self.pixels[1::2], fillvalue=[CLEAR] * self.width)
        return [_cell_row(upper, lower) for upper, lower in pairs]

    @cached_property
    def lowered(self) -> "Sprite":
        """A copy of the sprite that is moved down by one pixel, which is half a cell."""
        return Sprite([[CLEAR] * self.width, *self.pixels])


def _cell_row(upper: Sequence[str], lower: Sequence[str]) -> CellRow:
    """Convert two rows of pixels, one above the other, into one row of terminal cells."""
    cell_row = CellRow([], [])
    cells = zip(range(len(upper)), upper, lower, strict=True)
    for is_solid, group in groupby(cells, lambda cell: bool(cell[1] and cell[2])):
        run = list(group)
        if is_solid:
            texts = [" " if top == bottom else HALF_BLOCK for _, top, bottom in run]
            inks = [BLANK if top == bottom else top for _, top, bottom in run]
            cell_row.runs.append(SolidRun(run[0][0], texts, inks, [bottom for _, _, bottom in run]))
        else:
            cell_row.half_clear.extend(cell for cell in run if cell[1] or cell[2])
    return cell_row


@cache
def sheet(name: str) -> dict[str, str]:
    """Return the drawings in the file `art/<name>.toml`, as text, keyed by their names."""
    return tomllib.loads((files("tui.drawing") / "art" / f"{name}.toml").read_text("utf-8"))


@cache
def sprite(sheet_name: str, name: str) -> Sprite:
    """Return the named drawing from one of the files in `art/`, as a sprite.

    A character that is not a colour in `art/key.toml`, such as a digit, stays in the sprite as a
    placeholder. The caller must replace it before drawing the sprite.
    """
    return drawn(sheet(sheet_name)[name])


@_cached
def drawn(drawing: str) -> Sprite:
    """Return the sprite for rows of letters, such as a picture that a player's deck carries."""
    colours = {**sheet("key"), ".": CLEAR}
    return Sprite([[colours.get(letter, letter) for letter in row] for row in drawing.split()])


@_cached
def recoloured(original: Sprite, *changes: tuple[str, str]) -> Sprite:
    """Return a copy of the sprite with colours replaced. Each change is a pair (old, new)."""
    new = dict(changes)
    return Sprite([[new.get(colour, colour) for colour in row] for row in original.pixels])


@_cached
def coloured_in(original: Sprite, colour: str, placeholders: str = "123") -> Sprite:
    """Return a copy of the sprite with its placeholder pixels painted in shades of a colour.

    `placeholders` is three characters. The first becomes the colour itself, the second a darker
    shade and the third a lighter one.
    """
    shades = colour, mix(colour, BLACK, 0.4), mix(colour, WHITE, 0.5)
    return recoloured(original, *zip(placeholders, shades, strict=True))


@_cached
def tinted(original: Sprite, colour: str, amount: float) -> Sprite:
    """Return a copy of the sprite blended towards a colour, by an amount from 0 to 1."""
    return Sprite([[c and mix(c, colour, amount) for c in row] for row in original.pixels])


@_cached
def silhouette(original: Sprite, colour: str) -> Sprite:
    """Return a copy of the sprite with every visible pixel in one colour."""
    return Sprite([[c and colour for c in row] for row in original.pixels])


@_cached
def mirrored(original: Sprite) -> Sprite:
    """Return a copy of the sprite that is flipped from left to right."""
    return Sprite([row[::-1] for row in original.pixels])


@_cached
def cropped(original: Sprite, x: int, y: int, width: int, height: int) -> Sprite:
    """Return the rectangle of the sprite whose top left pixel is (x, y). Sizes are in pixels."""
    return Sprite([row[x : x + width] for row in original.pixels[y : y + height]])


@_cached
def layered(width: int, height: int, *layers: tuple[Sprite, int, int]) -> Sprite:
    """Return a sprite of that size made from (sprite, x, y) layers, with the last on top."""
    pixels = [[CLEAR] * width for _ in range(height)]
    paint(pixels, layers)
    return Sprite(pixels)


def paint(pixels: list[list[str]], layers: Iterable[tuple[Sprite, int, int]]) -> None:
    """Copy each (sprite, x, y) layer onto `pixels` in turn, skipping its transparent pixels."""
    for layer, left, top in layers:
        for y, row in enumerate(layer.pixels, top):
            if 0 <= y < len(pixels):
                target = pixels[y]
                for x, colour in enumerate(row, left):
                    if colour and 0 <= x < len(target):
                        target[x] = colour


def position_of(original: Sprite, placeholder: str) -> tuple[int, int]:
    """Return the (x, y) position of the sprite's first pixel that holds `placeholder`.

    A placeholder is a character that a pixel holds instead of a colour. Here it marks a point, such
    as the neck to which a head is attached.
    """
    return next(
        (row.index(placeholder), y) for y, row in enumerate(original.pixels) if placeholder in row
    )


def enlarged_to_fit(original: Sprite, width: int, height: int) -> Sprite:
    """Return the sprite enlarged as far as fits in that many pixels. It is never shrunk.

    The scale is a multiple of 0.5, because finer steps would make the pixels uneven.
    """
    half_steps = int(2 * min(width / original.width, height / original.height))
    return scaled(original, max(2, half_steps) / 2)


@_cached
def scaled(original: Sprite, scale: float) -> Sprite:
    """Return the sprite resized by a factor. A whole-number factor also smooths its corners."""
    if scale == 1:
        return original
    is_whole = scale == int(scale)  # At a half step, rounded corners come out ragged.
    fine, step = (
        (_doubled(original.pixels), 2 / scale) if is_whole else (original.pixels, 1 / scale)
    )
    columns = [int((x + 0.4) * step) for x in range(int(original.width * scale))]
    rows = [fine[int((y + 0.4) * step)] for y in range(int(original.height * scale))]
    return Sprite([[row[x] for x in columns] for row in rows])


@_cached
def shrunk(original: Sprite, width: int, height: int) -> Sprite:
    """Return the sprite at a smaller size. Each pixel has the commonest colour of those that it
    stands for, and is transparent only if most of them are."""

    def pixel(x: int, y: int) -> str:
        left, right = (n * original.width // width for n in (x, x + 1))
        top, bottom = (n * original.height // height for n in (y, y + 1))
        block = [colour for row in original.pixels[top:bottom] for colour in row[left:right]]
        visible = [colour for colour in block if colour]
        return max(visible, key=visible.count) if 2 * len(visible) >= len(block) else CLEAR

    return Sprite([[pixel(x, y) for x in range(width)] for y in range(height)])


def _doubled(pixels: Pixels) -> Pixels:
    """Return the picture at twice the size, using Scale2x to round corners without blurring."""
    doubled: list[list[str]] = []
    for y, row in enumerate(pixels):
        above, below = pixels[max(0, y - 1)], pixels[min(len(pixels) - 1, y + 1)]
        halves: list[list[str]] = [[], []]
        for x, own in enumerate(row):
            left, right = row[max(0, x - 1)], row[min(len(row) - 1, x + 1)]
            is_corner = above[x] != below[x] and left != right
            for half, near in zip(halves, (above[x], below[x]), strict=True):
                half += [near if is_corner and near == side else own for side in (left, right)]
        doubled += halves
    return doubled

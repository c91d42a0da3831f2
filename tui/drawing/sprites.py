"""Pictures in pixels, two to a cell. They are drawn in `art/`, as rows of letters.

A sprite never changes, and is equal only to itself. So whatever is made from one is remembered,
and a screen may ask for it afresh in every frame.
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
HALF_BLOCK = "▀"
_remembered = lru_cache(maxsize=512)

Pixels = Sequence[Sequence[str]]
"""Rows of colours."""


class PixelRun(NamedTuple):
    """Cells side by side that a sprite covers wholly, as a canvas holds them."""

    x: int
    texts: list[str]
    inks: list[str]
    papers: list[str]


class Line(NamedTuple):
    """Two rows of pixels. `halves` has the column and colours of each cell that is half clear."""

    runs: list[PixelRun]
    halves: list[tuple[int, str, str]]


@dataclass(frozen=True, eq=False)
class Sprite:
    pixels: Pixels

    @property
    def width(self) -> int:
        return len(self.pixels[0]) if self.pixels else 0

    @property
    def height(self) -> int:
        return len(self.pixels)

    @cached_property
    def lines(self) -> list[Line]:
        pairs = zip_longest(self.pixels[::2], self.pixels[1::2], fillvalue=[CLEAR] * self.width)
        return [_line(upper, lower) for upper, lower in pairs]

    @cached_property
    def lowered(self) -> "Sprite":
        """By half a cell."""
        return Sprite([[CLEAR] * self.width, *self.pixels])


def _line(upper: Sequence[str], lower: Sequence[str]) -> Line:
    line = Line([], [])
    cells = zip(range(len(upper)), upper, lower, strict=True)
    for is_solid, group in groupby(cells, lambda cell: bool(cell[1] and cell[2])):
        run = list(group)
        if is_solid:
            texts = [" " if top == bottom else HALF_BLOCK for _, top, bottom in run]
            inks = [BLANK if top == bottom else top for _, top, bottom in run]
            line.runs.append(PixelRun(run[0][0], texts, inks, [bottom for _, _, bottom in run]))
        else:
            line.halves.extend(cell for cell in run if cell[1] or cell[2])
    return line


@cache
def sheet(name: str) -> dict[str, str]:
    """The drawings of one file in `art/`, by name."""
    return tomllib.loads((files("tui.drawing") / "art" / f"{name}.toml").read_text("utf-8"))


@cache
def sprite(sheet_name: str, name: str) -> Sprite:
    """A mark that is no colour, such as a digit, stays as it is until it is replaced."""
    colours = {**sheet("key"), ".": CLEAR}
    rows = sheet(sheet_name)[name].split()
    return Sprite([[colours.get(letter, letter) for letter in row] for row in rows])


@_remembered
def recoloured(original: Sprite, *changes: tuple[str, str]) -> Sprite:
    new = dict(changes)
    return Sprite([[new.get(colour, colour) for colour in row] for row in original.pixels])


def dressed(original: Sprite, colour: str, marks: str = "123") -> Sprite:
    """With that colour for the first mark, a darker shade for the second and a lighter one last."""
    shades = colour, mix(colour, BLACK, 0.4), mix(colour, WHITE, 0.5)
    return recoloured(original, *zip(marks, shades, strict=True))


@_remembered
def tinted(original: Sprite, colour: str, share: float) -> Sprite:
    return Sprite([[c and mix(c, colour, share) for c in row] for row in original.pixels])


@_remembered
def silhouette(original: Sprite, colour: str) -> Sprite:
    return Sprite([[c and colour for c in row] for row in original.pixels])


@_remembered
def mirrored(original: Sprite) -> Sprite:
    return Sprite([row[::-1] for row in original.pixels])


@_remembered
def cropped(original: Sprite, x: int, y: int, width: int, height: int) -> Sprite:
    return Sprite([row[x : x + width] for row in original.pixels[y : y + height]])


@_remembered
def layered(width: int, height: int, *layers: tuple[Sprite, int, int]) -> Sprite:
    """Sprites laid one over another, each at its own place."""
    pixels = [[CLEAR] * width for _ in range(height)]
    paint(pixels, layers)
    return Sprite(pixels)


def paint(pixels: list[list[str]], layers: Iterable[tuple[Sprite, int, int]]) -> None:
    for layer, left, top in layers:
        for y, row in enumerate(layer.pixels, top):
            if 0 <= y < len(pixels):
                target = pixels[y]
                for x, colour in enumerate(row, left):
                    if colour and 0 <= x < len(target):
                        target[x] = colour


def place_of(original: Sprite, mark: str) -> tuple[int, int]:
    return next((row.index(mark), y) for y, row in enumerate(original.pixels) if mark in row)


def fitted(original: Sprite, width: int, height: int) -> Sprite:
    """As large as fits, by halves: finer steps would make its pixels uneven. It never shrinks."""
    halves = int(2 * min(width / original.width, height / original.height))
    return scaled(original, max(2, halves) / 2)


@_remembered
def scaled(original: Sprite, scale: float) -> Sprite:
    if scale == 1:
        return original
    is_whole = scale == int(scale)  # At a half step, rounded corners come out ragged.
    fine, step = (
        (_doubled(original.pixels), 2 / scale) if is_whole else (original.pixels, 1 / scale)
    )
    columns = [int((x + 0.4) * step) for x in range(int(original.width * scale))]
    rows = [fine[int((y + 0.4) * step)] for y in range(int(original.height * scale))]
    return Sprite([[row[x] for x in columns] for row in rows])


def _doubled(pixels: Pixels) -> Pixels:
    """By the Scale2x rule, which rounds corners off and brings in no new colour."""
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

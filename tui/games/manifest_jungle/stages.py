"""The looks that a designed map can have, and the scenery behind each boss."""

from functools import lru_cache
from math import sin
from random import Random
from typing import NamedTuple

from tui.drawing.scenery import BARK, Rows, faded, jungle
from tui.drawing.sprites import Sprite


class Look(NamedTuple):
    """The colours of a map, and what lies around it."""

    grounds: tuple[str, str] = ("#54a044", "#a8a050")
    """The colours of the ground on the left half of the map and on the right half."""
    edge: str = BARK
    surround: str = ""
    """The pattern around the map: `waves`, `bricks` or `combs`, or empty for the jungle."""
    colours: tuple[str, str] = ("", "")
    """The pattern's main colour, and that of its lines."""


_LOOKS = {
    "river": Look(surround="waves", colours=("#1c5490", "#58a8d8")),
    "swamp": Look(("#6c9848", "#7c7458"), "#3c3020", "waves", ("#203c38", "#6c54a0")),
    "ruins": Look(("#68a058", "#9c9c88"), "#50505c", "bricks", ("#1c2c24", "#101c14")),
    "gate": Look(("#8890a8", "#a080d0"), "#b89830", "bricks", ("#302450", "#181428")),
    "hive": Look(("#b0a040", "#d08838"), "#4a2c20", "combs", ("#906010", "#301c08")),
    "volcano": Look(("#8c8480", "#a06858"), "#201418", "waves", ("#a82810", "#ffb030")),
}


def look_named(name: str) -> Look:
    """Return the look of that name, or the jungle's if there is none."""
    return _LOOKS.get(name, Look())


def surround(look: Look, width: int, height: int, fading: float = 0.5) -> Rows:
    """Return `width` by `height` pixels of the look's pattern, faded by `fading`."""
    main, line = (faded(colour, fading) for colour in look.colours)
    pixels, rng = [[main] * width for _ in range(height)], Random(1)
    for y, row in enumerate(pixels):
        if look.surround == "waves":
            for x in range(rng.randrange(19), width * (y % 3 == 1), 19):
                x += rng.randrange(8)
                row[x : x + 4] = [line] * len(row[x : x + 4])
        else:
            is_line = _is_mortar if look.surround == "bricks" else _is_wax
            row[:] = [line if is_line(x, y) else main for x in range(width)]
    return pixels


def _is_mortar(x: int, y: int) -> bool:
    return y % 4 == 0 or (x + 5 * (y // 4)) % 10 == 0


def _is_wax(x: int, y: int) -> bool:
    """Return whether the pixel is on the wall of a six-sided cell."""
    across = abs((x + 4 * (y // 6)) % 8 - 4)
    return across in ((0, 1), (2, 3), (4,), (4,), (4,), (4,))[y % 6]


@lru_cache(maxsize=4)
def stage(name: str, width: int, rows: int) -> Sprite:
    """Return the scenery behind a boss, `width` by `rows` cells in size."""
    look, height = look_named(name), 2 * rows
    if not look.surround or min(width, rows) < 1:
        return jungle(width, rows, ground=2)
    pixels = surround(look, width, height)
    for x in range(width):
        offset = abs(2 * x + 1 - width) / max(1, height)
        if look.surround == "waves":  # Dark crags stand against the glow.
            top, colour = height * (0.95 - 0.3 * abs(sin(x / 9)) * min(1.0, offset / 2)), look.edge
        else:  # An arched doorway stands behind the boss.
            top, colour = height * (0.05 + 0.95 * min(1.0, offset / 1.6) ** 6), look.colours[1]
        for y in range(round(top), height):
            is_rim = y < top + 1 and look.surround != "waves"
            pixels[y][x] = faded(look.grounds[1] if is_rim else colour, 0.3)
    pixels[-2:] = [[faded(look.grounds[1], shade)] * width for shade in (0.45, 0.58)]
    return Sprite(pixels)

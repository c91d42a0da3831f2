"""Paints the stages on which the bosses are fought. Each turns stormy in the second phase."""

from collections.abc import Callable
from functools import lru_cache
from math import hypot, sin
from random import Random

from tui.drawing.palette import mix
from tui.drawing.scenery import Rows, faded, jungle
from tui.drawing.sprites import Sprite

_BANDS = 6


@lru_cache(maxsize=4)
def stage(name: str, width: int, rows: int, is_stormy: bool = False) -> Sprite:
    """Return the stage of that name, `width` by `rows` cells in size, or else the jungle."""
    if name not in STAGES or min(width, rows) < 1:
        return jungle(width, rows)
    pixels = [[""] * width for _ in range(2 * rows)]
    STAGES[name](pixels, Random(1), is_stormy)
    return Sprite([[faded(colour, 0.25) for colour in row] for row in pixels])


def _lagoon(pixels: Rows, rng: Random, is_stormy: bool) -> None:
    """Paint black water under a moon, with mangroves, reeds and watching eyes."""
    width, height = len(pixels[0]), len(pixels)
    shore, moon = 3 * height // 5, "#f07850" if is_stormy else "#e8f0d0"
    _sky(pixels, "#0c1830", "#702838" if is_stormy else "#28586c", shore)
    _disc(pixels, width // 8, shore // 2, max(2, shore // 3), moon)
    _ridge(pixels, "#0c2824", lambda x: shore * (0.82 - 0.14 * abs(sin(x / 6)) - 0.1 * sin(x / 19)))
    for y in range(shore, height):
        water = "#381420" if is_stormy else "#0c3040"
        for x in range(width):
            is_lit = abs(x - width // 8) < 2 + (y - shore) // 2 + rng.randrange(3) and y % 2 == 0
            is_ripple = y % 2 and sin(x / 3 + y * y) > 0.9
            pixels[y][x] = mix(water, moon, 0.55 if is_lit else 0.15 if is_ripple else 0)
    for x in range(2, width, 3):
        if sin(x / 7) > 0.55:
            top = height - rng.randrange(2, 3 + height // 3)
            _column(pixels, x, top, height, "#3c7838")
            _column(pixels, x, top - 1, top + 1, "#80502c")
    for x in range(width // 5, width, 17 if is_stormy else 41):
        y = rng.randrange(shore, height)
        for eye in (x, x + 2):
            _column(pixels, eye, y, y + 1, "#f8d048")


def _eyrie(pixels: Rows, rng: Random, is_stormy: bool) -> None:
    """Paint peaks above the clouds, seen over the rim of a nest. In a storm, lightning strikes."""
    width, height = len(pixels[0]), len(pixels)
    _sky(pixels, *(("#181428", "#50486c") if is_stormy else ("#3868b0", "#f0b888")), height)
    peaks, cloud = ("#282440", "#6c6c88") if is_stormy else ("#585c90", "#e8dce4")
    _ridge(pixels, peaks, lambda x: height * (0.2 + abs((x / height + 0.4) % 1.7 - 0.85) * 0.7))
    for x in range(width // 10, width, 23) if is_stormy else ():
        for y in range(3 * height // 4):
            x += rng.choice((-1, 0, 1))
            _column(pixels, x, y, y + 1, "#fff0a8")
    _ridge(pixels, cloud, lambda x: height * (0.78 - 0.12 * abs(sin(x / 5)) + 0.04 * sin(x / 13)))
    for y in range(height - max(2, height // 7), height):
        for x in range(width):
            pixels[y][x] = ("#80502c", "#4a2c20", "#b87c44")[(x + 3 * y + x // 7) // 3 % 3]


def _anthill(pixels: Rows, rng: Random, is_stormy: bool) -> None:
    """Paint a hall of red earth, with glowing galleries and columns of marching ants."""
    width, height = len(pixels[0]), len(pixels)
    glow = "#f05828" if is_stormy else "#d8a038"
    _sky(pixels, "#28140c", "#6c3418", height)
    radius = max(3, height // 4)
    for x in range(radius + 1, width, 3 * radius + 3):
        y = height // 2 + rng.randrange(-1, 2)
        _disc(pixels, x, y, radius, mix(glow, "#28140c", 0.55))
        _disc(pixels, x, y + 1, radius - 2, glow)
    for x in range(width):
        _column(pixels, x, 0, 1 + round(height / 6 * abs(sin(x / 2.3) * sin(x / 7))), "#1a0c08")
    floor = height - max(3, height // 6)
    _ridge(pixels, "#b8743c", lambda x: floor)
    for y in range(floor + 1, height, 3):
        for x in range(y % 5, width, 4 if is_stormy else 7):
            for part in range(3):
                _column(pixels, x + part, y - (part == 2), y + 1, "#1a0c08")


STAGES: dict[str, Callable[[Rows, Random, bool], None]] = {
    "lagoon": _lagoon,
    "eyrie": _eyrie,
    "anthill": _anthill,
}


def _sky(pixels: Rows, top: str, bottom: str, horizon: int) -> None:
    """Fill the picture with bands that pass from one colour to another at the row `horizon`."""
    for y, row in enumerate(pixels):
        row[:] = [mix(top, bottom, min(_BANDS, _BANDS * y // horizon) / _BANDS)] * len(row)


def _ridge(pixels: Rows, colour: str, top_at: Callable[[int], float]) -> None:
    """Fill each column from the row that `top_at` gives down to the bottom."""
    for x in range(len(pixels[0])):
        _column(pixels, x, round(top_at(x)), len(pixels), colour)


def _disc(pixels: Rows, middle_x: int, middle_y: int, radius: int, colour: str) -> None:
    for y in range(middle_y - radius, middle_y + radius + 1):
        for x in range(middle_x - radius, middle_x + radius + 1):
            if hypot(x - middle_x, y - middle_y) <= radius + 0.3:
                _column(pixels, x, y, y + 1, colour)


def _column(pixels: Rows, x: int, top: int, bottom: int, colour: str) -> None:
    """Paint as much of an upright line as lies within the picture."""
    if 0 <= x < len(pixels[0]):
        for row in pixels[max(0, top) : max(0, bottom)]:
            row[x] = colour

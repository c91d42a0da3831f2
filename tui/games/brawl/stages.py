"""Paints the stages on which the fighters meet, at any size."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import hypot, sin
from random import Random

from tui.drawing.palette import mix
from tui.drawing.scenery import Rows, jungle
from tui.drawing.sprites import Sprite, coloured_in, paint, scaled, sprite

_GROUND = 2
"""The height in pixels of the strip on which the fighters stand."""


class _Scene:
    """A stage that is being painted. Heights are shares of the whole, from 0 at the top to 1."""

    def __init__(self, width: int, rows: int, sky: Sequence[str]) -> None:
        """Start with a sky that shades through those colours, one band to a row of cells."""
        self.width, self.height, self.rng = width, 2 * rows, Random(1)
        self.floor, self.zoom = self.height - _GROUND, 1 + (rows >= 18)
        self.landmark = width // 2 + min(width // 3, 7 * rows // 2)
        """The column for the stage's chief sight, where the fighters do not hide it."""
        self.pixels: Rows = []
        for row in range(rows):
            band, share = divmod(row * (len(sky) - 1) / rows, 1)
            colour = mix(sky[int(band)], sky[int(band) + 1], share)
            self.pixels += [[colour] * width, [colour] * width]

    def y(self, share: float) -> int:
        return round(share * self.height)

    def box(self, left: int, top: int, width: int, bottom: int, colour: str) -> None:
        """Fill a rectangle, as far as it lies inside the scene."""
        start, end = max(0, left), min(self.width, left + width)
        for row in self.pixels[max(0, top) : max(0, bottom)] if start < end else ():
            row[start:end] = [colour] * (end - start)

    def disc(self, x: int, y: int, radius: float, colour: str) -> None:
        for down in range(-int(radius), int(radius) + 1):
            half = round((radius**2 - down**2) ** 0.5)
            self.box(x - half, y + down, 2 * half, y + down + 1, colour)

    def hills(self, level: float, height: float, span: int, colour: str) -> None:
        """Paint rolling hills down to the floor, about `span` pixels from top to top."""
        phase = 9 * self.rng.random()
        for x in range(self.width):
            wave = sin(6.3 * x / span + phase) + 0.4 * sin(17 * x / span + phase)
            self.box(x, self.y(level - height * wave), 1, self.floor, colour)

    def peak(self, x: int, top: float, lit: str, shaded: str, snow: str = "") -> None:
        """Paint a mountain that is lit from the left, with a ragged cap if `snow` is a colour."""
        for depth, y in enumerate(range(self.y(top), self.floor)):
            half, ridge = 1 + 3 * depth // 2, x + depth // 2 % 3
            self.box(x - half, y, 2 * half, y + 1, lit)
            if snow and depth < self.height / 3:
                width = half if depth < self.height / 5 else half // 2 - depth % 2
                self.box(x - width, y, width + ridge - x, y + 1, snow)
            self.box(ridge, y, x + half - ridge, y + 1, shaded)

    def specks(self, top: float, bottom: float, gap: int, length: int, colour: str) -> None:
        """Scatter short level lines, such as stars or ripples, one to every `gap` columns."""
        for left in range(0, self.width, gap):
            y = self.y(self.rng.uniform(top, bottom))
            self.box(left + self.rng.randrange(gap), y, length, y + 1, colour)

    def put(self, name: str, x: int, bottom: int, colour: str = "") -> None:
        """Stand a drawing of `art/stages.toml` with its middle at `x`, in shades of the colour."""
        drawn = sprite("stages", name)
        drawn = scaled(coloured_in(drawn, colour) if colour else drawn, self.zoom)
        paint(self.pixels, [(drawn, x - drawn.width // 2, bottom - drawn.height)])

    def columns(self, gap: int) -> list[int]:
        """Return columns about `gap` apart, placed evenly on both sides of the middle."""
        gap *= self.zoom
        return list(range((self.width // 2 + gap // 2) % gap - gap, self.width + gap, gap))

    def ground(self, top: str, under: str, joint: str = "", gap: int = 7) -> Sprite:
        """Paint the floor, with joints `gap` pixels apart, and return the finished picture."""
        self.box(0, self.floor, self.width, self.floor + 1, top)
        self.box(0, self.floor + 1, self.width, self.height, under)
        for x in self.columns(gap) if joint else ():
            self.box(x, self.floor, 1, self.height, joint)
        return Sprite(self.pixels)


def _clearing(width: int, rows: int) -> Sprite:
    return jungle(width, rows, _GROUND)


def _landing(width: int, rows: int) -> Sprite:
    """Paint a jetty on a river at sunset."""
    scene = _Scene(width, rows, ("#2c2050", "#803868", "#e87848", "#f0a050"))
    middle, sun, shore = width // 2, scene.landmark, scene.y(0.62)
    for side in (-1, 1):
        scene.disc(middle + side * width * 9 // 20, shore + width // 4 - 4, width / 4, "#582c58")
        scene.put("gull", middle + side * width // 4, scene.y(0.26 + 0.07 * side), "#281838")
    scene.disc(sun, shore - 1, 0.4 * scene.height, "#f8a858")
    scene.disc(sun, shore - 1, 0.32 * scene.height, "#ffe090")
    scene.box(0, shore, width, scene.floor, "#3c3468")
    scene.specks(0.66, 0.85, 7, 4, "#784878")
    for number, y in enumerate(range(shore, scene.floor, 2)):
        half = max(2, scene.height // 3 - number)
        scene.box(sun - half + 2 * (number % 2), y, 2 * half, y + 1, "#f0a050")
    scene.put("junk", width - sun, shore + 2, "#281838")
    for x in scene.columns(100):
        scene.box(x, scene.y(0.2), 1, scene.floor, "#38221c")
        scene.box(x - 3, scene.y(0.2), 4, scene.y(0.2) + 1, "#38221c")
        scene.put("lantern", x - 3, scene.y(0.2) + 1 + 4 * scene.zoom)
        scene.put("barrel", x + 5 * scene.zoom, scene.floor)
    return scene.ground("#a06c40", "#684428", "#38221c")


def _bridge(width: int, rows: int) -> Sprite:
    """Paint a rope bridge in front of waterfalls."""
    scene = _Scene(width, rows, ("#4888b8", "#88c0c8", "#b0d8c8"))
    for x in scene.columns(37):
        scene.put(
            "cloud", x + scene.rng.randrange(12), scene.y(scene.rng.uniform(0.1, 0.25)), "#d8ecf0"
        )
    scene.hills(0.36, 0.08, 61, "#508878")
    scene.hills(0.5, 0.1, 83, "#306858")
    for x, top in ((scene.landmark, scene.y(0.15)), (width - scene.landmark, scene.y(0.35))):
        for step in range(3):  # The cliff widens towards its foot.
            scene.box(x - 6 - 2 * step, top + 4 * step, 13 + 4 * step, scene.floor, "#486068")
        scene.box(x - 7, top - 1, 15, top, "#48885c")
        scene.box(x - 3, top, 7, scene.floor, "#78b8d8")
        for across in range(-3, 4, 2):
            for y in range(top + scene.rng.randrange(4), scene.floor, 6):
                scene.box(x + across, y, 1, y + 3, "#d8f0f8")
        scene.put("cloud", x, scene.floor, "#d8f0f8")
    for x in range(width):
        rope = scene.y(0.72 - 0.4 * (2 * x / width - 1) ** 2)
        scene.box(x, rope, 1, rope + 1, "#d8b078")
        if x % (6 * scene.zoom) == 2:
            scene.box(x, rope + 1, 1, scene.floor, "#907048")
    return scene.ground("#b88850", "#704c2c", "#204038", gap=4)


def _temple(width: int, rows: int) -> Sprite:
    """Paint a ruined hall by torchlight."""
    scene = _Scene(width, rows, ("#1c1828", "#383040"))
    for number, y in enumerate(range(3, scene.floor, 4)):
        scene.box(0, y, width, y + 1, "#181420")
        for x in range(5 * (number % 2), width, 10):
            scene.box(x, y, 1, y + 4, "#181420")
    scene.put("idol", width // 2, scene.y(0.12) + 10 * scene.zoom, "#585060")
    for x in scene.columns(7 * rows // scene.zoom):
        flame, radius = scene.y(0.4), 0.6 * scene.height
        for y, row in enumerate(scene.pixels):
            for at in range(max(0, x - int(radius)), min(width, x + int(radius))):
                if (glow := 3 - int(3 * hypot(at - x, y - flame) / radius)) > 0:
                    row[at] = mix(row[at], "#e07830", 0.12 * glow)
        half = 3 * scene.zoom
        scene.box(x - half, 0, 2 * half + 1, scene.floor, "#887060")
        scene.box(x + half - 1, 0, 2, scene.floor, "#584848")
        for y in (0, scene.floor - 2):
            scene.box(x - half - 1, y, 2 * half + 3, y + 2, "#a08870")
        scene.put("torch", x, flame + 4 * scene.zoom)
        scene.put("creeper", x + 13 * scene.zoom, 5 * scene.zoom)
    return scene.ground("#908070", "#585050", "#302830", gap=10)


def _summit(width: int, rows: int) -> Sprite:
    """Paint a snowy mountain top at night."""
    scene = _Scene(width, rows, ("#0c1030", "#203060", "#486098"))
    scene.specks(0, 0.5, 5, 1, "#9ca8d8")
    scene.put("moon", scene.landmark, 8 * scene.zoom + 1)
    for x in scene.columns(31):
        scene.peak(
            x + scene.rng.randrange(8),
            scene.rng.uniform(0.15, 0.45),
            "#506098",
            "#303c70",
            "#c0d0f0",
        )
    scene.hills(0.84, 0.04, 29, "#8090c0")
    for x in scene.columns(64):
        for aside, lower in ((-4, 0), (4, 2)):
            scene.put("pine", x + aside * scene.zoom, scene.floor + lower, "#205858")
    return scene.ground("#e8f0fc", "#a8b8e0")


def _crater(width: int, rows: int) -> Sprite:
    """Paint a ledge above a lake of lava, with a volcano behind."""
    scene = _Scene(width, rows, ("#281018", "#702428", "#d05828"))
    middle, mouth = scene.landmark, scene.y(0.3)
    for x in scene.columns(27):
        scene.put(
            "cloud", x + scene.rng.randrange(9), scene.y(scene.rng.uniform(0.08, 0.3)), "#48242c"
        )
    scene.hills(0.62, 0.08, 47, "#401820")
    for depth, y in enumerate(range(mouth, scene.floor)):
        half = 4 + depth + depth**2 // (6 * scene.zoom)
        scene.box(middle - half, y, 2 * half, y + 1, "#28141c")
        scene.box(middle - 1 + round(depth * sin(depth / 2) / 4), y, 2, y + 1, "#f06820")
    for reach, colour in ((4, "#e04820"), (3, "#f89030"), (1, "#ffe070")):
        for y in range(mouth - reach * mouth // 5, mouth + 1):
            half = reach + (mouth - y) // 2 - y % 2
            scene.box(middle - half, y, 2 * half, y + 1, colour)
    scene.specks(0.05, 0.6, 9, 1, "#f89030")
    scene.box(0, scene.y(0.8), width, scene.floor, "#d04818")
    scene.specks(0.8, 0.86, 6, 4, "#f8b040")
    for x in scene.columns(62):
        scene.put("crag", x, scene.floor, "#382028")
    return scene.ground("#584048", "#30202c", "#f06820", gap=17)


def _black_river(width: int, rows: int) -> Sprite:
    """Paint the deck of a ferry on a misty river, with lost lanterns adrift."""
    scene = _Scene(width, rows, ("#040c10", "#0c2828", "#286050", "#184038"))
    shore = scene.y(0.6)
    scene.disc(scene.landmark, shore - 1, 0.42 * scene.height, "#38785c")
    scene.disc(scene.landmark, shore - 1, 0.34 * scene.height, "#a8e0b0")
    for x in scene.columns(23):
        x, top = x + scene.rng.randrange(9), scene.y(scene.rng.uniform(0.1, 0.35))
        scene.box(x, top, scene.zoom, shore, "#061414")
        for side in (-1, 1):  # Each dead tree has a bare branch on either side.
            fork = top + (4 + side) * scene.zoom
            for step in range(4 * scene.zoom):
                scene.box(x + side * step, fork - step // 2, 1, fork - step // 2 + 1, "#061414")
    scene.box(0, shore, width, scene.floor, "#081c20")
    scene.specks(0.56, 0.66, 5, 9, "#508878")
    scene.specks(0.66, 0.86, 8, 5, "#184840")
    for x in scene.columns(19):
        x, y = x + scene.rng.randrange(10), scene.y(scene.rng.uniform(0.62, 0.8))
        scene.box(x, y - 2 * scene.zoom, 2 * scene.zoom, y, "#98f8d8")
        scene.box(x - 1, y + 1, 2 * scene.zoom + 2, y + 2, "#388870")
    for x in range(width):  # The boat's side rises to a prow at either end.
        rise = round(0.55 * scene.height * abs(2 * x / width - 1) ** 9)
        scene.box(x, scene.floor - rise, 1, scene.floor, "#30282c")
    return scene.ground("#585050", "#30282c", "#141014", gap=12)


def _stone_circle(width: int, rows: int) -> Sprite:
    """Paint a ring of standing stones under an eclipse."""
    scene = _Scene(width, rows, ("#181020", "#483040", "#b07040", "#d8a050"))
    sun, radius = scene.y(0.3), 0.24 * scene.height
    for grown, colour in ((2, "#a06038"), (1, "#ffe8a0"), (0, "#100c18")):
        scene.disc(scene.landmark, sun, radius + grown, colour)
    scene.hills(0.74, 0.05, 71, "#483c34")
    for gap, top, lit, shaded in (
        (17, 0.58, "#584848", "#403438"),
        (46, 0.3, "#786c70", "#504450"),
    ):
        thick = gap * scene.zoom // 11
        for x in scene.columns(gap):
            y = scene.y(top + scene.rng.uniform(0, 0.08))
            for left in (x - 2 * thick, x + thick):
                scene.box(left, y, thick, scene.floor, lit)
                scene.box(left + thick - 1, y, 1, scene.floor, shaded)
                scene.box(left + thick // 3, y + 2 * thick, thick // 3, y + 3 * thick, "#f08c30")
            scene.box(x - 2 * thick - 1, y - thick, 4 * thick + 2, y, lit)
            scene.box(x - 2 * thick - 1, y - 1, 4 * thick + 2, y, shaded)
    return scene.ground("#607040", "#38402c")


def _wreck(width: int, rows: int) -> Sprite:
    """Paint the sea bed, with a sunken ship among the weed."""
    scene = _Scene(width, rows, ("#2888a8", "#145078", "#0c2448"))
    for x in scene.columns(29):
        for y, row in enumerate(scene.pixels):  # Sunlight slants down from the surface.
            for at in range(max(0, x + y // 2), min(width, x + y // 2 + 5 * scene.zoom)):
                row[at] = mix(row[at], "#98e8f0", 0.2 * (1 - y // 4 * 4 / scene.height))
    scene.hills(0.78, 0.06, 53, "#0c1c38")
    ship, deck, half = scene.landmark, scene.y(0.55), 2 * scene.height // 3
    for y in range(deck, scene.floor):
        scene.box(ship - half + y - deck, y, 2 * (half - y + deck), y + 1, "#302838")
    scene.box(ship, scene.y(0.1), scene.zoom, deck, "#302838")
    scene.box(ship - half // 2, scene.y(0.2), half, scene.y(0.2) + 1, "#302838")
    for x in range(ship - half // 2, ship + half // 2, 2):
        scene.box(x, scene.y(0.2) + 1, 2, scene.y(scene.rng.uniform(0.28, 0.48)), "#588898")
    for x in range(ship - half // 2, ship + half // 2 + 1, 6):
        scene.box(x, deck + 2, 2, deck + 4, "#f8d048")
    for x in scene.columns(13):
        x += scene.rng.randrange(7)
        for y in range(scene.y(scene.rng.uniform(0.45, 0.8)), scene.floor):
            scene.box(x + round(sin(y / 2 + x)), y, scene.zoom, y + 1, "#207858")
    scene.specks(0.05, 0.7, 9, 1, "#b8f0f8")
    return scene.ground("#b8a878", "#787058")


BOSS_STAGES: dict[str, Callable[[int, int], Sprite]] = {
    "black river": _black_river,
    "stone circle": _stone_circle,
    "wreck": _wreck,
}
"""The stages on which only a boss fights."""
STAGES: dict[str, Callable[[int, int], Sprite]] = {
    "clearing": _clearing,
    "landing": _landing,
    "temple": _temple,
    "bridge": _bridge,
    "crater": _crater,
    "summit": _summit,
}
"""The function that paints each stage, given its width and its height in cells."""
_HOMES = {
    "monkey": "clearing",
    "crocodile": "landing",
    "shell": "temple",
    "mantis": "bridge",
    "ape": "crater",
    "lizard": "summit",
    "boxer": "landing",
    "monk": "temple",
    "kicker": "bridge",
    "wrestler": "crater",
    "wraith": "black river",
    "golem": "stone circle",
    "kraken": "wreck",
}


def stage_for(build: str, round_number: int = 1) -> str:
    """Return a round's stage: the home of an opponent of that build, and then each in turn. A
    boss never leaves its own."""
    if _HOMES[build] in BOSS_STAGES:
        return _HOMES[build]
    names = list(STAGES)
    return names[(names.index(_HOMES[build]) + round_number - 1) % len(names)]


@lru_cache(maxsize=8)
def stage_picture(name: str, width: int, rows: int) -> Sprite:
    """Return the picture of the named stage, `width` cells wide and `rows` cells high."""
    painter = BOSS_STAGES.get(name) or STAGES.get(name, _clearing)
    return painter(width, rows) if width > 0 and rows > 1 else Sprite([])

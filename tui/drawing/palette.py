"""The themes. Screens name colours by their role, so that every theme suits every screen."""

from functools import cache
from itertools import product
from typing import Protocol

from rich.style import Style
from textual.color import Color
from textual.theme import Theme

_ATTRIBUTES = ("bold", "italic", "underline", "reverse", "strike")
_ROLES = (
    *("background", "surface", "panel", "ridge", "line", "muted", "text", "accent"),
    *("red", "orange", "yellow", "green", "cyan", "blue", "purple", "pink"),
)
_ALIASES = {"good": "green", "bad": "red", "warn": "orange"}


BLACK, WHITE = "#14101a", "#fffdf4"
"""For what is dark or light in every theme, such as the shade on a picture."""
BLANK = "blank"
"""The ink of a cell that shows only its paper. It sends the terminal half as much."""
_CUBE = (0, 95, 135, 175, 215, 255)


def mix(colour: str, other: str, share: float) -> str:
    """The name of a colour that lies that share of the way to another, which is no mix itself."""
    return f"{colour}~{other}~{round(100 * share)}"


class Palette:
    """A theme's colours by role, given as hex values in the order of `_ROLES`.

    A colour is named by its role, by a hex value, or by `mix`.
    """

    def __init__(self, name: str, dark: bool, neutrals: str, hues: str) -> None:
        self.name = name
        self.dark = dark
        values = [Color.parse(f"#{value}") for value in f"{neutrals} {hues}".split()]
        self._colours = dict(zip(_ROLES, values, strict=True))
        self._colours |= {alias: self._colours[role] for alias, role in _ALIASES.items()}
        self._styles: dict[tuple[str, str], Style] = {}

    def style(self, ink: str, paper: str) -> Style:
        """The Rich style for an ink on a background colour, the paper."""
        if (ink, paper) not in self._styles:
            words = ink.split()
            colour = next((word for word in reversed(words) if word not in _ATTRIBUTES), "text")
            self._styles[ink, paper] = Style(
                color=None if ink == BLANK else self.shown(colour).rich_color,
                bgcolor=self.shown(paper).rich_color,
            ) + Style.parse(" ".join(word for word in words if word in _ATTRIBUTES))
        return self._styles[ink, paper]

    def shown(self, name: str) -> Color:
        """The colour as it is sent to the terminal."""
        return self._exact(name)

    def _exact(self, name: str) -> Color:
        if name not in self._colours:
            if "~" in name:
                colour, other, percent = name.rsplit("~", 2)
                found = self._exact(colour).blend(self._exact(other), int(percent) / 100)
            else:
                found = Color.parse(name)
            self._colours[name] = found
        return self._colours[name]

    def theme(self) -> Theme:
        """The same colours for Textual's own widgets and the style sheets."""
        colours = {role: self.shown(role).hex for role in _ROLES}
        return Theme(
            name=self.name,
            dark=self.dark,
            primary=colours["accent"],
            secondary=colours["cyan"],
            accent=colours["accent"],
            foreground=colours["text"],
            background=colours["background"],
            surface=colours["surface"],
            panel=colours["panel"],
            success=colours["green"],
            warning=colours["orange"],
            error=colours["red"],
            variables={
                "border-blurred": colours["line"],
                "scrollbar": colours["line"],
                "scrollbar-background": colours["surface"],
                "input-cursor-text-style": "reverse",
                "input-cursor-background": colours["background"],
                "input-cursor-foreground": colours["text"],
            },
        )


class Palette256(Palette):
    """Chooses among the 256 itself: Rich would round every dark shade to black or to one green."""

    def __init__(self, full: Palette) -> None:
        self.name, self.dark = f"{full.name}-256", full.dark
        self._colours, self._styles = full._colours, {}

    def shown(self, name: str) -> Color:
        return _nearest_of_256(self._exact(name))


@cache
def _nearest_of_256(colour: Color) -> Color:
    """There are few dark hues, so one is made stronger first: else the whole jungle turns grey."""
    chroma, light = max(colour.rgb) - min(colour.rgb), 255 * colour.brightness
    boost = max(1.0, 85 / chroma) if chroma >= 35 and light < 110 else 1.0
    wanted = [light + (own - light) * boost for own in colour.rgb]

    def error(other: tuple[int, ...]) -> float:
        red, green, blue = (theirs - own for theirs, own in zip(other, wanted, strict=True))
        return 3 * red**2 + 6 * green**2 + 2 * blue**2

    near = [sorted(_CUBE, key=lambda level: abs(level - own))[:2] for own in wanted]
    red, green, blue = min([*product(*near), *((n, n, n) for n in range(8, 248, 10))], key=error)
    return Color(red, green, blue)


class Themed(Protocol):
    """What a widget needs of the app in order to draw."""

    palette: Palette

    @property
    def shows_pictures(self) -> bool: ...


THEMES = {
    palette.name: palette
    for palette in (
        Palette(
            "jungle",
            True,
            "0d1712 16251d 24392c 314b3a 4c6b57 93ab9a e4eedf f2c94c",
            "ff6b5e f7a046 f4e06d 7fd962 5fd7d0 6cb2ff b99aff ff8fc7",
        ),
        Palette(
            "midnight",
            True,
            "11131f 1a1e30 2a3050 384069 535c87 9aa3c7 e3e7fa 8fb8ff",
            "ff6e7f ffa866 f0dc82 8fdc8a 6fdde6 7aa2ff c49bff ff9ad5",
        ),
        Palette(
            "daylight",
            False,
            "faf6ea efe9d6 ddd5b9 cdc4a3 a39c82 635f4e 22281f 1f6b3a",
            "c0281e 984400 7d6500 1f6a19 00707a 1d57c2 7040c0 b52a78",
        ),
    )
}
# With 16 colours the nearest match would turn the greys black, so these are exactly those 16.
_BASIC_DARK = Palette(
    "basic-dark",
    True,
    "000000 000000 0000aa 0000aa 555555 aaaaaa ffffff ffff55",
    "ff5555 ffff55 ffff55 55ff55 55ffff 5555ff ff55ff ff55ff",
)
_BASIC_LIGHT = Palette(
    "basic-light",
    False,
    "ffffff ffffff aaaaaa aaaaaa 555555 555555 000000 0000aa",
    "aa0000 aa5500 aa5500 00aa00 00aaaa 0000aa aa00aa aa00aa",
)


@cache
def palette_for(theme: str, few_colours: bool, only_256: bool = False) -> Palette:
    palette = THEMES.get(theme, THEMES["jungle"])
    if few_colours:
        return _BASIC_DARK if palette.dark else _BASIC_LIGHT
    return Palette256(palette) if only_256 else palette

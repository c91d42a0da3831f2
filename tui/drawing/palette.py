"""The colour themes. Screens name colours by role, such as "accent", so any theme suits them."""

from functools import cache, lru_cache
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
"""A near black and a near white that are the same in every theme, for shadows and highlights."""
BLANK = "blank"
"""The text style of a cell that has no text, for which no foreground colour is sent."""
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
"""The values that red, green and blue can each take in a 256-colour terminal's colour cube."""


@lru_cache(8192)
def mix(colour: str, other: str, amount: float) -> str:
    """Return the name of a blend of two colours, from `colour` at an amount of 0 to `other` at 1.

    The first colour may itself be a blend, but `other` may not.
    """
    return f"{colour}~{other}~{round(100 * amount)}"


class Palette:
    """One theme's colours. It turns the name of a colour into the colour itself.

    A name is a role such as "accent", a hex value, or a blend from `mix`. `neutrals` and `hues`
    together list one hex value for each role, in the order of `_ROLES`.
    """

    def __init__(self, name: str, dark: bool, neutrals: str, hues: str) -> None:
        self.name = name
        self.dark = dark
        values = [Color.parse(f"#{value}") for value in f"{neutrals} {hues}".split()]
        self._colours = dict(zip(_ROLES, values, strict=True))
        self._colours |= {alias: self._colours[role] for alias, role in _ALIASES.items()}
        self._styles: dict[tuple[str, str], Style] = {}

    def style(self, ink: str, paper: str) -> Style:
        """Return the Rich style for an ink, such as "red bold", on the background `paper`."""
        if (ink, paper) not in self._styles:
            words = ink.split()
            colour = next((word for word in reversed(words) if word not in _ATTRIBUTES), "text")
            self._styles[ink, paper] = Style(
                color=None if ink == BLANK else self.terminal_colour(colour).rich_color,
                bgcolor=self.terminal_colour(paper).rich_color,
            ) + Style.parse(" ".join(word for word in words if word in _ATTRIBUTES))
        return self._styles[ink, paper]

    def terminal_colour(self, name: str) -> Color:
        """Return the colour that is sent to the terminal for a colour's name."""
        return self._true_colour(name)

    def _true_colour(self, name: str) -> Color:
        """Return the 24-bit colour for a colour's name, whatever the terminal can show."""
        if name not in self._colours:
            if "~" in name:
                colour, other, percent = name.rsplit("~", 2)
                found = self._true_colour(colour).blend(
                    self._true_colour(other), int(percent) / 100
                )
            else:
                found = Color.parse(name)
            self._colours[name] = found
        return self._colours[name]

    def theme(self) -> Theme:
        """Return the palette as a Textual theme, for Textual's own widgets and the style sheets."""
        colours = {role: self.terminal_colour(role).hex for role in _ROLES}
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
    """A palette that rounds each colour to one that a 256-colour terminal has.

    Rich's own rounding would turn every dark shade into black or into the same green.
    """

    def __init__(self, full: Palette) -> None:
        self.name, self.dark = f"{full.name}-256", full.dark
        self._colours, self._styles = full._colours, {}

    def terminal_colour(self, name: str) -> Color:
        return _nearest_of_256(self._true_colour(name))


@cache
def _nearest_of_256(colour: Color) -> Color:
    """Return the closest match for the colour on a 256-colour terminal.

    Such a terminal has few dark hues, so a dark colour is first made more saturated. Otherwise the
    whole jungle would turn grey.
    """
    chroma, light = max(colour.rgb) - min(colour.rgb), 255 * colour.brightness
    boost = max(1.0, 85 / chroma) if chroma >= 35 and light < 110 else 1.0
    wanted = [light + (own - light) * boost for own in colour.rgb]

    def error(other: tuple[int, ...]) -> float:
        red, green, blue = (theirs - own for theirs, own in zip(other, wanted, strict=True))
        return 3 * red**2 + 6 * green**2 + 2 * blue**2

    near = [sorted(_CUBE_LEVELS, key=lambda level: abs(level - own))[:2] for own in wanted]
    red, green, blue = min([*product(*near), *((n, n, n) for n in range(8, 248, 10))], key=error)
    return Color(red, green, blue)


class Themed(Protocol):
    """The app as a drawing widget sees it: its colour palette, and whether to draw pixel art."""

    palette: Palette

    @property
    def shows_pictures(self) -> bool:
        """Whether pixel art is drawn. It is not in ASCII, or with few colours or none."""
        ...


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
# Rounding a theme to 16 colours would turn its greys black, so these use only the 16 standard ones.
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
    """Return the palette for a theme, adapted to the colours that the terminal has.

    `few_colours` means that it has only the 16 standard colours.
    """
    palette = THEMES.get(theme, THEMES["jungle"])
    if few_colours:
        return _BASIC_DARK if palette.dark else _BASIC_LIGHT
    return Palette256(palette) if only_256 else palette

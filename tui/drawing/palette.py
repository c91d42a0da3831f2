"""The themes. Screens name colours by their role, so that every theme suits every screen."""

from typing import Protocol

from rich.style import Style
from textual.theme import Theme

_ATTRIBUTES = ("bold", "italic", "underline", "reverse", "strike")
_ROLES = (
    *("background", "surface", "panel", "ridge", "line", "muted", "text", "accent"),
    *("red", "orange", "yellow", "green", "cyan", "blue", "purple", "pink"),
)
_ALIASES = {"good": "green", "bad": "red", "warn": "orange"}
SEAT_INKS = ("cyan", "orange", "pink", "yellow", "purple", "green")


class Palette:
    """A theme's colours by role, given as hex values in the order of `_ROLES`."""

    def __init__(self, name: str, dark: bool, neutrals: str, hues: str) -> None:
        self.name = name
        self.dark = dark
        values = [f"#{value}" for value in f"{neutrals} {hues}".split()]
        self._colours = dict(zip(_ROLES, values, strict=True))
        self._colours |= {alias: self._colours[role] for alias, role in _ALIASES.items()}
        self._styles: dict[tuple[str, str], Style] = {}

    def style(self, ink: str, paper: str) -> Style:
        """The Rich style for an ink on a background colour, the paper."""
        if (ink, paper) not in self._styles:
            words = ink.split()
            colours = [self._colours[word] for word in words if word not in _ATTRIBUTES]
            attributes = " ".join(word for word in words if word in _ATTRIBUTES)
            colour = colours[-1] if colours else self._colours["text"]
            self._styles[ink, paper] = Style.parse(
                f"{attributes} {colour} on {self._colours[paper]}"
            )
        return self._styles[ink, paper]

    def theme(self) -> Theme:
        """The same colours for Textual's own widgets and the style sheets."""
        colours = self._colours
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


class Themed(Protocol):
    """What a widget needs of the app in order to draw."""

    palette: Palette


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
            "c0281e a85400 7d6500 23761c 00707a 1d57c2 7040c0 b52a78",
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


def palette_for(theme: str, few_colours: bool) -> Palette:
    palette = THEMES.get(theme, THEMES["jungle"])
    if few_colours:
        return _BASIC_DARK if palette.dark else _BASIC_LIGHT
    return palette

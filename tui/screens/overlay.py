"""The base of the pages that lie over another, which shows beneath them."""

from functools import lru_cache
from typing import cast

from rich.color import Color
from rich.segment import Segment
from rich.style import Style
from textual.color import Color as TextualColor
from textual.geometry import Region
from textual.strip import Strip

from tui.drawing.palette import Themed
from tui.screens.page import Page
from tui.terminal.display import rendered_lines


class Overlay(Page):
    """Its style sheet's background says how much the page beneath is dimmed."""

    def render_lines(self, crop: Region) -> list[Strip]:
        """Textual's own way blends every colour afresh, which takes long over a picture."""
        stack = self.app.screen_stack
        if not (cast(Themed, self.app).shows_pictures and self in stack[1:]):
            return super().render_lines(crop)
        veil = self.styles.background
        beneath = rendered_lines(stack[stack.index(self) - 1])
        beneath += [Strip([])] * crop.bottom  # It may be new, or have yet to follow a resize.
        lines = [beneath[y].crop_extend(crop.x, crop.right, None) for y in crop.line_range]
        if veil.a:
            lines = [
                Strip([Segment(text, _dimmed(style, veil)) for text, style, _ in line], crop.width)
                for line in lines
            ]
        return lines


@lru_cache(maxsize=4096)
def _dimmed(style: Style | None, veil: TextualColor) -> Style | None:
    def under(colour: Color | None) -> Color | None:
        return colour and (TextualColor.from_rich_color(colour) + veil).rich_color

    return style and style + Style.from_color(under(style.color), under(style.bgcolor))

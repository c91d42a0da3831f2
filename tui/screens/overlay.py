"""The base of the pages that lie on top of another page, which stays visible beneath them."""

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


class OverlayPage(Page):
    """A page through which the page beneath shows, dimmed by this page's CSS background."""

    def render_lines(self, crop: Region) -> list[Strip]:
        """Return the lines of the page beneath, dimmed.

        This caches the blended colours. Textual blends each one afresh, which is slow on a picture.
        """
        stack = self.app.screen_stack
        if not (cast(Themed, self.app).shows_pictures and self in stack[1:]):
            return super().render_lines(crop)
        tint = self.styles.background
        beneath = rendered_lines(stack[stack.index(self) - 1])
        beneath += [Strip([])] * crop.bottom  # A new or resized page may have too few lines.
        lines = [beneath[y].crop_extend(crop.x, crop.right, None) for y in crop.line_range]
        if tint.a:
            lines = [
                Strip([Segment(text, _dimmed(style, tint)) for text, style, _ in line], crop.width)
                for line in lines
            ]
        return lines


@lru_cache(maxsize=4096)
def _dimmed(style: Style | None, tint: TextualColor) -> Style | None:
    """Return the style with a translucent `tint` laid over both of its colours."""

    def tinted(colour: Color | None) -> Color | None:
        return colour and (TextualColor.from_rich_color(colour) + tint).rich_color

    return style and style + Style.from_color(tinted(style.color), tinted(style.bgcolor))

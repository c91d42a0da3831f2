"""Shows Markdown text in the theme's colours."""

from typing import cast

from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import Markdown
from rich.theme import Theme
from textual.widget import Widget

from tui.drawing.palette import Themed

_INKS = {
    "h1": "bold accent",
    "h2": "bold accent",
    "item.bullet": "accent",
    "item.number": "accent",
    "table.header": "bold muted",
    "table.border": "line",
}


class Prose(Widget):
    """A single widget that shows a whole page of Markdown.

    Textual's `Markdown` makes a widget for each cell of a table, so a page takes a second to open.
    """

    ALLOW_SELECT = False

    def __init__(self, markdown: str) -> None:
        super().__init__()
        self._markdown = Markdown(markdown, hyperlinks=False)

    def render(self) -> "_WithTheme":
        palette = cast(Themed, self.app).palette
        styles = {
            f"markdown.{part}": palette.style(ink, "background") for part, ink in _INKS.items()
        }
        return _WithTheme(self._markdown, Theme(styles))


class _WithTheme:
    """A Rich renderable that draws Markdown with the styles of a given theme."""

    def __init__(self, markdown: Markdown, theme: Theme) -> None:
        self._markdown, self._theme = markdown, theme

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        with console.use_theme(self._theme):
            return list(console.render(self._markdown, options))

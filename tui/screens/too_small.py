"""The page that covers everything while the terminal is too small, which also pauses a game."""

from textual.app import ComposeResult
from textual.geometry import Size

from tui.drawing.canvas import Canvas
from tui.screens.page import Page
from tui.widgets.labels import Picture

SMALLEST = Size(80, 24)


def fits(size: Size) -> bool:
    return size.width >= SMALLEST.width and size.height >= SMALLEST.height


class TooSmallPage(Page, inherit_bindings=False):
    def compose(self) -> ComposeResult:
        yield Picture(_draw)


def _draw(canvas: Canvas) -> None:
    text = (
        f"Paused. Card Jungle needs {SMALLEST.width}x{SMALLEST.height}, and this window is "
        f"{canvas.width}x{canvas.height}. Enlarge it to go on, or press Ctrl+C to save and quit."
    )
    canvas.paragraph(canvas.area.shrink((canvas.height // 4, 1, 0, 1)), text, "bold", centred=True)

"""The page that covers everything while the terminal is too small, which also pauses a game."""

from textual.app import ComposeResult
from textual.geometry import Size

from tui.drawing.canvas import Canvas
from tui.screens.page import Page
from tui.widgets.labels import Picture

MINIMUM_SIZE = Size(80, 24)


def is_big_enough(size: Size) -> bool:
    return size.width >= MINIMUM_SIZE.width and size.height >= MINIMUM_SIZE.height


class TooSmallPage(Page, inherit_bindings=False):
    """Asks the player to enlarge the terminal. Escape does not close it."""

    def compose(self) -> ComposeResult:
        yield Picture(_draw)


def _draw(canvas: Canvas) -> None:
    """Draw the message that the game is paused until the window is made larger."""
    text = (
        f"Paused. Card Jungle needs {MINIMUM_SIZE.width}x{MINIMUM_SIZE.height}, and this window is "
        f"{canvas.width}x{canvas.height}. Enlarge it to go on, or press Ctrl+C to save and quit."
    )
    canvas.paragraph(canvas.area.shrink((canvas.height // 4, 1, 0, 1)), text, "bold", centred=True)

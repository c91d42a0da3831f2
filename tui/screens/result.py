"""The end of a game."""

from collections.abc import Sequence

from textual.app import ComposeResult

from tui.drawing.canvas import Canvas
from tui.drawing.lettering import big
from tui.screens.dialogs import Dialog
from tui.sight import AnySight
from tui.widgets.key_bar import key
from tui.widgets.labels import Picture
from tui.widgets.menu import Item


class Result(Dialog):
    BINDINGS = [key("escape", "back", "see the table")]

    def __init__(self, sight: AnySight, text: str, options: Sequence[Item]) -> None:
        super().__init__("", text, options)
        self._sight = sight

    def compose_head(self) -> ComposeResult:
        yield Picture(self._draw, id="verdict")

    def _draw(self, canvas: Canvas) -> None:
        sight, outcome = self._sight, self._sight.outcome
        assert outcome is not None
        winners = "The others" if outcome.is_draw else sight.name(outcome.winners[0])
        if sight.seat not in outcome.winners:
            word, ink, line = "DEFEAT", "bad", f"{winners} won."
        elif outcome.is_draw:
            word, ink, line = "DRAW", "accent", "The game is drawn."
        else:
            word, ink, line = "VICTORY", "good", f"{winners} won!"
        canvas.picture(canvas.area, 0, big(word, 1), ink)
        canvas.centre(canvas.area, 6, line, "bold")

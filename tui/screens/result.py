"""The dialog at the end of a game, which says who won and offers what to do next."""

from functools import partial

from textual.app import ComposeResult

from tui.drawing.canvas import Canvas
from tui.drawing.lettering import draw_big_text
from tui.drawing.scenery import jungle
from tui.game_ui import GameUI
from tui.play.result_report import ResultReport
from tui.play.seat_view import AnySeatView
from tui.screens.dialogs import Dialog, sized_paragraph
from tui.widgets.bindings import key
from tui.widgets.labels import Picture
from tui.widgets.menu import MenuItem


class ResultDialog(Dialog):
    """The dialog at the end of a game, which says who won and offers what to do next."""

    BINDINGS = [key("c", "copy_code", "copy code"), key("escape", "back", "see the table")]

    def __init__(self, ui: GameUI, seat_view: AnySeatView, report: ResultReport) -> None:
        self._ui, self._seat_view, self._code = ui, seat_view, report.deal_code
        self._is_unsaved = report.is_unsaved
        self._with_progress = report.with_progress
        super().__init__("", "", ())
        self._show_report(report)

    def _show_report(self, report: ResultReport) -> None:
        options = [
            MenuItem(step.label, choose=partial(self.host.go, step.destination))
            for step in report.next_steps
        ]
        self.set_contents(report.text, options, spare_lines=bool(report.with_progress))

    def on_mount(self) -> None:
        """Work out the player's progress once the result itself is on screen."""
        self.after_paint(self._add_progress)

    def _add_progress(self) -> None:
        if self._with_progress:
            self._show_report(self._with_progress())
            self.update()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Turn off the key that copies the deal code if the game has no such code."""
        return (
            bool(self._code) if action == "copy_code" else super().check_action(action, parameters)
        )

    def action_copy_code(self) -> None:
        """Copy the deal code, with which anyone can play this same deal, to the clipboard."""
        self.host.copy(self._code or "")

    def compose_foot(self) -> ComposeResult:
        if self._is_unsaved:
            warning = "Not saved yet. Saving is tried again until you quit."
            yield sized_paragraph(warning, "warn bold", "code")
        elif self._code:
            yield sized_paragraph(f"Deal code {self._code}", "muted", "code")

    def compose_heading(self) -> ComposeResult:
        yield Picture(self._draw, id="verdict")

    def _draw(self, canvas: Canvas) -> None:
        """Draw a banner of victory, defeat or a draw over a picture of the final position."""
        seat_view, outcome = self._seat_view, self._seat_view.outcome
        assert outcome is not None
        winner, viewer = seat_view.name(outcome.winners[0]), seat_view.name(seat_view.seat)
        if not set(seat_view.people) & set(outcome.winners):
            losers = "The bots won." if seat_view.is_among_friends else f"{viewer} lost."
            word, ink, line = "DEFEAT", "bad", losers if outcome.is_draw else f"{winner} won."
        elif outcome.is_draw:
            word, ink, line = "DRAW", "accent", "The game is drawn."
        else:
            word, ink, line = "VICTORY", "good", f"{winner} won!"
        scene, caption = canvas.area.split_horizontal(-1)
        canvas.sprite(0, 0, jungle(scene.width, scene.height, ground=2 * (scene.height > 9)))
        title, stage = scene.split_horizontal(5)
        draw_big_text(canvas, title, word, ink, max_scale=1)
        if stage.height:
            self._ui.draw_miniature(canvas, stage, seat_view)
        canvas.centre(caption, 0, line, "bold")

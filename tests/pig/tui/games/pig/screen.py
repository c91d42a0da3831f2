"""Pig's table and keys."""

from engine.games.pig.game import BANK, ROLL, View
from textual.app import ComposeResult

from tui.drawing.canvas import Canvas
from tui.play.seat_view import SeatView
from tui.screens.game import GameScreen
from tui.widgets.bindings import key
from tui.widgets.game_table import GameTable
from tui.widgets.log import Log
from tui.widgets.zone import Zone


class Scores(Zone[SeatView[str, View]]):
    """Draws each player's progress towards the goal."""

    def draw(self, canvas: Canvas, seat_view: SeatView[str, View]) -> None:
        view = seat_view.view
        for seat, score in enumerate(view.scores):
            y, ink = 1 + 2 * seat, seat_view.ink(seat)
            canvas.text(2, y, seat_view.name(seat), ink)
            end = canvas.bar(18, y, canvas.width - 32, min(1, score / view.goal), ink)
            canvas.text(end + 2, y, f"{score} of {view.goal}")


class PigTable(GameTable[str, View]):
    DEFAULT_CSS = "PigTable Scores { height: 5; } PigTable Log { height: 1fr; }"

    def compose(self) -> ComposeResult:
        yield Scores()
        yield Log()

    def show(self, seat_view: SeatView[str, View]) -> None:
        for zone in self.query(Zone):
            zone.show(seat_view)


class PigScreen(GameScreen[str, View]):
    BINDINGS = [
        key("space", "roll", "roll"),
        key("b", "bank", "bank"),
        key("enter", "result", "result"),
    ]

    def prompt(self) -> str:
        if not self.seat_view.moves:
            return f"{self.seat_view.name(self.seat_view.view.to_move)} is rolling."
        if not self.seat_view.view.at_stake:
            return "It is your turn. Space rolls."
        return f"You have {self.seat_view.view.at_stake} at stake. Space rolls, and b banks."

    def in_key_bar(self, action: str) -> bool:
        return action not in (ROLL, BANK) or action in self.seat_view.moves

    def action_roll(self) -> None:
        self.play(ROLL)

    def action_bank(self) -> None:
        self.play(BANK)

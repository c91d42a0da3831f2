"""Keeps a match on screen and moving: the table, the message line and the opponents."""

from collections.abc import Sequence
from functools import cached_property, partial
from typing import Generic

from textual.app import ComposeResult
from textual.message import Message
from textual.timer import Timer

from engine.game import Move, View
from engine.setup import Seat
from engine.text import printable
from tui.drawing.cells import elide
from tui.game_ui import GameUI
from tui.host import MoveChecker
from tui.play.seat_view import SeatView, seat_view_of
from tui.play.session import Session
from tui.play.turn_loop import TurnLoop
from tui.screens.dialogs import confirm
from tui.screens.page import Page
from tui.screens.result import ResultDialog
from tui.widgets.game_table import GameTable
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import InkedText, Paragraph

_MOVE_PAUSES = {"slow": 1.8, "normal": 1.0, "fast": 0.45, "instant": 0.0}
_LINE_WIDTH = 78  # Of the message, in the smallest window.


class MatchScreen(Page, Generic[Move, View]):
    """Shows every change to the match, makes the player's moves, and runs the opponents."""

    class SaveErrorChanged(Message):
        """Saving began to fail, or works again."""

    def __init__(self, ui: GameUI, session: Session[Move, View]) -> None:
        super().__init__()
        self.session = session
        self.match = session.match
        self.ui = ui
        rule_set = self.match.setup.options.get("rules", "")
        self.tutorial = ui.tutorial_for(rule_set) if session.record.kind == "tutorial" else None
        self.seat_view: SeatView[Move, View] = seat_view_of(
            self.match, session.seat, players=session.players
        )
        self.table: GameTable[Move, View] = ui.table()
        self.turn_loop = TurnLoop(session, self.host.worker, self, self.tutorial)
        self._message = Paragraph(id="message")
        self._key_bar = KeyBar(self.in_key_bar)
        self._notice: InkedText | None = None
        self._result_due = False
        self._result_timer: Timer | None = None

    # What a game overrides

    def prompt(self) -> str:
        """What is going on, and what the player can do about it."""
        raise NotImplementedError

    async def run_opponents(self) -> None:
        """Runs the opponents for as long as the screen lives."""
        await self.turn_loop.run()

    def automatic_move(self) -> Move | None:
        """A move that needs no decision, such as a pass. Call `turn_loop.wake()` if it changes."""
        return None

    def plan_begun_by(self, move: Move) -> Sequence[Move]:
        """For a warning: the move, and any that the same key will make after it."""
        return (move,)

    def delay(self, seat: Seat, move: Move) -> float:
        """The least seconds that a bot's or an automatic move takes, thinking included."""
        return 0.0 if seat == self.session.seat else self.move_pause

    def time_to_think(self, seat: Seat) -> float:
        """The seconds after which that seat's search is cut short."""
        return 3.0

    def in_key_bar(self, action: str) -> bool:
        """False for a key that is bound only so that the screen can say why it does nothing."""
        return True

    @property
    def allows_help(self) -> bool:
        """Whether the player may have hints, warnings and undo."""
        return not (self.tutorial or self.session.record.is_for_keeps)

    # What a game calls

    @property
    def move_pause(self) -> float:
        """The seconds that let the player follow a move, at the pace in the settings."""
        return _MOVE_PAUSES[self.host.settings.pace]

    def play(self, move: Move, checked: bool = False) -> None:
        """Makes the player's move, or says why not. A `checked` move skips the blunder check."""
        if reason := self.match.refusal(self.session.seat, move):
            self.say(reason, "bad bold")
        elif (step := self.tutorial and self.tutorial.step(self.match)) and not (
            step.instruction and move == self.match.parse(step.move)
        ):
            self.say(f"Not yet. {step.instruction}", "warn")
        elif self._warning_wanted and not checked:
            self.spawn(partial(self._check_then_play, move, self.match.revision))
        else:
            self.session.submit(self.session.seat, move)

    def play_plan(self, plan: Sequence[Move]) -> None:
        """Makes the moves of a hint. One undo takes them all back."""
        first, *rest = plan
        self.play(first, checked=True)
        for move in rest:
            if move in self.match.moves(self.session.seat):
                self.session.submit(self.session.seat, move, automatic=True)

    def say(self, text: str, ink: str = "") -> None:
        """Shows a message in place of the prompt, until the next move."""
        self._notice = InkedText(text, ink) if text else None
        self.update_message()

    def update(self, moved: bool = False) -> None:
        """Shows the match as it now stands."""
        session = self.session
        self.seat_view = seat_view_of(
            self.match, session.seat, players=session.players, moved=moved
        )
        self.table.show(self.seat_view)
        self.update_message()
        if self._warning_wanted and self.seat_view.moves and self.automatic_move() is None:
            self.spawn(self._checker.prepare)

    def update_message(self) -> None:
        step, drill = self.tutorial and self.tutorial.step(self.match), self.session.drill
        if self._notice:
            message = self._notice
        elif drill and not drill.made:
            message = InkedText(f"{drill.caption} {self.prompt()}", "accent")
        elif self.match.outcome:
            ending = self.seat_view.ending(self.match.game)
            message = InkedText(f"{ending} Press Enter for the result.", "bold")
        elif step and step.instruction:
            message = InkedText(step.instruction, "accent")
        else:
            message = InkedText(self.prompt())
        if self.session.save_error:
            trouble = printable(f"NOT SAVING: {self.session.save_error}.")
            message = InkedText(f"{elide(trouble, _LINE_WIDTH, 1)} {message.text}", "warn")
        self._message.show(message)
        if self.is_active and self._key_bar.is_attached:
            self._key_bar.update()

    def show_result(self, asked: bool = False) -> None:
        """Opens the result, or leaves it due until this screen is on top again."""
        if self._result_timer:
            self._result_timer.stop()
        self._result_due = self.match.outcome is not None and not self.is_active
        if self.match.outcome and self.is_active:
            show = self.app.push_screen if asked else self.host.interrupt
            show(ResultDialog(self.ui, self.session, self.seat_view, self.tutorial))

    # The screen's life

    def compose(self) -> ComposeResult:
        yield self.table
        yield self._message
        yield self._key_bar

    def on_mount(self) -> None:
        self._moves_shown = len(self.match.log)
        self._result_due = self.match.outcome is not None
        self._unsubscribe = self.match.subscribe(self._changed)
        self.session.on_save_error = lambda: self.post_message(self.SaveErrorChanged())
        self.update()
        self.spawn(self.run_opponents)
        if any(player.bot and player.bot.kind == "search" for player in self.session.players):
            warm_up = partial(self.host.worker.warm_up, self.match.game.name)
            self.call_after_refresh(self.spawn, warm_up)

    def on_resize(self) -> None:
        self.call_after_refresh(self.update_message)  # A wider key bar shows more keys.

    def on_unmount(self) -> None:
        self._unsubscribe()

    def on_screen_resume(self) -> None:
        self.resumed()
        self.update()
        self.turn_loop.wake()
        if self._result_due:
            self.show_result()

    def on_screen_suspend(self) -> None:
        self.session.clock.stop()

    def resumed(self) -> None:
        """The screen is on top again. A real-time game counts down before it starts the clock."""
        if self.is_active and not self.match.outcome:
            self.session.clock.start()

    def on_match_screen_save_error_changed(self) -> None:
        self.update_message()

    def _changed(self) -> None:
        moved = len(self.match.log) > self._moves_shown
        self._moves_shown = len(self.match.log)
        self._notice = None
        self.update(moved)
        self.turn_loop.wake()
        if self.match.outcome and not self.session.drill:
            self.session.clock.stop()
            self._result_timer = self.after(1.2 * self.move_pause, self.show_result)

    # Warning of blunders

    @property
    def _warning_wanted(self) -> bool:
        return self.host.settings.warnings and self.allows_help and not self.session.drill

    @cached_property
    def _checker(self) -> MoveChecker:
        return self.host.move_checker(self.session)

    async def _check_then_play(self, move: Move, revision: int) -> None:
        waiting = self.after(0.3, partial(self.say, "The coach is looking that over…", "muted"))
        warning = await self._checker.warning_for(*self.plan_begun_by(move))
        waiting.stop()
        self.say("")
        if self.match.revision != revision or not self.is_active:
            return
        play = partial(self.play, move, checked=True)
        if warning is None:
            play()
            return
        self.session.record.hints += 1
        self.session.save()
        self.host.interrupt(confirm("Are you sure?", warning, "Do it", play, "Think again"))

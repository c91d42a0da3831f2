"""Keeps a game on screen and moving: the table, the message line and the opponents."""

from collections.abc import Sequence
from functools import partial
from typing import Generic

from textual.app import ComposeResult
from textual.timer import Timer

from engine.game import Move, View
from engine.setup import Seat, level_name
from engine.text import listed, printable
from tui.drawing.cells import elide
from tui.game_ui import GameUI
from tui.play.people import Sharing
from tui.play.player_seat import PlayerSeat
from tui.play.seat_view import SeatView
from tui.screens.page import Page
from tui.screens.result import ResultDialog
from tui.screens.second_phase import SecondPhase, SecondPhaseDialog
from tui.screens.table_frame import TableFrame
from tui.widgets.game_table import GameTable
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import InkedText, Paragraph

_MOVE_PAUSES = {"slow": 1.8, "normal": 1.0, "fast": 0.45, "instant": 0.0}
_MESSAGE_WIDTH = 78  # This is the width in the smallest window.


class MatchScreen(Page, Generic[Move, View]):
    """Shows every change to the game, submits the player's moves, and paces the opponents."""

    RESULT = ResultDialog
    """The class of the dialog that shows the result."""
    MESSAGE = Paragraph
    """The class of the widget that shows the message under the table."""
    SHARING = Sharing.CURTAIN
    """How several people share this screen."""

    def __init__(self, ui: GameUI, seat: PlayerSeat[Move, View]) -> None:
        super().__init__()
        self.ui, self.mode, self.people = ui, seat.mode, seat.people
        self.seat = seat
        """The seat from which the table is shown. Among friends it changes as `SHARING` says."""
        self.seat_view: SeatView[Move, View] = seat.view()
        self.frame = TableFrame(ui, seat.setup, self.seat_view)
        self.table: GameTable[Move, View] = self.frame.table
        for person in self.people.values():
            person.make_automatic_moves_with(self.automatic_move)
        self._message = self.MESSAGE(id="message")
        self._stand_ins = Paragraph()
        self._stand_ins.styles.height, self._stand_ins.display = 1, False
        self._key_bar = KeyBar(self.in_key_bar, "Rated" * seat.is_rated)
        self._notice: InkedText | None = None
        self._result_due = self._has_shown_result = False
        self._result_timer: Timer | None = None
        self._looking: Seat | None = None
        """The person who has lifted the curtain, until someone else is to move."""

    # What a game overrides

    def prompt(self) -> str:
        """Return a message that says what is going on, and what the player can do about it."""
        raise NotImplementedError

    async def run_loop(self) -> None:
        """Keep making the opponents' moves and the player's automatic ones, until cancelled."""
        await self.seat.turn_loop.run(self)

    def automatic_move(self) -> Move | None:
        """Return the player's move if it needs no decision, such as a forced pass."""
        return None

    def plan_begun_by(self, move: Move) -> Sequence[Move]:
        """Return `move` and any moves that the same key press will make after it.

        The check for blunders judges them together.
        """
        return (move,)

    def delay(self, seat: Seat, move: Move) -> float:
        """Return the least number of seconds before a bot's move or an automatic move is made."""
        return 0.0 if seat in self.people else self.move_pause

    def time_to_think(self, seat: Seat) -> float:
        """Return the number of seconds after which that seat's search is cut short."""
        return 3.0

    def has_secrets(self, seat_view: SeatView[Move, View]) -> bool:
        """Return whether the seat's view needs the curtain. Only public facts may decide this."""
        return True

    def is_for_all_to_watch(self, seat_view: SeatView[Move, View]) -> bool:
        """Return whether the move just made drops the curtain, even if its maker moves again."""
        return False

    @property
    def may_move_unseen(self) -> bool:
        """Whether a key makes a move now although the curtain is down."""
        return False

    def curtain_prompt(self) -> str:
        """Return the message for a person who is to move, while the curtain hides their hand."""
        name = self.seat_view.name(self.seat.number)
        return f"{name} is to move. Press v when nobody else is looking."

    def in_key_bar(self, action: str) -> bool:
        """Return whether the bar of keys at the foot of the screen should list the action.

        A game hides a key that is bound only so that the screen can say why it does nothing.
        """
        return True

    def announce(self, phase: SecondPhase) -> None:
        """Tell the player that the boss's second phase has begun."""
        self.host.interrupt(SecondPhaseDialog(phase))

    @property
    def result_delay(self) -> float:
        """The seconds for which the final table is shown before the result opens by itself."""
        return 1.2 * self.move_pause

    @property
    def allows_help(self) -> bool:
        """Whether the player may have hints, warnings and undo."""
        return self.mode.allows_help

    # What a game calls

    @property
    def move_pause(self) -> float:
        """The seconds that let the player follow a move, at the pace in the settings."""
        return _MOVE_PAUSES[self.host.settings.pace]

    @property
    def is_waiting_for_person(self) -> bool:
        """Whether the seat that is shown has a move that will not be made for it."""
        return self.seat_view.is_due and self.automatic_move() is None

    def play(self, move: Move, checked: bool = False) -> None:
        """Make the player's move, or say why not. A `checked` move skips the blunder check."""
        seat = self.seat
        if self.seat_view.is_concealed:  # Even a refusal could tell what the hand holds.
            return
        if reason := seat.refusal(move):
            self.say(reason, "bad bold")
        elif self.mode.script and not (seat.instruction and move == seat.scripted_move):
            self.say(f"Not yet. {seat.instruction}", "warn")
        elif self._warning_wanted and not checked:
            self.spawn(partial(self._check_then_play, move, seat.revision))
        else:
            seat.submit(move)

    def play_plan(self, plan: Sequence[Move]) -> None:
        """Make the series of moves that a hint suggested. One undo takes them all back."""
        seat, (first, *rest) = self.seat, plan
        self.play(first, checked=True)
        for move in rest:
            if not seat.refusal(move):
                seat.submit(move, automatic=True)

    def say(self, text: str, ink: str = "") -> None:
        """Show a message in the colour `ink`, in place of the prompt, until the next move."""
        self._notice = InkedText(text, ink) if text else None
        self.update_message()

    def update(self, moved: bool = False) -> None:
        """Show the game as it now stands. `moved` says that a move has just been made."""
        self.seat_view = self._view_to_show(moved)
        self.show_table(moved)
        if (phase := self.frame.show_charms(self.seat_view)) and not self.seat_view.outcome:
            self.announce(phase)
        self.update_message()
        if self._warning_wanted and self.seat_view.moves and self.automatic_move() is None:
            self.spawn(partial(self.seat.blunder_checker.prepare, self.seat.position()))

    def show_table(self, moved: bool) -> None:
        """Redraw the table from `seat_view`. `moved` says that a move has just been made.

        A game may override this to add its own highlights.
        """
        self.table.show(self.seat_view)

    def update_message(self) -> None:
        """Refresh the line of text under the table, and the bar of keys."""
        if self._notice:
            message = self._notice
        elif self.mode.caption:
            message = InkedText(f"{self.mode.caption} {self.prompt()}", "accent")
        elif self.seat_view.outcome:
            shown, game = self.seat_view, self.seat.game
            ending = (
                shown.ending_with_winner(game) if shown.is_among_friends else shown.ending(game)
            )
            advice = " Press Enter for the result." if self._has_shown_result else ""
            message = InkedText(f"{ending}{advice}", "bold")
        elif self.seat.instruction:
            message = InkedText(self.seat.instruction, "accent")
        elif self.seat_view.is_concealed and self.is_waiting_for_person:
            message = InkedText(self.curtain_prompt(), "bold")
        elif self._has_curtain and self._looking is None and self.is_waiting_for_person:
            message = InkedText(f"{self.seat_view.name(self.seat.number)}: {self.prompt()}")
        else:
            message = InkedText(self.prompt())
        if self.seat.save_error:
            trouble = printable(f"NOT SAVING: {self.seat.save_error}.")
            message = InkedText(f"{elide(trouble, _MESSAGE_WIDTH, 1)} {message.text}", "warn")
        self._message.show(message)
        if failed := [level_name(name) for name in self.seat.failed_bots]:
            news = f" Normal is standing in for {listed(failed)}. Esc shows the error."
            self._stand_ins.show(InkedText(news, "warn"))
            self._stand_ins.display = True
        if self.is_active and self._key_bar.is_attached:
            self._key_bar.update()

    def show_result(self, asked: bool = False) -> None:
        """Open the dialog with the game's result now, or else when this screen is on top again.

        Unless the player `asked` for it, keys are ignored for a moment after it opens.
        """
        if self._result_timer:
            self._result_timer.stop()
        is_over = self.seat_view.outcome is not None
        self._result_due = is_over and not self.is_active
        if is_over and self.is_active:
            self._has_shown_result = True
            show = self.app.push_screen if asked else self.host.interrupt
            show(self.RESULT(self.ui, self.seat_view, self.seat.result()))

    # The screen's life

    def compose(self) -> ComposeResult:
        yield self._stand_ins
        yield self.frame
        yield self._message
        yield self._key_bar

    def on_mount(self) -> None:
        """Subscribe to the game's changes, draw the table, and start the loop that plays turns."""
        self._moves_shown = self.seat.moves_made
        self._unsubscribe = self.seat.subscribe(self._changed)
        self.seat.watch_saving(partial(self.call_later, self.update_message))
        self.update()
        self._result_due = self.seat_view.outcome is not None
        self.spawn(self.run_loop)
        self.call_after_refresh(self.spawn, self.seat.warm_up_bots)

    def on_resize(self) -> None:
        """Refresh the message line to suit the terminal's new width."""
        self.call_after_refresh(self.update_message)  # A wider key bar shows more keys.

    def on_unmount(self) -> None:
        """Unsubscribe from the game's changes."""
        self._unsubscribe()

    def on_screen_resume(self) -> None:
        """Restart the clock and the opponents, redraw, and show the result if it is still due."""
        self.resumed()
        self.update()
        self.seat.turn_loop.wake()
        if self._result_due:
            self.show_result()

    def on_screen_suspend(self) -> None:
        """Stop the game's clock while another screen covers this one."""
        self.seat.clock.stop()

    def resumed(self) -> None:
        """Start the clock when the screen is on top again. A real-time game counts down first."""
        if self.is_active and not self.seat_view.outcome:
            self.seat.clock.start()

    def _changed(self) -> None:
        """Redraw after a move or an undo, and schedule the result dialog if the game has ended."""
        moved = self.seat.moves_made > self._moves_shown
        self._moves_shown = self.seat.moves_made
        self._notice, self._has_shown_result = None, False
        before = self.seat_view
        self.update(moved)
        self._guard_change_of_hands(before)
        if self.seat_view.outcome and self.mode.is_whole_game:
            self.seat.clock.stop()
            self._result_timer = self.after(self.result_delay, self.show_result)

    # Friends at one keyboard

    @property
    def _has_curtain(self) -> bool:
        return self.SHARING is Sharing.CURTAIN and self.seat_view.is_among_friends

    @property
    def is_curtain_lifted(self) -> bool:
        return self._looking is not None

    def move_curtain(self, is_lifted: bool) -> None:
        """Show the hand of the person who is to move, or hide it again."""
        self._looking, self._notice = self.seat.number if is_lifted else None, None
        self.update()
        self.seat.turn_loop.wake()  # A move that depends on the hand may now make itself.

    def _view_to_show(self, moved: bool) -> SeatView[Move, View]:
        """Turn the table to whoever is to move, and return as much of their view as may be seen."""
        if self.SHARING is not Sharing.AT_ONCE:
            present = [each for each in (self.seat, *self.people.values()) if not each.has_left]
            self.seat = next((each for each in self.people.values() if each.is_due), present[0])
        seat_view = self.seat.view(moved)
        needs_curtain = self._has_curtain and not seat_view.outcome and self.has_secrets(seat_view)
        is_still_looking = needs_curtain and seat_view.is_due and self._looking == seat_view.seat
        if not is_still_looking or (moved and self.is_for_all_to_watch(seat_view)):
            self._looking = None
        if needs_curtain and self._looking is None:
            return self.seat.view(moved, conceal=True)
        return seat_view

    def _guard_change_of_hands(self, before: SeatView[Move, View]) -> None:
        """Keep a person's next key or click from acting for the friend who has to move now."""
        is_passed = before.is_due and before.seat != self.seat.number
        has_fallen = self.seat_view.is_concealed and not before.is_concealed
        if has_fallen or (self._has_curtain and is_passed and self.is_waiting_for_person):
            self.host.interrupt(until_quiet=self.may_move_unseen or not self.seat_view.is_concealed)

    # Warning of blunders

    @property
    def _warning_wanted(self) -> bool:
        """Whether the player's moves are checked for blunders before they are made."""
        return self.host.settings.warnings and self.allows_help and self.mode.allows_warnings

    async def _check_then_play(self, move: Move, revision: int) -> None:
        """Make the move, first asking the player to confirm it if the coach finds it a blunder.

        Do nothing if the game has changed since it was at that `revision`.
        """
        from tui.screens.coach_panel import CoachScene
        from tui.screens.warning import WarningDialog

        waiting = self.after(0.3, partial(self.say, "The coach is looking that over…", "muted"))
        plan, position = tuple(self.plan_begun_by(move)), self.seat.position()
        verdict = await self.seat.blunder_checker.warning_for(position, plan)
        waiting.stop()
        self.say("")
        if self.seat.revision != revision or not self.is_active:
            return
        play = partial(self.play, move, checked=True)
        if verdict is None:
            play()
            return
        self.seat.note_hint(verdict.best_plan)
        scene = CoachScene(self.table, self.seat_view, position)
        self.host.interrupt(WarningDialog(scene, plan, verdict, play))

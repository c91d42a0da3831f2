"""The part of the game's screen that makes the player's routine moves, and paces their drawing."""

import time
from collections.abc import Sequence
from dataclasses import replace

from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import View, sees_hand
from engine.setup import Seat
from tui.game_ui import GameUI
from tui.games.manifest_jungle import pacing
from tui.games.manifest_jungle.input.auto_moves import AutoMoves
from tui.games.manifest_jungle.input.cursor import Selection
from tui.games.manifest_jungle.input.decided import has_nothing_left, is_decided
from tui.games.manifest_jungle.input.marching import (
    THIS_PHASE,
    TO_RESULT,
    UNTIL_DECISION,
    WATCH,
    March,
)
from tui.games.manifest_jungle.input.model import TableModel
from tui.games.manifest_jungle.input.routes import without_orders
from tui.games.manifest_jungle.seat_view import SeatView
from tui.games.manifest_jungle.settings import asks_to_draw
from tui.games.manifest_jungle.zones.table import ManifestJungleTable
from tui.play.player_seat import PlayerSeat
from tui.screens.game import GameScreen

_RUNNING = {
    UNTIL_DECISION: "Playing on, until there is something to decide.",
    WATCH: "You are watching.",
    TO_RESULT: "Skipping to the result.",
}
"""The prompt during each kind of march that goes on for several turns."""


class MarchingScreen(GameScreen[Move, View]):
    """A screen that marches the player's units, and draws a round's steps in one motion."""

    table: ManifestJungleTable

    def __init__(self, ui: GameUI, seat: PlayerSeat[Move, View]) -> None:
        super().__init__(ui, seat)
        self._auto_moves = {number: AutoMoves(person) for number, person in self.people.items()}
        self._own_view = self.seat_view
        """The view of the seat that is shown, with its hand even if the curtain is down."""
        self._budget = pacing.ThinkingBudget()
        self._selected_for: object = None
        """The state of the game and of the curtain for which the selection was made."""
        self._skipping = False
        self._is_behind = False
        """Whether some steps are not drawn yet, because they wait for the rest of the round's."""
        self._attack_to_follow: Move | None = None
        """An attack that was chosen in the action phase, and is made once that phase is over."""
        self._first_march_move: Move | None = None
        """The first move of a march, which comes to `play` again after the blunder check."""

    @property
    def auto_moves(self) -> AutoMoves:
        """The destinations and the march of the person whose side of the table is shown."""
        return self._auto_moves[self.seat.number]

    @property
    def model(self) -> TableModel:
        """The data that the table is drawing: the game, the selection and units' destinations."""
        return (not self._is_behind and self.table.model) or TableModel(self.seat_view)

    def automatic_move(self) -> Move | None:
        asks = asks_to_draw(self.host.settings)
        return self.auto_moves.move(self._own_view, asks, self.seat_view.is_concealed)

    def has_secrets(self, seat_view: SeatView) -> bool:
        """Return whether the person has picked up their hand, and has cards there or to draw."""
        view, seat = seat_view.view, seat_view.seat
        return sees_hand(view, seat) and bool(view.hand_sizes[seat] or view.reserve_sizes[seat])

    def delay(self, seat: Seat, move: Move) -> float:
        self._budget.end_decision(time.monotonic())
        if self._is_behind and not pacing.is_quiet(move):  # Show the steps that led up to it.
            self.show_table(moved=False)
        pace = 0 if self._skipping else self.move_pause
        pause = pacing.pause(self.seat_view, seat == self.seat_view.seat, move, pace)
        return max(pause, pacing.min_pause(self.seat_view, self.seat_view.players[seat].bot))

    def show_table(self, moved: bool) -> None:
        self._follow_match()
        self._is_behind = (
            moved
            and self.mode.is_whole_game
            and not self.seat_view.is_among_friends
            and (self.auto_moves.march is not None or not self.seat.moved_last)
            and pacing.can_wait_to_be_shown(self.seat_view)
            and not (self.seat_view.outcome or self._is_deciding())
        )
        if not self._is_behind:
            super().show_table(moved)
        elif (drawn := self.table.model) and drawn.selection != Selection():
            self.table.show_model(replace(drawn, selection=Selection()))

    def time_to_think(self, seat: Seat) -> float:
        bot = self.seat_view.players[seat].bot
        return self._budget.start_decision(self.seat_view, bot, time.monotonic())

    def play(self, move: Move, checked: bool = False) -> None:
        if not (checked and move == self._first_march_move):
            self.auto_moves.stop_march()
        super().play(move, checked)
        attack = self._attack_to_follow
        if attack and move == moves.NEXT and attack in self.seat_view.moves:
            self._attack_to_follow = None
            self.play(attack)

    def play_plan(self, plan: Sequence[Move]) -> None:
        self._attack_to_follow = None
        super().play_plan(plan)

    def plan_begun_by(self, move: Move) -> Sequence[Move]:
        march = self.auto_moves.march
        if not march or move != self._first_march_move:
            return (move,)
        return march.moves_this_turn(self.seat_view, self.auto_moves.orders)

    def action_next_phase(self) -> None:
        """Go on to the turn's next phase, first moving any units that have a destination."""
        self.action_march(THIS_PHASE)

    def action_play_on(self) -> None:
        """Send any units without orders home, and play on until there is something to decide."""
        view = self.seat_view.view
        if is_decided(view):
            self.action_march(TO_RESULT)
            return
        if view.phase == moves.MOVEMENT:
            for unit in without_orders(view, self.auto_moves.orders):
                self.auto_moves.set_destination(unit.id, view.portals[view.seat])
        self.action_march(UNTIL_DECISION)

    def action_march(self, duration: str) -> None:
        """Start making the player's moves for them, for as long as `March.duration` says."""
        march = March(duration, self.seat_view.view, len(self.seat_view.events))
        first = march.next_move(self.seat_view, self.auto_moves.orders)
        if (
            (scripted := self.seat.scripted_move)
            and scripted.verb == moves.MOVE
            and duration != THIS_PHASE
        ):
            first = scripted  # The tutorial goes on even if the destination was never given.
        self.auto_moves.stop_march()
        self.auto_moves.march = None if self.mode.script else march
        self._first_march_move, self._attack_to_follow = first, None
        super().play(first, checked=duration == TO_RESULT)

    def action_stop(self) -> None:
        """Stop moving the player's units automatically, and hand control back to the player."""
        self.auto_moves.stop_march()
        self._selected_for = None
        self.update()

    def action_skip(self) -> None:
        """Skip the pauses between moves until the player next has a decision to make."""
        self._skipping = True

    def _follow_match(self) -> None:
        """Stop any march or skipping that the game's latest change calls a halt to."""
        self._own_view = self.seat_view
        if self.seat_view.is_concealed:
            self._own_view = self.seat.view()
            self.auto_moves.stop_behind_curtain()
        self.auto_moves.match_changed(self._own_view)
        march = self.auto_moves.march
        if self._is_deciding():
            self._skipping = False
        elif march and march.duration == TO_RESULT:
            self._skipping = True
            if has_nothing_left(self.seat_view.view):  # No search can change who wins now.
                self.seat.turn_loop.hurry(search=False)

    def _is_deciding(self) -> bool:
        """Return whether the game is waiting for a move that will not be made automatically."""
        if self.mode.script:
            return bool(self.seat.instruction)
        return bool(self.seat_view.moves) and self.automatic_move() is None

    def _is_fast_forwarding(self) -> bool:
        """Return whether the player's turns are being played automatically, one after another."""
        march = self.auto_moves.march
        return march is not None and march.duration in _RUNNING and not self._is_deciding()

    def _march_prompt(self) -> str:
        """Return the prompt while the player's turns are played for them, and otherwise ""."""
        march = self.auto_moves.march
        if march and self._is_fast_forwarding():
            return f"{_RUNNING[march.duration]} Escape stops."
        return ""

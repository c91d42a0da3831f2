"""Makes the player's moves that need no decision, such as walking units to their destinations."""

from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import Space
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import View
from tui.games.manifest_jungle.input.decided import can_only_watch
from tui.games.manifest_jungle.input.marching import TO_RESULT, WATCH, March
from tui.games.manifest_jungle.input.reactions import might_react, useful_reactions
from tui.games.manifest_jungle.input.routes import Orders, read_orders, stored_orders
from tui.games.manifest_jungle.seat_view import SeatView
from tui.play.player_seat import PlayerSeat

_NO_DECISION = {moves.NEXT, moves.END, moves.OFFER}
_LAST_CHANCES = (moves.OPENING, moves.ACTIONS)
"""The phases after which the keyboard may be passed. If one ended by itself, a friend could tell
that the hand had no card for it."""
_STORED_AS = "destinations"


class AutoMoves:
    """Chooses the moves that are made automatically for the human player.

    They are passes when no card can help, card draws, and the steps of a march, in which units walk
    to the destinations that the player gave them. The destinations are saved with the game.
    """

    def __init__(self, seat: PlayerSeat[Move, View]) -> None:
        self._seat = seat
        self.orders = read_orders(seat.remembered(_STORED_AS), seat.view().view)
        self.march: March | None = None
        self.stop_reason = ""
        """A sentence that tells the player why the last march stopped early, or ""."""
        self._order_history: list[tuple[int, Orders]] = []
        """The orders as they were before each change, with the number of moves made, for undo."""
        self._moves = self._seat.moves_made

    def set_destination(self, unit: int, goal: Space) -> None:
        """Give the unit with that id a destination. `NOWHERE` tells it to stay where it is."""
        if self.orders.get(unit) != goal:
            self._order_history.append((self._seat.moves_made, self.orders))
            self._set_orders({**self.orders, unit: goal})

    def stop_march(self) -> None:
        """Stop moving the units automatically. They keep their destinations."""
        self.march, self.stop_reason = None, ""

    def stop_behind_curtain(self) -> None:
        """Stop a march that looks for uses of the hand, since its going on would rule them out."""
        if not (self.march and self.march.duration in (WATCH, TO_RESULT)):
            self.stop_march()

    def match_changed(self, seat_view: SeatView) -> None:
        """Stop moving the units automatically if the new position calls for that.

        After an undo, also restore the destinations that the units had at that point.
        """
        made, self._moves = self._moves, self._seat.moves_made
        if self._moves < made:  # An undo also takes back the orders given since that move.
            self.stop_march()
            while self._order_history and self._order_history[-1][0] >= self._moves:
                self._set_orders(self._order_history.pop()[1])
        if not self.march:
            return
        if self.march.is_over(seat_view.view) or seat_view.outcome:
            self.march = None
        elif seat_view.moves and (reason := self.march.reason_to_stop(seat_view, self.orders)):
            self.march, self.stop_reason = None, reason

    def move(
        self, seat_view: SeatView, asks_to_draw: bool, is_concealed: bool = False
    ) -> Move | None:
        """Return the move to make for the player, or None if they have something to decide.

        `asks_to_draw` is true if the player wants to decide each turn's optional card draw. While
        the hand `is_concealed` from a friend, no move is made that would tell what it holds.
        """
        view, legal = seat_view.view, set(seat_view.moves)
        if not legal or view.offer_open:
            return None
        is_skipping = self.march is not None and self.march.duration == TO_RESULT
        if view.pending_roll and seat_view.is_among_friends and not is_skipping:
            return None if might_react(view) else moves.PASS
        if view.pending_roll:
            if not (useful := useful_reactions(seat_view)):
                return moves.PASS
            # With nobody left to fight, a card has no better use than to mend a portal roll.
            return useful[0] if is_skipping else None
        if is_concealed and not self.march and view.phase != moves.COMBAT:
            return None
        is_watched = seat_view.is_among_friends and view.hand and not self.march
        if is_watched and view.phase in _LAST_CHANCES:
            return None
        if legal <= _NO_DECISION and not can_only_watch(seat_view):
            return moves.NEXT
        # The draw is optional, but is made unless the player opts out (ruling M7).
        if moves.DRAW in legal:
            return None if asks_to_draw and not is_skipping else moves.DRAW
        # The screen makes a march's first move, since the coach may warn the player against it.
        if self.march and view.moves_made > self.march.start_view.moves_made:
            return self.march.next_move(seat_view, self.orders)
        return None

    def _set_orders(self, orders: Orders) -> None:
        """Replace all the units' destinations, and store them in the game's save."""
        self.orders = orders
        self._seat.remember(_STORED_AS, stored_orders(orders))

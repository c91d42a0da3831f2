"""Makes the player's moves that need no decision, and marches units to their destinations."""

from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import Space
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import View
from tui.games.manifest_jungle.input.marching import March, Orders, read_orders, stored_orders
from tui.games.manifest_jungle.input.stops import can_only_watch
from tui.games.manifest_jungle.seat_view import SeatView
from tui.play.player_seat import PlayerSeat

_NO_DECISION = {moves.NEXT, moves.END, moves.OFFER, moves.PASS}
_STORED_AS = "destinations"


class AutoMoves:
    """Keeps the units' orders, which are saved with the game, and the march under way."""

    def __init__(self, seat: PlayerSeat[Move, View]) -> None:
        self._seat = seat
        self.orders = read_orders(seat.remembered(_STORED_AS), seat.view().view)
        self.march: March | None = None
        self.stop_reason = ""
        """Why the last march stopped early."""
        self._earlier: list[tuple[int, Orders]] = []
        self._moves = self._seat.moves_made

    def send(self, unit: int, goal: Space) -> None:
        """Gives a unit a destination, or with `NOWHERE` tells it to stay."""
        if self.orders.get(unit) != goal:
            self._earlier.append((self._seat.moves_made, self.orders))
            self._keep({**self.orders, unit: goal})

    def stop_march(self) -> None:
        self.march, self.stop_reason = None, ""

    def follow(self, seat_view: SeatView) -> None:
        """Call this after every change to the match."""
        made, self._moves = self._moves, self._seat.moves_made
        if self._moves < made:  # An undo takes back the orders given since, too.
            self.stop_march()
            while self._earlier and self._earlier[-1][0] >= self._moves:
                self._keep(self._earlier.pop()[1])
        if not self.march:
            return
        if self.march.is_over(seat_view.view) or seat_view.outcome:
            self.march = None
        elif seat_view.moves and (reason := self.march.reason_to_stop(seat_view, self.orders)):
            self.march, self.stop_reason = None, reason

    def move(self, seat_view: SeatView, asks_to_draw: bool) -> Move | None:
        """The move to make for the player, unless there is something to decide."""
        view, legal = seat_view.view, set(seat_view.moves)
        if not legal or view.offer_open:
            return None
        if legal <= _NO_DECISION and not can_only_watch(seat_view):  # M11, and empty phases.
            return moves.PASS if view.pending_roll else moves.NEXT
        if moves.DRAW in legal:  # M7
            return None if asks_to_draw else moves.DRAW
        # A march waits for its first move, which is the player's own and may yet be thought over.
        if self.march and not view.pending_roll and view.moves_made > self.march.began.moves_made:
            return self.march.next_move(seat_view, self.orders)
        return None

    def _keep(self, orders: Orders) -> None:
        self.orders = orders
        self._seat.remember(_STORED_AS, stored_orders(orders))

"""Keeps the player's standing orders, and makes the moves that need no decision."""

from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import Space
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import View
from tui.games.manifest_jungle.marching import March, Orders, read_orders, stored_orders
from tui.games.manifest_jungle.pointing import ManifestSight
from tui.session import Session

_FORMALITIES = {moves.NEXT, moves.END, moves.OFFER, moves.PASS}
_STORED_AS = "destinations"


class Adjutant:
    def __init__(self, session: Session[Move, View]) -> None:
        self._session = session
        self._match = session.match
        stored = session.record.screen.get(_STORED_AS)
        self.orders = read_orders(stored, self._match.view(session.seat))
        self.march: March | None = None
        self.halted = ""
        """Why the last march stopped early."""
        self._earlier: list[tuple[int, Orders]] = []
        self._moves = len(self._match.log)

    def send(self, unit: int, goal: Space) -> None:
        """Gives a unit a destination, or with `NOWHERE` tells it to stay."""
        if self.orders.get(unit) != goal:
            self._earlier.append((len(self._match.log), self.orders))
            self._keep({**self.orders, unit: goal})

    def stand_down(self) -> None:
        self.march, self.halted = None, ""

    def follow(self, sight: ManifestSight) -> None:
        """Call this after every change to the match."""
        made, self._moves = self._moves, len(self._match.log)
        if self._moves < made:  # An undo takes back the orders given since, too.
            self.stand_down()
            while self._earlier and self._earlier[-1][0] >= self._moves:
                self._keep(self._earlier.pop()[1])
        if not self.march:
            return
        if self.march.is_over(sight.view) or sight.outcome:
            self.march = None
        elif sight.moves and (reason := self.march.reason_to_stop(sight, self.orders)):
            self.march, self.halted = None, reason

    def move(self, sight: ManifestSight, asks_to_draw: bool) -> Move | None:
        """The move to make for the player, unless there is something to decide."""
        view, legal = sight.view, set(sight.moves)
        if not legal or view.offer_open:
            return None
        if legal <= _FORMALITIES:  # M11, and phases with nothing to do.
            return moves.PASS if view.clash else moves.NEXT
        if moves.DRAW in legal:  # M7
            return None if asks_to_draw else moves.DRAW
        # A march waits for its first move, which is the player's own and may yet be thought over.
        if self.march and not view.clash and view.made > self.march.began.made:
            return self.march.next_move(sight, self.orders)
        return None

    def _keep(self, orders: Orders) -> None:
        self.orders = orders
        self._session.record.screen[_STORED_AS] = stored_orders(orders)
        self._session.save()

"""What one person at the keyboard has chosen, and why their last key did nothing."""

from typing import NamedTuple

from engine.games.brawl.state import STOP, Move, View
from tui.games.brawl.input.lane_keys import LaneSide
from tui.games.brawl.seat_view import SeatView
from tui.play.player_seat import PlayerSeat


class Refusal(NamedTuple):
    """The reason why a key did nothing, and the place that it was aimed at."""

    reason: str
    lane_side: LaneSide | None = None
    lasts_ms: int = 1200
    """How long the reason is shown in real time."""


class Hand:
    """One person's seat, and which of their two cards they have chosen to play."""

    def __init__(self, seat: PlayerSeat[Move, View]) -> None:
        self.seat, self.seat_view = seat, seat.view()
        self.from_pile = False
        """Whether the card to be played is the top discard, and not the top card of the deck."""
        self.refusal: Refusal | None = None
        self.refused_at = 0
        """The time of the `refusal` on the game's clock, in milliseconds."""
        self._moves_made = 0

    def see(self, seat_view: SeatView) -> None:
        """Take note of the game as it now stands. A discard is chosen for only one play."""
        view, moves_made = seat_view.view, self.seat.own_moves_made
        if moves_made != self._moves_made or view.top is None:
            self.from_pile = view.top is None and view.card(from_pile=True) is not None
        self.seat_view, self._moves_made = seat_view, moves_made

    @property
    def can_switch(self) -> bool:
        """Whether there is a card to play both on the deck and on the discard pile."""
        view = self.seat_view.view
        return bool(view.top and view.card(from_pile=True) and not view.round_over)

    @property
    def stop_action(self) -> str | None:
        """It is "stop" if the person may offer to stop, and "agree" if that ends the round."""
        if STOP not in self.seat_view.moves:
            return None
        view, other = self.seat_view.view, 1 - self.seat.number
        is_out_of_cards = not (view.deck_sizes[other] or view.rules.colours)
        return "agree" if view.offers[other] or is_out_of_cards else "stop"

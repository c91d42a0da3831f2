"""One seat's view of a game of Manifest Jungle, and helpers that the screens use to read it."""

from collections.abc import Sequence

from engine.events import Event
from engine.games.manifest_jungle.cards import Kind
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import View
from engine.setup import Seat
from tui.play import seat_view as shared

SeatView = shared.SeatView[Move, View]


def hand_of(view: View) -> list[Kind]:
    """Return the different cards in the player's hand, without duplicates, in display order.

    Copies are shown as one stack, at the position of the newest. The oldest copy is played first,
    so the stack keeps its number key when one is played.
    """
    return list(dict.fromkeys(reversed(view.hand)))[::-1]


def owner_of(view: View, kind: Kind) -> Seat:
    """Return the seat whose deck has this kind of card."""
    return int(kind >= view.factions[1].general)


def recent_events(seat_view: SeatView) -> Sequence[Event]:
    """Return the events that came with or after the player's last decision."""
    return seat_view.events[len(seat_view.events) - seat_view.recent_count :]


def known_hand(seat_view: SeatView) -> tuple[Kind, ...]:
    """Return the cards in the opponent's hand that the player is allowed to see."""
    other = 1 - seat_view.seat
    return (
        seat_view.revealed[other].hand
        if other in seat_view.revealed
        else seat_view.view.shown[other]
    )

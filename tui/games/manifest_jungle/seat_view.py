"""What the screens may show of a game of Manifest Jungle."""

from collections.abc import Sequence

from engine.events import Event
from engine.games.manifest_jungle.cards import Kind
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import View
from engine.setup import Seat
from tui.play import seat_view as shared

SeatView = shared.SeatView[Move, View]


def hand_of(view: View) -> list[Kind]:
    """The hand as it is laid out and numbered, with copies stacked.

    A stack lies where its newest copy does. The oldest is played first, so it keeps its number.
    """
    return list(dict.fromkeys(reversed(view.hand)))[::-1]


def owner_of(view: View, kind: Kind) -> Seat:
    return int(kind >= view.factions[1].general)


def recent_events(seat_view: SeatView) -> Sequence[Event]:
    """The events that came with or after the player's last decision."""
    return seat_view.events[len(seat_view.events) - seat_view.recent_count :]


def known_hand(seat_view: SeatView) -> tuple[Kind, ...]:
    """As much of the opponent's hand as may be shown."""
    other = 1 - seat_view.seat
    return (
        seat_view.revealed[other].hand
        if other in seat_view.revealed
        else seat_view.view.shown[other]
    )

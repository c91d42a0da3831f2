"""One seat's view of a game of Jungle Brawl, which is all that its screens may show."""

from collections.abc import Iterator
from itertools import takewhile

from engine.events import Event
from engine.games.jungle_brawl.events import GAME_BEGAN, GAME_WON
from engine.games.jungle_brawl.state import Move, View
from engine.setup import Seat
from tui.play import seat_view as shared

SeatView = shared.SeatView[Move, View]


def latest_events(seat_view: SeatView) -> Iterator[Event]:
    """Return the events of the present game of the match, the newest first."""
    return takewhile(lambda event: event.kind != GAME_BEGAN, reversed(seat_view.events))


def people_standing(seat_view: SeatView) -> list[Seat]:
    """Return the seats of the people who have not been knocked out of the present game."""
    return [seat for seat in seat_view.people if seat_view.view.life[seat]]


def told(seat_view: SeatView, event: Event) -> str:
    """Return the event's line in the log."""
    return event.tell([seat_view.name(seat) for seat in range(len(seat_view.players))])


def last_game_result(seat_view: SeatView) -> str:
    """Return a sentence on who won the latest finished game of the match, or "" if none has."""
    won = (event for event in reversed(seat_view.events) if event.kind == GAME_WON)
    return next((told(seat_view, event) for event in won), "")

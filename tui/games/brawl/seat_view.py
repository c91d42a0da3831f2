"""The type of one seat's view of a game of Brawl, which is all that its screens may show."""

from engine.games.brawl.state import Move, View
from tui.play import seat_view as shared

SeatView = shared.SeatView[Move, View]

"""What the screens may show of a game of Brawl."""

from engine.games.brawl.state import Move, View
from tui.play import seat_view as shared

SeatView = shared.SeatView[Move, View]

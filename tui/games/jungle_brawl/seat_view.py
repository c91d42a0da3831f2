"""What the screens may show of a game of Jungle Brawl."""

from engine.games.jungle_brawl.state import Move, View
from tui.play import seat_view as shared

SeatView = shared.SeatView[Move, View]

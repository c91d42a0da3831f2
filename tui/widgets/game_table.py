"""The widget that lays out a game's zones, which are the panels that draw its parts."""

from collections.abc import Sequence
from typing import Generic, cast

from textual import events
from textual.geometry import Size
from textual.widget import Widget

from engine.game import Move, View
from tui.drawing.palette import Themed
from tui.play.seat_view import SeatView

_WIDE, _TALL = 110, 31


class GameTable(Widget, Generic[Move, View]):
    """The base class of each game's table, which holds the zones that draw the game.

    It gets at least 80 by 20 cells. It has the CSS class `-wide` from 110 columns, and `-tall` from
    31 rows.
    """

    def show(self, seat_view: SeatView[Move, View]) -> None:
        """Update every zone to show the game as this seat sees it."""
        raise NotImplementedError

    def preview(self, plan: Sequence[Move]) -> None:
        """Mark on the table the sequence of moves that the coach suggests, or clear it if empty.

        A game that cannot show moves in this way need not override this method.
        """

    def size_zones(self, size: Size) -> None:
        """Set the zones' sizes for a table of this size, where the style sheet cannot do it."""

    @property
    def shows_pictures(self) -> bool:
        """Whether pixel art is drawn, which depends on the terminal and the player's settings."""
        return cast(Themed, self.app).shows_pictures

    def on_resize(self, event: events.Resize) -> None:
        """Set the CSS classes for a wide or a tall table, and resize the table's panels."""
        self.set_class(event.size.width >= _WIDE, "-wide")
        self.set_class(event.size.height >= _TALL, "-tall")
        self.size_zones(event.size)

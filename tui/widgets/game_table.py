"""The widget that lays out a game's zones. The game screen and the replay viewer show one."""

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
    """It gets at least 80 by 21 cells. With more, it has the CSS classes `-wide` and `-tall`."""

    def show(self, seat_view: SeatView[Move, View]) -> None:
        """Passes each zone what it needs to draw."""
        raise NotImplementedError

    def preview(self, plan: Sequence[Move]) -> None:
        """Draws the moves that the coach is speaking of, if the game can; none, to rub them out."""

    def share_out(self, size: Size) -> None:
        """Shares the room out among the zones, where the style sheet alone cannot."""

    @property
    def shows_pictures(self) -> bool:
        return cast(Themed, self.app).shows_pictures

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.width >= _WIDE, "-wide")
        self.set_class(event.size.height >= _TALL, "-tall")
        self.share_out(event.size)

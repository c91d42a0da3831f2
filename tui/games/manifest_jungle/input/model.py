"""What the zones are shown, and the targets that their clicks name."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.games.manifest_jungle.board import Space
from engine.games.manifest_jungle.moves import Move
from tui.games.manifest_jungle.input.cursor import Intent, Selection, intent
from tui.games.manifest_jungle.input.marching import Orders
from tui.games.manifest_jungle.seat_view import SeatView


@dataclass(frozen=True, slots=True)
class TableModel:
    """The seat's view, with the player's selection and the units' destinations."""

    seat_view: SeatView
    selection: Selection = field(default_factory=Selection)
    orders: Orders = field(default_factory=dict)
    plan: Sequence[Move] = ()
    """Moves that the coach is speaking of."""

    @property
    def intent(self) -> Intent | None:
        return intent(self.seat_view, self.selection, self.orders)


@dataclass(frozen=True, slots=True)
class OnSpace:
    """A click's target: a space of the map."""

    space: Space


@dataclass(frozen=True, slots=True)
class InHand:
    """A click's target: a place in the hand."""

    place: int

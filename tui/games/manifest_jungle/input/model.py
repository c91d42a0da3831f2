"""What the zones are shown, and the targets that their clicks name."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.games.manifest_jungle.board import Space
from engine.games.manifest_jungle.moves import Move
from tui.games.manifest_jungle.input.cursor import Intent, Selection, intent, targets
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
    shows_danger: bool = False
    """Whether every space that an enemy can strike is marked."""

    @property
    def intent(self) -> Intent | None:
        return intent(self.seat_view, self.selection, self.orders)

    @property
    def enemy_pointed_at(self) -> Space | None:
        """Unless it is being aimed at."""
        view, cursor = self.seat_view.view, self.selection.cursor
        is_aimed_at = cursor in targets(self.seat_view, self.selection.draft)
        return cursor if cursor in view.units[1 - view.seat] and not is_aimed_at else None


@dataclass(frozen=True, slots=True)
class OnSpace:
    """A click's target: a space of the map."""

    space: Space


@dataclass(frozen=True, slots=True)
class InHand:
    """A click's target: a place in the hand."""

    place: int

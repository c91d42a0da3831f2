"""The data that Manifest Jungle's table draws, and the values that say what was clicked."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.games.manifest_jungle.board import Space
from engine.games.manifest_jungle.moves import Move
from tui.games.manifest_jungle.input.cursor import EnterAction, Selection, enter_action, targets
from tui.games.manifest_jungle.input.routes import Orders
from tui.games.manifest_jungle.seat_view import SeatView


@dataclass(frozen=True, slots=True)
class TableModel:
    """Everything that the table draws: the game, the player's selection and units' destinations."""

    seat_view: SeatView
    selection: Selection = field(default_factory=Selection)
    orders: Orders = field(default_factory=dict)
    plan: Sequence[Move] = ()
    """The moves that the coach is describing, which are marked on the map."""
    shows_danger: bool = False
    """Whether to mark every space that an enemy can attack next turn."""

    @property
    def enter_action(self) -> EnterAction | None:
        """What pressing Enter would do now, or None if the player cannot move."""
        return enter_action(self.seat_view, self.selection, self.orders)

    @property
    def enemy_pointed_at(self) -> Space | None:
        """The space of the enemy unit under the cursor, or None if there is none.

        It is also None if that enemy is a legal target of the move that the player is choosing.
        """
        view, cursor = self.seat_view.view, self.selection.cursor
        is_aimed_at = cursor in targets(self.seat_view, self.selection.partial_move)
        return cursor if cursor in view.units[1 - view.seat] and not is_aimed_at else None


@dataclass(frozen=True, slots=True)
class OnSpace:
    """The value that identifies one space of the map as the thing clicked or pointed at."""

    space: Space


@dataclass(frozen=True, slots=True)
class InHand:
    """The value that identifies a card in the player's hand, by index, as the thing clicked."""

    place: int

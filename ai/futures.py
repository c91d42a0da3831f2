"""A *future* is one way in which a game could go on, given all that one player knows.

The coach plays every plan in the same futures, and reads its figures and its reasons off them.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from engine.events import Event
from engine.setup import Seat

Plan = tuple[Any, ...]
"""The moves of one decision. In most games that is a single move."""

Watcher = Callable[[Any, Seat, Any], list[Event] | None]
"""A function that is shown the state, the seat and its move, just before each move of a future.

It returns the list to which the move's events are to be added, or None if they are not wanted.
"""


def unwatched(state: Any, seat: Seat, move: Any) -> list[Event] | None:
    """Record nothing. This is the `Watcher` of a future whose result is all that matters."""
    return None


class Step(NamedTuple):
    """One move of a future."""

    state: Any
    """The state before the move."""
    seat: Seat
    move: Any
    events: list[Event]


class Future(NamedTuple):
    """A future that was recorded move by move. It begins with the moves of a plan."""

    steps: list[Step]
    end: Any
    """The state after the last move."""

    @property
    def states_after(self) -> list[Any]:
        """The state after each step."""
        return [*(step.state for step in self.steps), self.end][1:]


class Budget(NamedTuple):
    """How many futures to play for each plan, and how far."""

    futures: int
    depths: tuple[int, ...] = (0,)
    """The points at which the evaluator judges each future, in a unit that the game chooses. The
    future's result is the mean of those judgements, which is steadier than the last alone."""

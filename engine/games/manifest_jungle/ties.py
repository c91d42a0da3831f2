"""The ties: when nobody can win (M16), and when nobody is getting anywhere (M17)."""

from typing import Final

from engine.game import Outcome
from engine.games.manifest_jungle.board import FAR, Space
from engine.games.manifest_jungle.state import Position, State, has_field_card
from engine.setup import Seat

QUIET_ROUNDS: Final = 30
AGREED: Final = Outcome((0, 1), "A tie was agreed.")
WIPED_OUT: Final = Outcome((0, 1), "Neither side has anyone left to send home.")
STALLED: Final = Outcome((0, 1), f"{QUIET_ROUNDS} rounds passed without progress.")


def quiet_rounds(position: Position) -> int:
    """The whole rounds that have passed since the last progress."""
    return max(0, position.turn - position.progressed - 1) // 2


def note_event(state: State) -> None:
    """A card was played or summoned, a unit discarded or the portal tried: distances start anew."""
    state.progressed = state.turn
    for seat in (0, 1):
        steps = state.board.distances(state.portals[seat])
        state.nearest[seat] = min([steps[space] for space in state.units[seat]] or [FAR])


def note_step(state: State, seat: Seat, space: Space) -> None:
    steps = state.board.distances(state.portals[seat])[space]
    if steps < state.nearest[seat]:
        state.nearest[seat] = steps
        state.progressed = state.turn


def note_losses(state: State) -> None:
    note_event(state)
    if not (has_field_card(state, 0) or has_field_card(state, 1)):
        state.outcome = WIPED_OUT

"""Tracks the two automatic ties: nobody can win (M16), or nobody makes progress (M17)."""

from typing import Final

from engine.game import Outcome
from engine.games.manifest_jungle.board import UNREACHABLE, Space
from engine.games.manifest_jungle.state import State, StateOrView, has_or_can_place_unit
from engine.setup import Seat

QUIET_ROUNDS: Final = 30
"""The number of rounds in a row without progress that ends the game in a tie.

Progress is a card played, a unit discarded, a portal roll or a step nearer to a portal.
"""
AGREED: Final = Outcome((0, 1), "A tie was agreed.")
WIPED_OUT: Final = Outcome((0, 1), "Neither side has anyone left to send home.")
STALLED: Final = Outcome((0, 1), f"{QUIET_ROUNDS} rounds passed without progress.")


def quiet_rounds(position: StateOrView) -> int:
    """Return how many whole rounds have passed without progress, which leads to a tie.

    Progress is a card played, a unit discarded, a portal roll or a step nearer to a portal.
    """
    return max(0, position.turn - position.last_progress_turn - 1) // 2


def record_progress(state: State) -> None:
    """Restart the count of rounds without progress, which would otherwise end in a tie.

    It also resets `closest_approach`. Call it when a card is played or summoned, a unit is
    discarded, or a portal roll is made.
    """
    state.last_progress_turn = state.turn
    for seat in (0, 1):
        steps = state.board.distances(state.portals[seat])
        state.closest_approach[seat] = min(
            [steps[space] for space in state.units[seat]] or [UNREACHABLE]
        )


def record_step(state: State, seat: Seat, space: Space) -> None:
    """Record progress if the unit on `space` is the nearest that the seat has got to its portal.

    Progress restarts the count of rounds after which a stalled game ends in a tie.
    """
    steps = state.board.distances(state.portals[seat])[space]
    if steps < state.closest_approach[seat]:
        state.closest_approach[seat] = steps
        state.last_progress_turn = state.turn


def record_losses(state: State) -> None:
    """Count a discarded unit as progress, which puts off the tie that ends a stalled game.

    If neither seat can ever have a unit again, end the game in a tie at once.
    """
    record_progress(state)
    if not (has_or_can_place_unit(state, 0) or has_or_can_place_unit(state, 1)):
        state.outcome = WIPED_OUT

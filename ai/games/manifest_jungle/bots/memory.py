"""Features that are remembered, for the coach: it meets most tables several times in a turn."""

from collections.abc import Hashable

from ai.evaluator.features import Description
from ai.games.manifest_jungle.bots.features import features
from ai.games.manifest_jungle.bots.holdings import Holdings
from engine.games.manifest_jungle.moves import ACTIONS
from engine.games.manifest_jungle.state import State, copy_of
from engine.setup import Seat

_MOST = 400
_known: dict[Hashable, Description] = {}


def remembered(state: State, viewer: Seat, ender: Seat, phase: str, held: Holdings) -> Description:
    """`features`, with the units in one order, or the answer could depend on who asked first."""
    units = [sorted(side.items()) for side in state.units]
    key = (
        (held, state.board, *state.portals, viewer, ender, phase),
        (state.outcome, state.turn, state.active, state.progressed, state.set_aside),
        (*units[0], *units[1], frozenset(state.affixed.items()), frozenset(state.attacked)),
        (*state.hands[viewer], None, *state.shown[1 - viewer]),
        tuple(state.hands[ender]) if phase == ACTIONS else (),
        tuple(
            [
                (len(state.hands[s]), len(state.reserves[s]), *state.limits[s].items())
                for s in (0, 1)
            ]
        ),
    )
    if (found := _known.get(key)) is None:
        if len(_known) >= _MOST:
            del _known[next(iter(_known))]
        ordered = copy_of(state)
        ordered.units = [dict(side) for side in units]
        found = _known[key] = features(ordered, viewer, ender, phase, held)
    return found

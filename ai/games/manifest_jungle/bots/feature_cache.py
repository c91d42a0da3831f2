"""A cache of features for the coach, which evaluates most positions several times in a turn."""

from collections.abc import Hashable

from ai.evaluator.features import FeaturesOrScore
from ai.games.manifest_jungle.bots.card_features import CardFeatures
from ai.games.manifest_jungle.bots.features import features
from engine.games.manifest_jungle.moves import ACTIONS
from engine.games.manifest_jungle.state import State, copy_of
from engine.setup import Seat

_MAX_ENTRIES = 400
_cache: dict[Hashable, FeaturesOrScore] = {}


def cached_features(
    state: State, viewer: Seat, ending_seat: Seat, phase: str, card_features: CardFeatures
) -> FeaturesOrScore:
    """Return the result of `features` for these arguments, from the cache if it is there.

    The units are sorted first, so that the result does not depend on which of two equivalent states
    was cached.
    """
    units = [sorted(side.items()) for side in state.units]
    key = (
        (card_features, state.board, *state.portals, viewer, ending_seat, phase),
        (state.outcome, state.turn, state.active, state.last_progress_turn, state.set_aside),
        (*units[0], *units[1], frozenset(state.affixed.items()), frozenset(state.attacked)),
        (*state.hands[viewer], None, *state.shown[1 - viewer]),
        tuple(state.hands[ending_seat]) if phase == ACTIONS else (),
        tuple(
            [
                (len(state.hands[s]), len(state.reserves[s]), *state.limits[s].items())
                for s in (0, 1)
            ]
        ),
    )
    if (result := _cache.get(key)) is None:
        if len(_cache) >= _MAX_ENTRIES:
            del _cache[next(iter(_cache))]
        ordered = copy_of(state)
        ordered.units = [dict(side) for side in units]
        result = _cache[key] = features(ordered, viewer, ending_seat, phase, card_features)
    return result

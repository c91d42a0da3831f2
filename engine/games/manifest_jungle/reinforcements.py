"""Reinforcements, which seat 1 gets whenever seat 0 plays a waiting game.

They are our own addition, for expeditions, and the option `reinforcements` turns them on. Without
them it pays to keep cards back until the enemy has marched past, and a stand-off can drag on.
"""

from typing import Final

from engine.errors import SetupError
from engine.events import EventLog
from engine.games.manifest_jungle import events
from engine.games.manifest_jungle.cards import ACTION, FIELD, Kind
from engine.games.manifest_jungle.moves import DRAWING, PLACING
from engine.games.manifest_jungle.state import State, StateOrView
from engine.games.manifest_jungle.ties import quiet_rounds
from engine.games.manifest_jungle.units import placements
from engine.setup import Data

_TRAVELLER: Final = 0
_OPPONENT: Final = 1
STAND_OFF_ROUNDS: Final = 4
"""The number of rounds in a row without progress after which reinforcements come."""
RULE: Final = (
    "Waiting brings reinforcements. Your opponent gets another field card each time that you "
    "decline a draw, or leave the place phase with a unit in hand that has room on the map. They "
    f"also get one after {STAND_OFF_ROUNDS} rounds without progress."
)


def are_on(options: Data) -> bool:
    """Return whether a setup's options turn reinforcements on, or raise `SetupError`."""
    value = options.get("reinforcements", False)
    if not isinstance(value, bool):
        raise SetupError("the option 'reinforcements' must be true or false")
    return value


def would_keep_back(position: StateOrView, hand: list[Kind]) -> bool:
    """Return whether the active seat, holding `hand`, would bring them by leaving this phase."""
    if not position.reinforcements or position.active != _TRAVELLER:
        return False
    if position.phase != PLACING:
        return position.phase == DRAWING
    cards = [position.cards[kind] for kind in hand]
    return any(card.type != ACTION and placements(position, _TRAVELLER, card) for card in cards)


def before_leaving_phase(state: State, log: EventLog) -> None:
    if would_keep_back(state, state.hands[state.active]):
        _send(state, "a card was kept back", log)


def as_turn_ends(state: State, log: EventLog) -> None:
    if state.active == _TRAVELLER and quiet_rounds(state) >= STAND_OFF_ROUNDS:
        _send(state, f"{quiet_rounds(state)} rounds passed without progress", log)


def _send(state: State, cause: str, log: EventLog) -> None:
    """Give the opponent its first undealt field card, if it has any left."""
    undealt = state.face_down[_OPPONENT].copy()  # Copies of the state share the undealt cards.
    for kind in undealt:
        if state.cards[kind].type == FIELD:
            undealt.remove(kind)
            state.face_down = [state.face_down[_TRAVELLER], undealt]
            state.hands[_OPPONENT].append(kind)
            if log is not None:
                log.append(events.reinforced(_OPPONENT, cause))
                log.append(events.picked_up(state, _OPPONENT, [kind]))
            return

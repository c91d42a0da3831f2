"""Turns a position into the numbers (features) that the evaluator takes as input.

The position is late in a turn or between two turns. It is described from the side of the *ending
seat*, whose turn is ending or has just ended. Only the features of the cards in hand depend on
which seat is the viewer.
"""

from typing import Final

from ai.evaluator.features import Features, FeaturesOrScore
from ai.games.manifest_jungle.bots.card_features import CardFeatures
from ai.games.manifest_jungle.bots.map_features import MapFeatures, map_features
from engine.games.manifest_jungle.cards import JINX, OWN_TURN, SILENCE, TRUCE
from engine.games.manifest_jungle.moves import ACTIONS
from engine.games.manifest_jungle.state import State
from engine.setup import Seat

TURN_OVER: Final = "over"
"""The value of the `phase` argument of `features` when the turn has no phase left."""


def features(
    state: State, viewer: Seat, ending_seat: Seat, phase: str, card_features: CardFeatures
) -> FeaturesOrScore:
    """Return the evaluator's input for the state as `viewer` knows it.

    `ending_seat` is the seat whose turn is ending, and `phase` is its next phase: `ACTIONS`,
    `COMBAT` or `TURN_OVER`. If the game has ended, return the viewer's score instead.
    """
    if state.outcome is not None:
        return state.outcome.score(viewer)
    other, turn = 1 - ending_seat, state.turn - (state.turn > 0 and state.active != ending_seat)
    on_map = map_features(state, ending_seat, turn, phase != TURN_OVER, card_features)
    may_play = phase == ACTIONS and state.turn > 0 and SILENCE not in state.limits[ending_seat]
    limits = state.limits[other]
    table: list[float] = [
        float(viewer == ending_seat),
        float(state.turn == 0),
        float(may_play and any(state.cards[k].when == OWN_TURN for k in state.hands[ending_seat])),
        float(min(turn, 80)),
        float(max(0, turn - state.last_progress_turn)),
        float(TRUCE in limits),
        float(SILENCE in limits),
        float(limits.get(JINX, 0)),
    ]
    table += on_map.race
    for seat in (ending_seat, other):
        table += on_map.armies[seat]
        table += card_features.for_seat(state, seat, viewer)
    for seat in (ending_seat, other):
        table += _newcomer_features(state, seat, viewer, on_map, card_features)
    table += on_map.charms
    return Features(table, on_map.units, viewer != ending_seat, bool(on_map.charms))


def _newcomer_features(
    state: State, seat: Seat, viewer: Seat, on_map: MapFeatures, card_features: CardFeatures
) -> list[float]:
    """Return the features of the units that the seat may yet place, and of their race home."""
    chance, expected = card_features.held_back(state, seat, viewer)
    journeys = card_features.journeys(state, seat)
    enemy_home, enemy_guard = on_map.turns_home[1 - seat], on_map.turns_to_guard[1 - seat]
    usual = (journeys[0] + journeys[1]) / 2
    wins_race, is_unguarded = _ramp(enemy_home - usual), _ramp(enemy_guard - usual)
    to_be_drawn = 1 - 0.5 ** float(len(state.reserves[seat]))
    row = [
        chance,
        expected,
        float(enemy_home),
        chance * wins_race,
        chance * is_unguarded,
        chance * wins_race * is_unguarded,
        chance * _ramp(enemy_home - journeys[2]),
        to_be_drawn * wins_race,
        to_be_drawn * is_unguarded,
    ]
    return row + journeys


def _ramp(lead: float) -> float:
    """Return a number that rises from 0 to 1 as a lead in turns goes from -4 to 4."""
    return max(0.0, min(1.0, 0.5 + lead / 8))

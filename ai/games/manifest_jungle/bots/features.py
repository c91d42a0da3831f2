"""Turns a position into the numbers (features) that the evaluator takes as input.

The position is late in a turn or between two turns. It is described from the side of the *ending
seat*, whose turn is ending or has just ended. Only the features of the cards in hand depend on
which seat is the viewer.
"""

from collections.abc import Callable
from typing import Final

from ai.evaluator.features import Features, FeaturesOrScore
from ai.games.manifest_jungle.bots.card_features import CardFeatures
from ai.games.manifest_jungle.bots.outlook import HORIZON, UnitOutlook, race_chances, unit_outlooks
from engine.games.manifest_jungle.cards import JINX, OWN_TURN, SILENCE, TRUCE
from engine.games.manifest_jungle.moves import ACTIONS
from engine.games.manifest_jungle.state import State
from engine.games.manifest_jungle.units import is_snare
from engine.setup import Seat

TURN_OVER: Final = "over"
"""The value of the `phase` argument of `features` when the turn has no phase left."""
_UNIT_FEATURES: Final = 44
"""The length of the vector of numbers that describes one unit to the evaluator."""
_TURNS_HOME_FEATURES: Final = [
    [float(turns), float(turns == 0), float(turns <= 1), float(turns <= 2), float(min(turns, 6))]
    for turns in range(HORIZON + 1)
]
"""The features of a unit that needs each number of turns to reach its portal."""

FeatureFunction = Callable[[State, Seat, Seat, str, CardFeatures], FeaturesOrScore]
"""A function that computes a position's features: `features`, or a cached version of it."""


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
    sides = unit_outlooks(state, ending_seat, turn, may_attack=phase != TURN_OVER)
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
    table += race_chances(sides[other], sides[ending_seat])
    for seat in (ending_seat, other):
        table += _army_features(state, seat, sides[seat])
        table += card_features.for_seat(state, seat, viewer)
    parts = [
        _unit_features(state, unit, seat == ending_seat, card_features)
        for seat in (ending_seat, other)
        for unit in sides[seat]
    ]
    return Features(table, parts or [[0.0] * _UNIT_FEATURES], viewer != ending_seat)


def _army_features(state: State, seat: Seat, units: list[UnitOutlook]) -> list[float]:
    """Return the features that sum up one seat's units, such as their number and total power."""
    goal = state.portals[seat]
    soonest, strongest, total_power, best_escape, guard_strength = HORIZON, 0, 0, 0.0, 0
    for unit in units:
        soonest, strongest = min(soonest, unit.turns_home), max(strongest, unit.power)
        total_power, best_escape = total_power + unit.power, max(best_escape, unit.escape_chance)
        if unit.turns_to_guard == 0:
            guard_strength = unit.power + unit.unit.traits.defence + 1
    return [
        float(bool(units)),
        float(len(units)),
        float(total_power),
        float(strongest),
        float(soonest),
        float(min(soonest, 3)),
        best_escape,
        float(guard_strength),
        float(len(state.board.beside[goal])),
        float(sum([owner == seat for owner, _ in state.affixed.values()])),
    ]


def _unit_features(
    state: State, outlook: UnitOutlook, turn_is_ending: bool, card_features: CardFeatures
) -> list[float]:
    """Return one unit's features. `turn_is_ending` says whether its owner's turn is ending."""
    unit, space = outlook.unit, outlook.space
    traits, friends = unit.traits, state.units[unit.seat]
    steps = state.board.distances(state.portals[unit.seat])
    adjacent_friends = steps_forward = possible_merges = 0
    for near in state.board.beside[space]:
        friend = friends.get(near)
        if friend is not None:
            adjacent_friends += 1
            possible_merges += traits.can_merge(friend.traits)
        elif steps[near] < steps[space] and not is_snare(state, unit.seat, near):
            steps_forward += 1
    row = [float(turn_is_ending), float(outlook.power), float(outlook.temporary_power)]
    row += card_features.for_unit(state, unit)
    row.append(float(outlook.held))
    row += _TURNS_HOME_FEATURES[outlook.turns_home]
    row += [
        float(min(steps[space], 2 * HORIZON)),
        float(outlook.detour),
        float(outlook.turns_to_guard),
        float(outlook.turns_to_guard == 0),
        float(outlook.turns_to_guard <= 1),
        float(outlook.time_to_spare),
        outlook.survival_chance,
        outlook.escape_chance,
        float(outlook.nearest_enemy),
        outlook.worst_danger,
        outlook.total_danger,
        outlook.attackers_risk,
        outlook.kill_chance,
        outlook.attack_gain,
        outlook.kill_chance_now,
        outlook.risk_now,
        outlook.attack_gain_now,
        outlook.danger_now,
        float(adjacent_friends),
        float(possible_merges),
        float(steps_forward),
        float(len(state.board.beside[space])),
    ]
    return row

"""The evaluator's features that depend only on what is on the map, and not on any hand.

They take most of the time, and a search meets the same map again in many of its trials, so they are
cached.
"""

from collections.abc import Hashable
from typing import Final, NamedTuple

from ai.games.manifest_jungle.bots import charm_features
from ai.games.manifest_jungle.bots.card_features import CardFeatures
from ai.games.manifest_jungle.bots.outlook import HORIZON, UnitOutlook, race_chances, unit_outlooks
from engine.games.manifest_jungle.state import State
from engine.games.manifest_jungle.units import is_snare
from engine.setup import Seat

_UNIT_FEATURES: Final = 44
"""The length of the vector of numbers that describes one unit to the evaluator."""
_TURNS_HOME_FEATURES: Final = [
    [float(turns), float(turns == 0), float(turns <= 1), float(turns <= 2), float(min(turns, 6))]
    for turns in range(HORIZON + 1)
]
"""The features of a unit that needs each number of turns to reach its portal."""

_MOST_CACHED: Final = 1500


class MapFeatures(NamedTuple):
    """The features of the units on the map. Each list of two is indexed by seat."""

    race: list[float]
    """Who would win if every unit ran straight for its portal."""
    armies: list[list[float]]
    """The features that sum up each seat's units."""
    units: list[list[float]]
    """A row for each unit, with those of the seat whose turn is ending first."""
    turns_home: list[int]
    """The fewest turns in which one of each seat's units could reach its portal."""
    turns_to_guard: list[int]
    """The fewest turns in which one of each seat's units could block the opponent's portal."""
    charms: list[float]
    """The charm network's further features of both seats, or none at an ordinary table."""


_cache: dict[Hashable, MapFeatures] = {}


def map_features(
    state: State, ending_seat: Seat, turn: int, may_attack: bool, card_features: CardFeatures
) -> MapFeatures:
    """Return the features of the units as they stand at the end of turn number `turn`.

    That turn is `ending_seat`'s, and `may_attack` says whether its attacks are still to come.
    """
    key = (
        (
            card_features,
            state.design is None,
            state.board,
            tuple(state.portals),
            tuple(state.affixed.items()),
        ),
        (ending_seat, turn, frozenset(state.attacked) if may_attack else None, state.charms),
        (tuple(state.units[0].items()), tuple(state.limits[0].items())),
        (tuple(state.units[1].items()), tuple(state.limits[1].items())),
    )
    found = _cache.get(key)
    if found is None:
        if len(_cache) >= _MOST_CACHED:
            _cache.clear()
        sides = unit_outlooks(state, ending_seat, turn, may_attack)
        found = _cache[key] = _features_of(state, ending_seat, turn, sides, card_features)
    return found


def _features_of(
    state: State,
    ending_seat: Seat,
    turn: int,
    sides: list[list[UnitOutlook]],
    card_features: CardFeatures,
) -> MapFeatures:
    """Return the features of both seats' units, given their outlooks."""
    rows = [
        _unit_features(state, unit, seat == ending_seat, card_features)
        for seat in (ending_seat, 1 - ending_seat)
        for unit in sides[seat]
    ]
    charms: list[float] = []
    width = _UNIT_FEATURES
    if charm_features.needs_charm_network(state):
        width += charm_features.UNIT_FEATURES
        for row, unit in zip(rows, sides[ending_seat] + sides[1 - ending_seat], strict=True):
            row += charm_features.unit_features(state, unit, turn)
        for seat in (ending_seat, 1 - ending_seat):
            charms += charm_features.side_features(state, seat, sides[seat])
    return MapFeatures(
        race_chances(sides[1 - ending_seat], sides[ending_seat]),
        [_army_features(state, seat, sides[seat]) for seat in (0, 1)],
        rows or [[0.0] * width],
        [min([2 * HORIZON] + [unit.journey for unit in side]) for side in sides],
        [min([HORIZON] + [unit.turns_to_guard for unit in side]) for side in sides],
        charms,
    )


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

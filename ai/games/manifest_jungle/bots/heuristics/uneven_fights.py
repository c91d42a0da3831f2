"""Decides when a unit should avoid a fight at bad odds, and when it must take one or lose."""

from typing import Final

from ai.games.manifest_jungle.bots.heuristics.unit_values import (
    can_attack_next_turn,
    turns_home,
    turns_to,
)
from engine.games.manifest_jungle.board import GRID_DISTANCE, UNREACHABLE, Space
from engine.games.manifest_jungle.cards import ADD, BOOST, PARRY, STRIKE
from engine.games.manifest_jungle.odds import attack_strength, defence_strength
from engine.games.manifest_jungle.state import State, StateOrView, Unit

_OUTMATCHED: Final = 2
"""How much more an enemy must add to its combat die than a unit does to count as far stronger.

With this lead, the weaker unit is destroyed five times in six.
"""


def ability_boost(position: StateOrView, unit: Unit, space: Space) -> int:
    """Return the largest power boost that a friend's ability could give the unit on `space`."""
    most = 0
    for start, friend in position.units[unit.seat].items():
        for kind in friend.cards:
            card = position.cards[kind]
            if (
                card.effect == BOOST
                and friend is not unit
                and GRID_DISTANCE[start][space] <= card.reach
            ):
                most = max(most, card.amount)
    return most


def is_death_trap(state: State, unit: Unit, space: Space) -> bool:
    """Return whether the unit would be alone and in range of a far stronger enemy on `space`.

    The enemy must be far stronger whichever of the two attacks, with its friends' abilities, and
    even after the best card in the active seat's hand.
    """
    for start, enemy in state.units[1 - unit.seat].items():
        apart = GRID_DISTANCE[start][space]
        if apart > enemy.traits.range:
            continue
        strength = attack_strength(state, enemy, start) + ability_boost(state, enemy, start)
        lead = strength - enemy.boost - defence_strength(state, unit, space)
        if apart <= unit.traits.range:
            defending = defence_strength(state, enemy, start) - attack_strength(state, unit, space)
            lead = min(lead, defending)
        if lead - _best_card_bonus(state) >= _OUTMATCHED and not _friend_can_attack(
            state, unit, start
        ):
            return True
    return False


def last_resort_targets(state: State) -> list[Space]:
    """Return the spaces of the enemies that the active seat must attack, at any odds, or lose.

    They are the enemies that will reach their portal first and cannot be blocked, and any that bar
    the seat's own way. The list is empty unless the seat is losing the race.
    """
    seat = state.active
    friends, enemies = state.units[seat], state.units[1 - seat]
    if state.reserves[seat] or not friends:  # A unit that is yet to come may guard the portal.
        return []
    goal, enemy_portal = state.portals[seat], state.portals[1 - seat]
    turns_to_guard = min(
        [turns_to(state, unit, space, enemy_portal) for space, unit in friends.items()]
    )
    own_turns = min(
        [_turns_avoiding_enemies(state, unit, space) for space, unit in friends.items()]
    )
    runners = [
        s
        for s, unit in enemies.items()
        if turns_home(state, unit, s) < min(own_turns, turns_to_guard)
    ]
    if not runners or own_turns <= min(
        [turns_home(state, u, space) for space, u in friends.items()]
    ):
        return runners
    steps = state.board.distances(goal)
    foremost = min([steps[space] for space in friends])
    return runners + [space for space in enemies if steps[space] < foremost]


def _turns_avoiding_enemies(state: State, unit: Unit, space: Space) -> int:
    """Return the turns that the unit on `space` needs to reach its portal by going round enemies.

    Return `UNREACHABLE` if they bar every route.
    """
    goal, enemies = state.portals[unit.seat], state.units[1 - unit.seat]
    steps = state.board.distances_avoiding(goal, unit.traits.diagonal, enemies)[space]
    return (
        UNREACHABLE if goal in enemies or steps == UNREACHABLE else -(-steps // unit.traits.steps)
    )


def _best_card_bonus(state: State) -> int:
    """Return the largest bonus that one card in the active seat's hand can add in a combat."""
    hand = [state.cards[kind] for kind in state.hands[state.active]]
    return max([0, *[card.amount for card in hand if card.effect in (STRIKE, PARRY, ADD)]])


def _friend_can_attack(state: State, unit: Unit, target: Space) -> bool:
    """Return whether a friend of the unit could also attack `target` on its next turn."""
    return any(
        friend.id != unit.id and can_attack_next_turn(state, friend, space, target)
        for space, friend in state.units[unit.seat].items()
    )

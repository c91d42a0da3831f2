"""Fights at long odds: when to keep out of one, and when there is no other hope."""

from typing import Final

from ai.games.manifest_jungle.bots.heuristics.unit_values import can_strike, turns_home, turns_to
from engine.games.manifest_jungle.board import APART, FAR, Space
from engine.games.manifest_jungle.cards import ADD, BOOST, PARRY, STRIKE
from engine.games.manifest_jungle.odds import attack_strength, defence_strength
from engine.games.manifest_jungle.state import Position, State, Unit

_OUTMATCHED: Final = 2
"""The lead at which the weaker unit is discarded five times in six."""


def backing(position: Position, unit: Unit, space: Space) -> int:
    """The most that a friend's ability could add to the unit's power there."""
    most = 0
    for start, friend in position.units[unit.seat].items():
        for kind in friend.cards:
            card = position.cards[kind]
            if card.effect == BOOST and friend is not unit and APART[start][space] <= card.reach:
                most = max(most, card.amount)
    return most


def _lead_over(position: Position, start: Space, unit: Unit, space: Space) -> int:
    """The lead that the enemy on `start` could muster, to attack the unit on `space`."""
    enemy = position.units[1 - unit.seat][start]
    strength = attack_strength(position, enemy, start) + backing(position, enemy, start)
    return strength - enemy.boost - defence_strength(position, unit, space)


def is_death_trap(state: State, unit: Unit, space: Space) -> bool:
    """Whether the unit would be alone there with an enemy who outmatches it, whoever attacks."""
    for start, enemy in state.units[1 - unit.seat].items():
        apart = APART[start][space]
        if apart > enemy.traits.range:
            continue
        lead = _lead_over(state, start, unit, space)
        if apart <= unit.traits.range:
            defending = defence_strength(state, enemy, start) - attack_strength(state, unit, space)
            lead = min(lead, defending)
        if lead - _best_card(state) >= _OUTMATCHED and not _has_company(state, unit, start):
            return True
    return False


def last_hopes(state: State) -> list[Space]:
    """The enemies to fight at any odds, if the active side will otherwise lose the race.

    They are those who would be home first, and those who bar its own way.
    """
    seat = state.active
    friends, enemies = state.units[seat], state.units[1 - seat]
    if state.reserves[seat] or not friends:  # A unit that is yet to come may guard the portal.
        return []
    goal, post = state.portals[seat], state.portals[1 - seat]
    guard = min([turns_to(state, unit, space, post) for space, unit in friends.items()])
    mine = min([_turns_round(state, unit, space) for space, unit in friends.items()])
    runners = [s for s, unit in enemies.items() if turns_home(state, unit, s) < min(mine, guard)]
    if not runners or mine <= min([turns_home(state, u, space) for space, u in friends.items()]):
        return runners
    steps = state.board.distances(goal)
    foremost = min([steps[space] for space in friends])
    return runners + [space for space in enemies if steps[space] < foremost]


def _turns_round(state: State, unit: Unit, space: Space) -> int:
    """How many turns it needs to get home without a fight."""
    goal, enemies = state.portals[unit.seat], state.units[1 - unit.seat]
    steps = state.board.detours(goal, unit.traits.diagonal, enemies)[space]
    return FAR if goal in enemies or steps == FAR else -(-steps // unit.traits.steps)


def _best_card(state: State) -> int:
    """The most that a card in hand adds in a combat."""
    held = [state.cards[kind] for kind in state.hands[state.active]]
    return max([0, *[card.amount for card in held if card.effect in (STRIKE, PARRY, ADD)]])


def _has_company(state: State, unit: Unit, target: Space) -> bool:
    for space, friend in state.units[unit.seat].items():
        if friend.id != unit.id and can_strike(state, friend, space, target):
            return True
    return False

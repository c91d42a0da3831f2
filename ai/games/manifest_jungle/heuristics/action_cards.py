"""The rule-based bot's action cards and abilities: each is aimed where it gains the most."""

from collections.abc import Iterator
from typing import Final

from ai.games.manifest_jungle.heuristics.style import Style
from ai.games.manifest_jungle.heuristics.unit_values import (
    attack_gain,
    best_attack,
    danger,
    pressure,
    stake,
    turns_home,
)
from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.board import APART, NOWHERE, Space
from engine.games.manifest_jungle.cards import Card
from engine.games.manifest_jungle.effects import aims
from engine.games.manifest_jungle.moves import PLAY, USE, Move
from engine.games.manifest_jungle.state import State, Unit

_NEAR: Final = 3
"""Cards wait until a unit is this many steps from a portal or an enemy."""

Aim = tuple[float, Space, Space]
"""The gain, the target, and where it ends up."""


def card_moves(state: State, style: Style) -> Iterator[Move]:
    while options := card_options(state, style):
        gain, move = max(options)
        if gain <= style.thrift:
            return
        yield move


def card_options(state: State, style: Style) -> list[tuple[float, Move]]:
    """The sensible ways to play a card now, and what each gains."""
    kinds = [kind for kind in state.hands[state.active] if state.cards[kind].when == cards.OWN_TURN]
    if not kinds or _is_calm(state):
        return []
    return [
        (gain, Move(PLAY, kind, NOWHERE, target, to))
        for kind in kinds
        for gain, target, to in _aims(state, state.cards[kind], NOWHERE, style)
        if gain > 0
    ]


def use_options(state: State, user: Space, style: Style) -> list[tuple[float, Move]]:
    """What the unit there could usefully do instead of moving."""
    found = []
    for kind in state.units[state.active][user].cards:
        card = state.cards[kind]
        if card.effect and _is_near_enemy(state, user, card.reach + 2):
            for gain, target, to in _aims(state, card, user, style):
                if gain > 0:
                    found.append((gain, Move(USE, kind, user, target, to)))
    return found


def _is_near_enemy(state: State, space: Space, reach: int) -> bool:
    return any(APART[space][other] <= reach for other in state.units[1 - state.active])


def _is_calm(state: State) -> bool:
    for seat in (0, 1):
        steps = state.board.distances(state.portals[seat])
        for space, unit in state.units[seat].items():
            if steps[space] <= _NEAR * unit.traits.steps:
                return False
    for space in state.units[0]:
        for other in state.units[1]:
            if APART[space][other] < _NEAR:
                return False
    return True


def _aims(state: State, card: Card, user: Space, style: Style) -> list[Aim]:
    seat, effect = state.active, card.effect
    friends, enemies = state.units[seat], state.units[1 - seat]
    if effect == cards.COVER:
        spaces = [space for space in friends if _is_bare(state, space)]
        return [(_boost_gain(state, space, card.amount, style), space, NOWHERE) for space in spaces]
    if effect == cards.HAZARD:
        spaces = [space for space in enemies if _is_bare(state, space)]
        return [(_weaken_gain(state, s, card.amount, style), s, NOWHERE) for s in spaces]
    if effect == cards.SNARE:
        return _snares(state)
    return [
        (_gain(state, card, target, user if to == NOWHERE else to, style), target, to)
        for target, to in aims(state, seat, card, user)
    ]


def _gain(state: State, card: Card, target: Space, to: Space, style: Style) -> float:
    seat, effect = state.active, card.effect
    friends, enemies = state.units[seat], state.units[1 - seat]
    if effect == cards.BOOST:
        return _boost_gain(state, target, card.amount, style)
    if effect == cards.WEAKEN:
        return _weaken_gain(state, target, card.amount, style)
    if effect == cards.HOLD:
        enemy = enemies[target]
        return 0.0 if enemy.held_until > state.turn else _delay(turns_home(state, enemy, target))
    if effect == cards.DASH:
        return _advance(state, friends[target], target, to)
    if effect == cards.PUSH:
        return _dislodging(state, target, to) - _advance(state, enemies[target], target, to)
    if effect == cards.SWAP:
        mine = _advance(state, friends[to], to, target)
        return mine - _advance(state, enemies[target], target, to)
    return _limit_gain(state, card, style)


def _is_bare(state: State, space: Space) -> bool:
    return space not in state.affixed and space not in state.portals


def _advance(state: State, unit: Unit, space: Space, to: Space) -> float:
    """Half of the change in pressure: a card that only saves a step is better kept."""
    return (pressure(turns_home(state, unit, to)) - pressure(turns_home(state, unit, space))) / 2


def _delay(turns: int) -> float:
    """What it gains to cost an enemy one turn."""
    return (pressure(turns) - pressure(turns + 1)) / 2


def _dislodging(state: State, target: Space, to: Space) -> float:
    """Pushing a camper off the portal pays if a friend can step on before it is back."""
    seat = state.active
    if target != state.portals[seat]:
        return 0.0
    gone = _turns_back(state, target, to) > 1
    for space, unit in state.units[seat].items():
        if turns_home(state, unit, space) == 1 and gone:
            return pressure(1) / 2
    return 0.0


def _turns_back(state: State, target: Space, to: Space) -> float:
    return state.board.distances(target)[to] / state.units[1 - state.active][target].traits.steps


def _boost_gain(state: State, space: Space, amount: int, style: Style) -> float:
    unit = state.units[state.active][space]
    risk = stake(state, unit, space)
    attack = best_attack(state, unit, space, style, amount) - best_attack(state, unit, space, style)
    return (
        attack + (danger(state, unit, space, risk) - danger(state, unit, space, risk, amount)) / 2
    )


def _weaken_gain(state: State, target: Space, amount: int, style: Style) -> float:
    before = after = 0.0
    for space, unit in state.units[state.active].items():
        if APART[space][target] <= unit.traits.range:
            before = max(before, attack_gain(state, unit, space, target, style))
            after = max(after, attack_gain(state, unit, space, target, style, amount))
    return after - before


def _snares(state: State) -> list[Aim]:
    """In the way of an enemy near its portal, best where it has no other."""
    seat = state.active
    steps = state.board.distances(state.portals[1 - seat])
    options = []
    for space, enemy in state.units[1 - seat].items():
        ahead = [near for near in state.board.beside[space] if steps[near] < steps[space]]
        free = [near for near in ahead if near not in state.units[seat]]
        if free and _is_bare(state, free[0]):
            gain = pressure(turns_home(state, enemy, space)) / (len(free) + enemy.traits.diagonal)
            options.append((0.75 * gain, free[0], NOWHERE))
    return options


def _limit_gain(state: State, card: Card, style: Style) -> float:
    seat = state.active
    friends, limits = state.units[seat], state.limits[1 - seat]
    if card.effect == cards.JINX:
        rolling = state.units[1 - seat].get(state.portals[1 - seat])
        fights = sum(_boost_gain(state, space, card.amount, style) for space in friends)
        return fights + (card.amount if rolling and rolling.held_until <= state.turn else 0)
    if card.effect in limits:
        return 0.0
    at_risk = sum(danger(state, u, space, stake(state, u, space)) for space, u in friends.items())
    if card.effect == cards.TRUCE:
        return at_risk / 3
    # A silence, or a look at their hand, matters when their cards could decide something.
    tension = sum(best_attack(state, unit, space, style) for space, unit in friends.items())
    tension += at_risk + (pressure(1) if state.portals[seat] in friends else 0.0)
    return tension * min(2, len(state.hands[1 - seat])) / 8

"""The rule-based bot's action cards and abilities: each is aimed where it gains the most."""

from collections.abc import Iterator
from typing import Final

from ai.games.manifest_jungle.bots.heuristics.style import Style
from ai.games.manifest_jungle.bots.heuristics.unit_values import (
    attack_gain,
    best_attack,
    danger,
    delay_gain,
    new_unit,
    pressure,
    stake,
    turns_home,
    worth,
    wound_gain,
)
from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.board import APART, NOWHERE, Space
from engine.games.manifest_jungle.cards import Card, Effect
from engine.games.manifest_jungle.effects import aims
from engine.games.manifest_jungle.moves import PLAY, USE, Move
from engine.games.manifest_jungle.state import State, Unit
from engine.games.manifest_jungle.units import is_snare, tokens_left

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
        if card.effect and (card.token or _is_near_enemy(state, user, card.reach + 2)):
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
    found = _first_aims(state, card, user, style)
    if card.then is None:
        return found
    if cards.VOCABULARY[card.then.name].aim == cards.NOTHING:
        more = _limit_gain(state, card.then, style)
        return [(gain + more, target, to) for gain, target, to in found]
    return [
        (gain + _second_gain(state, card, card.then, target, to, style), target, to)
        for gain, target, to in found
    ]


def _first_aims(state: State, card: Card, user: Space, style: Style) -> list[Aim]:
    seat, effect = state.active, card.effect
    friends, enemies = state.units[seat], state.units[1 - seat]
    if effect == cards.COVER:
        spaces = [space for space in friends if _is_bare(state, space)]
        return [(_boost_gain(state, friends[s], s, card.amount, style), s, NOWHERE) for s in spaces]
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
        return _boost_gain(state, friends[target], target, card.amount, style)
    if effect == cards.WEAKEN:
        return _weaken_gain(state, target, card.amount, style)
    if effect == cards.WOUND:
        lasting = wound_gain(state, enemies[target], target, card.amount)
        return lasting + _weaken_gain(state, target, card.amount, style)
    if effect == cards.HOLD:
        return _hold_gain(state, enemies[target], target)
    if effect == cards.DASH:
        return _advance(state, friends[target], target, to)
    if effect == cards.PUSH:
        return _dislodging(state, target, to) - _advance(state, enemies[target], target, to)
    if effect == cards.SWAP:
        mine = _advance(state, friends[to], to, target)
        return mine - _advance(state, enemies[target], target, to)
    if effect == cards.SUMMON:
        return _summon_gain(state, _token(state, card), target, style)
    return _limit_gain(state, card.first, style)


def _second_gain(
    state: State, card: Card, second: Effect, target: Space, to: Space, style: Style
) -> float:
    """What a second effect gains on the unit at `target`, once the first has put it on `to`."""
    seat, space = state.active, target if to == NOWHERE else to
    if second.name == cards.BOOST:
        unit = _token(state, card) if card.token else state.units[seat][target]
        gain = _boost_gain(state, unit, space, second.amount, style)
        if space != target:  # A charge: the attack that it dashes into counts too.
            gain += best_attack(state, unit, space, style) - best_attack(state, unit, target, style)
        return gain
    enemy = state.units[1 - seat][target]
    if second.name == cards.HOLD:
        return _hold_gain(state, enemy, space)
    lasting = wound_gain(state, enemy, space, second.amount) if second.name == cards.WOUND else 0.0
    in_reach = card.effect != cards.PUSH  # After a swap the two are still side by side.
    return lasting + (_weaken_gain(state, target, second.amount, style) if in_reach else 0.0)


def _token(state: State, card: Card) -> Unit:
    return new_unit(state, state.active, tokens_left(state, state.active, card.token)[0])


def _is_bare(state: State, space: Space) -> bool:
    return space not in state.affixed and space not in state.portals


def _advance(state: State, unit: Unit, space: Space, to: Space) -> float:
    """Half of the change in pressure: a card that only saves a step is better kept."""
    return (pressure(turns_home(state, unit, to)) - pressure(turns_home(state, unit, space))) / 2


def _hold_gain(state: State, enemy: Unit, space: Space) -> float:
    return 0.0 if enemy.held_until > state.turn else delay_gain(turns_home(state, enemy, space))


def _summon_gain(state: State, token: Unit, space: Space, style: Style) -> float:
    """Any unit is worth having: best where it can fight or back up a friend, or else ahead."""
    turns = turns_home(state, token, space)
    gain = worth(token) + pressure(turns) / 2 - 0.02 * turns - is_snare(state, token.seat, space)
    if _is_near_enemy(state, space, _NEAR):
        friends = sum(near in state.units[token.seat] for near in state.board.beside[space])
        gain += best_attack(state, token, space, style) + 0.3 * friends * token.traits.support
        gain -= danger(state, token, space, worth(token)) / 2
    return gain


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


def _boost_gain(state: State, unit: Unit, space: Space, amount: int, style: Style) -> float:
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


def _limit_gain(state: State, effect: Effect, style: Style) -> float:
    seat = state.active
    friends, limits = state.units[seat], state.limits[1 - seat]
    if effect.name == cards.JINX:
        rolling = state.units[1 - seat].get(state.portals[1 - seat])
        fights = sum(_boost_gain(state, u, at, effect.amount, style) for at, u in friends.items())
        return fights + (effect.amount if rolling and rolling.held_until <= state.turn else 0)
    if effect.name in limits:
        return 0.0
    at_risk = sum(danger(state, u, space, stake(state, u, space)) for space, u in friends.items())
    if effect.name == cards.TRUCE:
        return at_risk / 3
    # A silence, or a look at their hand, matters when their cards could decide something.
    tension = sum(best_attack(state, unit, space, style) for space, unit in friends.items())
    tension += at_risk + (pressure(1) if state.portals[seat] in friends else 0.0)
    return tension * min(2, len(state.hands[1 - seat])) / 8

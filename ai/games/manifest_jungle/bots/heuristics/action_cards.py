"""How the rule-based bot chooses and aims action cards and abilities.

A *gain* is an estimated improvement in heuristic score, on the scale of `unit_values`.
"""

from collections.abc import Iterator
from typing import Final

from ai.games.manifest_jungle.bots.heuristics.style import Style
from ai.games.manifest_jungle.bots.heuristics.unit_values import (
    attack_gain,
    best_attack,
    danger,
    delay_gain,
    nearness_bonus,
    new_unit,
    turns_home,
    unit_value,
    value_at_stake,
    wound_gain,
)
from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.board import GRID_DISTANCE, NOWHERE, Space
from engine.games.manifest_jungle.cards import Card, Effect
from engine.games.manifest_jungle.effects import legal_targets
from engine.games.manifest_jungle.moves import PLAY, USE, Move
from engine.games.manifest_jungle.state import State, Unit
from engine.games.manifest_jungle.units import is_snare, tokens_left

_NEAR: Final = 3
"""The distance, in turns from a portal or steps from an enemy, that the bot counts as near.

The bot saves its action cards until some unit is about this close to one or the other.
"""

ScoredTarget = tuple[float, Space, Space]
"""One way to aim an effect: its heuristic gain, its target space, and where the target ends up."""


def card_moves(state: State, style: Style) -> Iterator[Move]:
    """Yield the active seat's action card plays, each time the one with the best heuristic gain.

    Stop when no gain exceeds `style.card_threshold`. The caller must apply each move to `state`.
    """
    while options := card_options(state, style):
        gain, move = max(options)
        if gain <= style.card_threshold:
            return
        yield move


def card_options(state: State, style: Style) -> list[tuple[float, Move]]:
    """Return each useful action card play for the active seat, with its heuristic gain."""
    kinds = [kind for kind in state.hands[state.active] if state.cards[kind].when == cards.OWN_TURN]
    if not kinds or _is_calm(state):
        return []
    return [
        (gain, Move(PLAY, kind, NOWHERE, target, to))
        for kind in kinds
        for gain, target, to in _scored_targets(state, state.cards[kind], NOWHERE, style)
        if gain > 0
    ]


def ability_options(state: State, user: Space, style: Style) -> list[tuple[float, Move]]:
    """Return each useful ability move of the unit on the space `user`, with its heuristic gain."""
    found = []
    for kind in state.units[state.active][user].cards:
        card = state.cards[kind]
        if card.effect and (card.token or _is_near_enemy(state, user, card.reach + 2)):
            for gain, target, to in _scored_targets(state, card, user, style):
                if gain > 0:
                    found.append((gain, Move(USE, kind, user, target, to)))
    return found


def _is_near_enemy(state: State, space: Space, reach: int) -> bool:
    """Return whether an enemy of the active seat is within `reach` steps of the space."""
    return any(GRID_DISTANCE[space][other] <= reach for other in state.units[1 - state.active])


def _is_calm(state: State) -> bool:
    """Return whether every unit is far from all enemies, and from the portal that it must reach."""
    for seat in (0, 1):
        steps = state.board.distances(state.portals[seat])
        for space, unit in state.units[seat].items():
            if steps[space] <= _NEAR * unit.traits.steps:
                return False
    for space in state.units[0]:
        for other in state.units[1]:
            if GRID_DISTANCE[space][other] < _NEAR:
                return False
    return True


def _scored_targets(state: State, card: Card, user: Space, style: Style) -> list[ScoredTarget]:
    """Return each way to aim the card, with the combined gain of its first and second effects.

    `user` is the space of the unit that uses the card's ability, or `NOWHERE` for an action card.
    """
    found = _first_effect_targets(state, card, user, style)
    if card.then is None:
        return found
    if cards.EFFECT_USAGE[card.then.name].aim == cards.NOTHING:
        second_gain = _restriction_gain(state, card.then, style)
        return [(gain + second_gain, target, to) for gain, target, to in found]
    return [
        (gain + _second_effect_gain(state, card, card.then, target, to, style), target, to)
        for gain, target, to in found
    ]


def _first_effect_targets(
    state: State, card: Card, user: Space, style: Style
) -> list[ScoredTarget]:
    """Return each target that the card could be played on, scored by its first effect alone."""
    seat, effect = state.active, card.effect
    friends, enemies = state.units[seat], state.units[1 - seat]
    if effect == cards.COVER:
        spaces = [space for space in friends if _can_affix(state, space)]
        return [(_boost_gain(state, friends[s], s, card.amount, style), s, NOWHERE) for s in spaces]
    if effect == cards.HAZARD:
        spaces = [space for space in enemies if _can_affix(state, space)]
        return [(_weaken_gain(state, s, card.amount, style), s, NOWHERE) for s in spaces]
    if effect == cards.SNARE:
        return _snare_targets(state)
    return [
        (_first_effect_gain(state, card, target, user if to == NOWHERE else to, style), target, to)
        for target, to in legal_targets(state, seat, card, user)
    ]


def _first_effect_gain(state: State, card: Card, target: Space, to: Space, style: Style) -> float:
    """Return the heuristic gain of aiming the card's first effect at `target`.

    `to` is where the target ends up, if the effect moves it.
    """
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
        return _movement_gain(state, friends[target], target, to)
    if effect == cards.PUSH:
        return _unblocking_gain(state, target, to) - _movement_gain(
            state, enemies[target], target, to
        )
    if effect == cards.SWAP:
        mine = _movement_gain(state, friends[to], to, target)
        return mine - _movement_gain(state, enemies[target], target, to)
    if effect == cards.SUMMON:
        return _summon_gain(state, _summoned_unit(state, card), target, style)
    return _restriction_gain(state, card.first, style)


def _second_effect_gain(
    state: State, card: Card, second: Effect, target: Space, to: Space, style: Style
) -> float:
    """Return the heuristic gain of a card's second effect on the unit at `target`.

    `to` is where the first effect moved that unit, or `NOWHERE` if it did not.
    """
    seat, space = state.active, target if to == NOWHERE else to
    if second.name == cards.BOOST:
        unit = _summoned_unit(state, card) if card.token else state.units[seat][target]
        gain = _boost_gain(state, unit, space, second.amount, style)
        if space != target:  # The unit has dashed, so any better attack from there counts too.
            gain += best_attack(state, unit, space, style) - best_attack(state, unit, target, style)
        return gain
    enemy = state.units[1 - seat][target]
    if second.name == cards.HOLD:
        return _hold_gain(state, enemy, space)
    lasting = wound_gain(state, enemy, space, second.amount) if second.name == cards.WOUND else 0.0
    in_reach = card.effect != cards.PUSH  # After a swap the two are still side by side.
    return lasting + (_weaken_gain(state, target, second.amount, style) if in_reach else 0.0)


def _summoned_unit(state: State, card: Card) -> Unit:
    """Return the unit that the card would summon for the active seat."""
    return new_unit(state, state.active, tokens_left(state, state.active, card.token)[0])


def _can_affix(state: State, space: Space) -> bool:
    """Return whether an action card may be laid on the space: it has no card, and is no portal."""
    return space not in state.affixed and space not in state.portals


def _movement_gain(state: State, unit: Unit, space: Space, to: Space) -> float:
    """Return the heuristic gain to the unit's owner if an effect moves it from `space` to `to`.

    It is only half of the change in the unit's value, so that a card is not spent to save one step.
    """
    return (
        nearness_bonus(turns_home(state, unit, to)) - nearness_bonus(turns_home(state, unit, space))
    ) / 2


def _hold_gain(state: State, enemy: Unit, space: Space) -> float:
    """Return the heuristic gain of making the enemy miss its next move; 0 if it already must."""
    return 0.0 if enemy.held_until > state.turn else delay_gain(turns_home(state, enemy, space))


def _summon_gain(state: State, token: Unit, space: Space, style: Style) -> float:
    """Return the heuristic gain of summoning the token on this space.

    Any unit is worth having, and more so near the portal that it must reach, or where it can attack
    or support a friend.
    """
    turns = turns_home(state, token, space)
    gain = (
        unit_value(token)
        + nearness_bonus(turns) / 2
        - 0.02 * turns
        - is_snare(state, token.seat, space)
    )
    if _is_near_enemy(state, space, _NEAR):
        friends = sum(near in state.units[token.seat] for near in state.board.beside[space])
        gain += best_attack(state, token, space, style) + 0.3 * friends * token.traits.support
        gain -= danger(state, token, space, unit_value(token)) / 2
    return gain


def _unblocking_gain(state: State, target: Space, to: Space) -> float:
    """Return the heuristic gain of pushing an enemy off the portal that the active seat must reach.

    The enemy goes from `target` to `to`. The gain is 0 unless `target` is that portal, and a friend
    can step on to it before the enemy returns.
    """
    seat = state.active
    if target != state.portals[seat]:
        return 0.0
    turns_to_return = state.board.distances(target)[to] / state.units[1 - seat][target].traits.steps
    can_step_on = any(turns_home(state, unit, at) == 1 for at, unit in state.units[seat].items())
    return nearness_bonus(1) / 2 if can_step_on and turns_to_return > 1 else 0.0


def _boost_gain(state: State, unit: Unit, space: Space, amount: int, style: Style) -> float:
    """Return the heuristic gain, in attack and defence, of giving the unit `amount` more power."""
    risk = value_at_stake(state, unit, space)
    attack = best_attack(state, unit, space, style, amount) - best_attack(state, unit, space, style)
    return (
        attack + (danger(state, unit, space, risk) - danger(state, unit, space, risk, amount)) / 2
    )


def _weaken_gain(state: State, target: Space, amount: int, style: Style) -> float:
    """Return the heuristic gain of taking `amount` power from the enemy on `target`.

    It is the rise in the expected gain of the active seat's best attack on that enemy.
    """
    before = after = 0.0
    for space, unit in state.units[state.active].items():
        if GRID_DISTANCE[space][target] <= unit.traits.range:
            before = max(before, attack_gain(state, unit, space, target, style))
            after = max(after, attack_gain(state, unit, space, target, style, amount))
    return after - before


def _snare_targets(state: State) -> list[ScoredTarget]:
    """Return a space in front of each enemy for a snare (trap card), with its heuristic gain.

    The gain is highest for an enemy that is near its portal and has no other way forward.
    """
    seat = state.active
    steps = state.board.distances(state.portals[1 - seat])
    options = []
    for space, enemy in state.units[1 - seat].items():
        ahead = [near for near in state.board.beside[space] if steps[near] < steps[space]]
        free = [near for near in ahead if near not in state.units[seat]]
        if free and _can_affix(state, free[0]):
            gain = nearness_bonus(turns_home(state, enemy, space)) / (
                len(free) + enemy.traits.diagonal
            )
            options.append((0.75 * gain, free[0], NOWHERE))
    return options


def _restriction_gain(state: State, effect: Effect, style: Style) -> float:
    """Return the heuristic gain of an effect that hampers the opposing player.

    It lowers their dice (jinx), forbids their attacks (truce) or action cards (silence), or shows
    their hand (reveal).
    """
    seat = state.active
    friends, limits = state.units[seat], state.limits[1 - seat]
    if effect.name == cards.JINX:
        rolling = state.units[1 - seat].get(state.portals[1 - seat])
        fights = sum(_boost_gain(state, u, at, effect.amount, style) for at, u in friends.items())
        return fights + (effect.amount if rolling and rolling.held_until <= state.turn else 0)
    if effect.name in limits:
        return 0.0
    at_risk = sum(
        danger(state, u, space, value_at_stake(state, u, space)) for space, u in friends.items()
    )
    if effect.name == cards.TRUCE:
        return at_risk / 3
    # A silence or a reveal matters only when the opponent's cards could decide something.
    tension = sum(best_attack(state, unit, space, style) for space, unit in friends.items())
    tension += at_risk + (nearness_bonus(1) if state.portals[seat] in friends else 0.0)
    return tension * min(2, len(state.hands[1 - seat])) / 8

"""Applies the effects of action cards played in turn (M12), abilities and discarded units."""

from dataclasses import replace

from engine.events import EventLog
from engine.games.manifest_jungle import charm_rules, events, movement, ties
from engine.games.manifest_jungle.board import GRID_DISTANCE, NOWHERE, Space
from engine.games.manifest_jungle.cards import (
    BOOST,
    DASH,
    EFFECT_USAGE,
    FREE_SPACE,
    FRIEND,
    GROUND,
    HOLD,
    JINX,
    NOTHING,
    PUSH,
    SILENCE,
    SUMMON,
    SWAP,
    TRUCE,
    WEAKEN,
    WOUND,
    Card,
    Effect,
)
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import Affixed, State, Unit
from engine.games.manifest_jungle.units import can_summon_on, is_held, reachable, tokens_left
from engine.setup import Seat


def legal_targets(
    state: State, seat: Seat, card: Card, user: Space = NOWHERE
) -> list[tuple[Space, Space]]:
    """Return each legal way to aim the card's effect, as the `target` and `to` of a move.

    `user` is the space of the unit that uses the card's ability, or `NOWHERE` for an action card.
    """
    aim = EFFECT_USAGE[card.effect].aim
    if aim == NOTHING:
        return [(NOWHERE, NOWHERE)]
    if aim == GROUND:
        bare = state.board.spaces.difference(state.portals, state.affixed)
        return [(space, NOWHERE) for space in sorted(bare)]
    if aim == FREE_SPACE:
        return [(space, NOWHERE) for space in _summon_spaces(state, seat, card, user)]
    units = state.units[seat if aim == FRIEND else 1 - seat]
    spaces = sorted(s for s in units if user == NOWHERE or 0 < GRID_DISTANCE[user][s] <= card.reach)
    if card.effect in (DASH, PUSH):
        return [
            (space, to)
            for space in spaces
            for to in _shift_destinations(state, card, units[space], space)
        ]
    if card.effect == SWAP and user == NOWHERE:
        free = [s for s, unit in state.units[seat].items() if not is_held(state, unit)]
        return [(s, to) for s in spaces for to in state.board.beside[s] if to in free]
    return [(space, NOWHERE) for space in spaces]


def _summon_spaces(state: State, seat: Seat, card: Card, user: Space) -> list[Space]:
    """Return the spaces on which the card could summon its token, an extra unit kept aside.

    They are in reach of the unit on the space `user`. If `user` is `NOWHERE`, as for an action
    card, they are beside any of the seat's units.
    """
    if not tokens_left(state, seat, card.token):
        return []
    if user == NOWHERE:
        near = {space for friend in state.units[seat] for space in state.board.beside[friend]}
    else:
        near = {space for space in state.board.spaces if GRID_DISTANCE[user][space] <= card.reach}
    return sorted(space for space in near if can_summon_on(state, space))


def _shift_destinations(state: State, card: Card, unit: Unit, space: Space) -> list[Space]:
    """Return the spaces to which the card could move the unit on `space`.

    The card's effect is a dash (extra steps for a friendly unit) or a push (moving an enemy).
    """
    if card.effect == PUSH:
        return reachable(state, unit, space, card.amount, False, False)
    if is_held(state, unit):
        return []
    return reachable(state, unit, space, card.amount, unit.traits.diagonal, False)


def spend(state: State, seat: Seat, move: Move, log: EventLog) -> Card:
    """Take the move's action card from the seat's hand, and return it without applying its effect.

    The card is discarded, or affixed to (left on) its target space. If it says so, the opponent
    shows their hand.
    """
    card = state.cards[move.card]
    movement.take_from_hand(state, seat, move.card)
    if log is not None:
        log.append(events.played(state, seat, move))
        if state.charms:
            log.extend(charm_rules.told_of_card(state, seat, move.card))
    if EFFECT_USAGE[card.effect].aim == GROUND:
        state.affixed[move.target] = Affixed(seat, move.card)
    else:
        state.discards[seat].append(move.card)
    if card.reveals:
        state.shown[1 - seat] = sorted(state.hands[1 - seat])
        if log is not None:
            log.append(events.showed(state, 1 - seat))
    return card


def play(state: State, seat: Seat, move: Move, log: EventLog) -> None:
    """Play an action card in the seat's own action phase, and apply its effects."""
    card = spend(state, seat, move, log)
    _apply_effect(state, seat, card.first, move.target, move.to, log)
    if card.then:  # The second effect follows the unit that the first one moved (ruling M20).
        target = move.target if move.to == NOWHERE else move.to
        _apply_effect(state, seat, card.then, target, NOWHERE, log)
        if log is not None:
            log.extend(events.followed_up(state, seat, card, target))
    ties.record_progress(state)


def use(state: State, seat: Seat, move: Move, log: EventLog) -> None:
    """Apply a move in which one of the seat's units uses its ability instead of moving."""
    card = state.cards[move.card]
    state.moved.add(state.units[seat][move.unit].id)
    if move.unit == state.portals[seat]:
        state.may_roll = False
    if log is not None:
        log.append(events.used(state, seat, move))
    to = move.unit if card.effect == SWAP else move.to
    _apply_effect(state, seat, card.first, move.target, to, log)


def after_discard(
    state: State, discarded: Unit, space: Space, enemy_space: Space, log: EventLog
) -> None:
    """Apply the "when discarded" effects of a unit that was just discarded from `space` (M19).

    `enemy_space` is where the enemy that it fought stands, or `NOWHERE` if that was discarded too.
    """
    seat = discarded.seat
    for effect in discarded.traits.when_discarded:
        if effect.name == SUMMON:
            if can_summon_on(state, space) and tokens_left(state, seat, effect.token):
                _apply_effect(state, seat, effect, space, NOWHERE, log)
        elif enemy_space != NOWHERE:
            _apply_effect(state, seat, effect, enemy_space, NOWHERE, log)
            if log is not None:
                log.append(events.struck_back(state, discarded, effect, enemy_space))
                if state.charms and effect.name == WOUND:
                    log.extend(charm_rules.told_of_sting(state, discarded))


def _apply_effect(
    state: State, seat: Seat, effect: Effect, target: Space, to: Space, log: EventLog
) -> None:
    """Apply an effect that `seat` has played to the space `target`, or to the unit on it.

    `to` is where that unit ends up, if the effect moves it.
    """
    friends, enemies = state.units[seat], state.units[1 - seat]
    name, amount, token = effect
    if name == BOOST:
        friends[target] = replace(friends[target], boost=friends[target].boost + amount)
    elif name == WEAKEN:
        enemies[target] = replace(enemies[target], drain=enemies[target].drain + amount)
    elif name == WOUND:
        enemies[target] = replace(enemies[target], wounds=enemies[target].wounds + amount)
    elif name == HOLD:
        enemies[target] = movement.held(state, enemies[target])
    elif name == DASH:
        movement.shift(state, [(friends[target], target, to)], log)
    elif name == PUSH:
        movement.shift(state, [(enemies[target], target, to)], log)
    elif name == SWAP:
        movement.shift(state, [(friends[to], to, target), (enemies[target], target, to)], log)
    elif name == SUMMON:
        movement.summon(state, seat, token, target, log)
    elif name in (TRUCE, SILENCE, JINX):
        limits = state.limits[1 - seat]
        limits[name] = limits.get(name, 0) + amount

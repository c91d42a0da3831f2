"""Action cards played on one's own turn (M12), and abilities used instead of moving."""

from dataclasses import replace

from engine.events import EventLog
from engine.games.manifest_jungle import events, movement, ties
from engine.games.manifest_jungle.board import APART, NOWHERE, Space
from engine.games.manifest_jungle.cards import (
    BOOST,
    DASH,
    FRIEND,
    GROUND,
    HOLD,
    JINX,
    NOTHING,
    PUSH,
    SILENCE,
    SWAP,
    TRUCE,
    VOCABULARY,
    WEAKEN,
    Card,
)
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import Affixed, State
from engine.games.manifest_jungle.units import is_held, reachable
from engine.setup import Seat


def aims(state: State, seat: Seat, card: Card, user: Space = NOWHERE) -> list[tuple[Space, Space]]:
    """Each `target` and `to` that an effect can have: from the hand, or from the unit at `user`."""
    aim = VOCABULARY[card.effect].aim
    if aim == NOTHING:
        return [(NOWHERE, NOWHERE)]
    if aim == GROUND:
        bare = state.board.spaces.difference(state.portals, state.affixed)
        return [(space, NOWHERE) for space in sorted(bare)]
    units = state.units[seat if aim == FRIEND else 1 - seat]
    spaces = sorted(s for s in units if user == NOWHERE or 0 < APART[user][s] <= card.reach)
    if card.effect in (DASH, PUSH):
        return [
            (space, to)
            for space in spaces
            for to in _shifts(state, card, space, seat if aim == FRIEND else 1 - seat)
        ]
    if card.effect == SWAP and user == NOWHERE:
        free = [s for s, unit in state.units[seat].items() if not is_held(state, unit)]
        return [(s, to) for s in spaces for to in state.board.beside[s] if to in free]
    return [(space, NOWHERE) for space in spaces]


def _shifts(state: State, card: Card, space: Space, owner: Seat) -> list[Space]:
    unit = state.units[owner][space]
    if card.effect == PUSH:
        return reachable(state, unit, space, card.amount, False, False)
    if is_held(state, unit):
        return []
    return reachable(state, unit, space, card.amount, unit.traits.diagonal, False)


def spend(state: State, seat: Seat, move: Move, log: EventLog) -> Card:
    """What playing any action card involves, in turn or out of it."""
    card = state.cards[move.card]
    movement.take_from_hand(state, seat, move.card)
    if log is not None:
        log.append(events.played(state, seat, move))
    if VOCABULARY[card.effect].aim == GROUND:
        state.affixed[move.target] = Affixed(seat, move.card)
    else:
        state.discards[seat].append(move.card)
    if card.reveals:
        state.shown[1 - seat] = sorted(state.hands[1 - seat])
        if log is not None:
            log.append(events.showed(state, 1 - seat))
    return card


def play(state: State, seat: Seat, move: Move, log: EventLog) -> None:
    _take_effect(state, seat, spend(state, seat, move, log), move.target, move.to, log)
    ties.note_event(state)


def use(state: State, seat: Seat, move: Move, log: EventLog) -> None:
    card = state.cards[move.card]
    state.moved.add(state.units[seat][move.unit].id)
    if move.unit == state.portals[seat]:
        state.may_roll = False
    if log is not None:
        log.append(events.used(state, seat, move))
    to = move.unit if card.effect == SWAP else move.to
    _take_effect(state, seat, card, move.target, to, log)


def _take_effect(
    state: State, seat: Seat, card: Card, target: Space, to: Space, log: EventLog
) -> None:
    friends, enemies, effect = state.units[seat], state.units[1 - seat], card.effect
    if effect == BOOST:
        friends[target] = replace(friends[target], boost=friends[target].boost + card.amount)
    elif effect == WEAKEN:
        enemies[target] = replace(enemies[target], drain=enemies[target].drain + card.amount)
    elif effect == HOLD:
        enemies[target] = movement.held(state, enemies[target])
    elif effect == DASH:
        movement.shift(state, [(friends[target], target, to)], log)
    elif effect == PUSH:
        movement.shift(state, [(enemies[target], target, to)], log)
    elif effect == SWAP:
        movement.shift(state, [(friends[to], to, target), (enemies[target], target, to)], log)
    elif effect in (TRUCE, SILENCE, JINX):
        limits = state.limits[1 - seat]
        limits[effect] = limits.get(effect, 0) + card.amount

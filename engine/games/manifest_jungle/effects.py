"""Effects: of action cards on one's own turn (M12), of abilities, and of discarded units."""

from dataclasses import replace

from engine.events import EventLog
from engine.games.manifest_jungle import events, movement, ties
from engine.games.manifest_jungle.board import APART, NOWHERE, Space
from engine.games.manifest_jungle.cards import (
    BOOST,
    DASH,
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
    VOCABULARY,
    WEAKEN,
    WOUND,
    Card,
    Effect,
)
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import Affixed, State, Unit
from engine.games.manifest_jungle.units import can_summon_on, is_held, reachable, tokens_left
from engine.setup import Seat


def aims(state: State, seat: Seat, card: Card, user: Space = NOWHERE) -> list[tuple[Space, Space]]:
    """Each `target` and `to` that an effect can have: from the hand, or from the unit at `user`."""
    aim = VOCABULARY[card.effect].aim
    if aim == NOTHING:
        return [(NOWHERE, NOWHERE)]
    if aim == GROUND:
        bare = state.board.spaces.difference(state.portals, state.affixed)
        return [(space, NOWHERE) for space in sorted(bare)]
    if aim == FREE_SPACE:
        return [(space, NOWHERE) for space in _summonings(state, seat, card, user)]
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


def _summonings(state: State, seat: Seat, card: Card, user: Space) -> list[Space]:
    if not tokens_left(state, seat, card.token):
        return []
    if user == NOWHERE:
        near = {space for friend in state.units[seat] for space in state.board.beside[friend]}
    else:
        near = {space for space in state.board.spaces if APART[user][space] <= card.reach}
    return sorted(space for space in near if can_summon_on(state, space))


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
    card = spend(state, seat, move, log)
    _take_effect(state, seat, card.first, move.target, move.to, log)
    if card.then:  # M20: it follows the unit that the first effect moved.
        target = move.target if move.to == NOWHERE else move.to
        _take_effect(state, seat, card.then, target, NOWHERE, log)
        if log is not None:
            log.extend(events.followed_up(state, seat, card, target))
    ties.note_event(state)


def use(state: State, seat: Seat, move: Move, log: EventLog) -> None:
    card = state.cards[move.card]
    state.moved.add(state.units[seat][move.unit].id)
    if move.unit == state.portals[seat]:
        state.may_roll = False
    if log is not None:
        log.append(events.used(state, seat, move))
    to = move.unit if card.effect == SWAP else move.to
    _take_effect(state, seat, card.first, move.target, to, log)


def after_discard(state: State, fallen: Unit, space: Space, foe: Space, log: EventLog) -> None:
    """M19: what a unit does as it leaves `space`, having fought the enemy on `foe`.

    `foe` is `NOWHERE` if that enemy was discarded too.
    """
    seat = fallen.seat
    for effect in fallen.traits.when_discarded:
        if effect.name == SUMMON:
            if can_summon_on(state, space) and tokens_left(state, seat, effect.token):
                _take_effect(state, seat, effect, space, NOWHERE, log)
        elif foe != NOWHERE:
            _take_effect(state, seat, effect, foe, NOWHERE, log)
            if log is not None:
                log.append(events.struck_back(state, fallen, effect, foe))


def _take_effect(
    state: State, seat: Seat, effect: Effect, target: Space, to: Space, log: EventLog
) -> None:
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

"""Puts units on spaces by placing, summoning and moving them.

An arriving unit may join a friend as mount and rider (a merge), or be caught in a trap (a snare).
"""

from dataclasses import replace

from engine.events import EventLog
from engine.games.manifest_jungle import charm_rules, events, ties
from engine.games.manifest_jungle.board import Space
from engine.games.manifest_jungle.cards import Kind
from engine.games.manifest_jungle.moves import PLACING
from engine.games.manifest_jungle.state import LastMove, State, Unit
from engine.games.manifest_jungle.units import is_snare, tokens_left
from engine.setup import Seat


def take_from_hand(state: State, seat: Seat, kind: Kind) -> None:
    """Remove the card from the seat's hand, and from the cards of it that the opponent has seen."""
    state.hands[seat].remove(kind)
    if kind in state.shown[seat]:
        state.shown[seat].remove(kind)


def place(state: State, seat: Seat, kind: Kind, to: Space, log: EventLog) -> None:
    """Put the seat's card on the space `to` as a new unit, merging it with any friend there.

    A card from the hand leaves it. Merging in this way does not use up the unit's move (M9).
    """
    if kind in state.hands[seat]:
        take_from_hand(state, seat, kind)
    unit = Unit(state.next_unit_id, seat, (kind,), state.cards[kind].traits)
    state.next_unit_id += 1
    if log is not None:
        log.append(events.entered(state, unit, to))
    arrive(state, unit, to, log)
    ties.record_progress(state)


def summon(state: State, seat: Seat, name: str, to: Space, log: EventLog) -> None:
    """Put the seat's token of this name on `to`. It may attack this turn, but not move (M18)."""
    kind = tokens_left(state, seat, name)[0]
    index = state.set_aside.index(kind)
    state.set_aside = state.set_aside[:index] + state.set_aside[index + 1 :]
    state.moved.add(state.next_unit_id)
    place(state, seat, kind, to, log)


def move(state: State, seat: Seat, space: Space, to: Space, log: EventLog) -> None:
    """Move the seat's unit from `space` to `to`, using up its move for this turn (ruling M8).

    If it joins a friend there as mount and rider, the combined unit cannot move again (M9) or roll
    on the portal to win (ruling M13) this turn.
    """
    unit = state.units[seat].pop(space)
    last = state.last_moves.get(unit.id)
    reversals = last.reversals + 1 if last is not None and last.space == to else 0
    state.last_moves[unit.id] = LastMove(space, state.turn, reversals)
    if log is not None:
        log.append(events.moved(state, unit, space, to))
        if state.charms:
            log.extend(charm_rules.told_of_move(state, unit, space, to))
    arrive(state, unit, to, log)
    state.moved.add(state.units[seat][to].id)
    if state.may_roll and state.portals[seat] in (space, to):
        state.may_roll = False


def shift(state: State, journeys: list[tuple[Unit, Space, Space]], log: EventLog) -> None:
    """Move units all at once for a card or an ability, without using up their own moves.

    Each journey is a unit, the space that it leaves and the space that it goes to.
    """
    for unit, space, _ in journeys:
        del state.units[unit.seat][space]
    for unit, space, to in journeys:
        if log is not None:
            log.append(events.shifted(state, unit, space, to))
        arrive(state, unit, to, log)


def arrive(state: State, unit: Unit, to: Space, log: EventLog) -> None:
    """Put the unit on the space `to`.

    It joins any friend there as mount and rider. Otherwise any enemy snare (trap card) there
    catches it.
    """
    friends = state.units[unit.seat]
    if to in friends:
        unit = _merged(friends[to], unit)
        if log is not None:
            log.append(events.merged(state, unit, to))
    elif to in state.affixed and is_snare(state, unit.seat, to):
        owner, kind = state.affixed.pop(to)
        state.discards[owner].append(kind)
        unit = held(state, unit)
        if log is not None:
            log.append(events.snared(state, unit, to, kind))
    friends[to] = unit
    ties.record_step(state, unit.seat, to)


def held(state: State, unit: Unit) -> Unit:
    """Return a copy of the unit that is held, which means that it must miss its next move.

    That is this turn's move if the unit has only just been placed.
    """
    turns = 1 if unit.seat != state.active else 0 if state.phase == PLACING else 2
    return replace(unit, held_until=max(unit.held_until, state.turn + turns))


def _merged(standing: Unit, arriving: Unit) -> Unit:
    """Return the unit that a mount and a rider make together. It keeps the id of `standing`."""
    mount, rider = (standing, arriving) if standing.traits.mounted else (arriving, standing)
    return Unit(
        standing.id,
        standing.seat,
        mount.cards + rider.cards,
        mount.traits.merged(rider.traits),
        mount.boost + rider.boost,
        mount.drain + rider.drain,
        max(mount.held_until, rider.held_until),
        mount.wounds + rider.wounds,
    )

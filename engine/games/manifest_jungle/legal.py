"""Lists the moves that a seat may make now."""

from engine.games.manifest_jungle.cards import ACTION, OWN_TURN, SILENCE, TRUCE
from engine.games.manifest_jungle.combat import current_trigger
from engine.games.manifest_jungle.effects import legal_targets
from engine.games.manifest_jungle.moves import (
    ACCEPT,
    ACTIONS,
    ATTACK,
    DECLINE,
    DRAW,
    DRAWING,
    END,
    GENERALS,
    MOVE,
    MOVEMENT,
    NEXT,
    OFFER,
    OPENING,
    PASS,
    PLACE,
    PLACING,
    PLAY,
    PORTAL,
    PORTALS,
    ROLL,
    USE,
    Move,
)
from engine.games.manifest_jungle.state import State, StateOrView, asked
from engine.games.manifest_jungle.units import can_move, destinations, placements, targets
from engine.setup import Seat


def legal_moves(state: State, seat: Seat) -> list[Move]:
    if state.outcome is not None or seat != asked(state):
        return []
    if state.offer_open:
        return [ACCEPT, DECLINE]
    if state.pending_roll is not None:
        when = current_trigger(state, state.pending_roll)
        kinds = sorted(set(state.hands[seat]))
        return [*(Move(PLAY, kind) for kind in kinds if state.cards[kind].when == when), PASS]
    if state.phase == PORTALS:
        return [Move(PORTAL, to=space) for space in state.board.half(seat)]
    if state.phase == GENERALS:
        general = state.factions[seat].general
        return [Move(PLACE, general, to=to) for to in placements(state, seat, state.cards[general])]
    if state.phase == OPENING:
        return [*_placing_moves(state, seat), NEXT]
    return [*_phase_moves(state, seat), NEXT, END, *([] if state.offered else [OFFER])]


def _phase_moves(state: State, seat: Seat) -> list[Move]:
    """Return the legal moves that belong to the current phase of the turn.

    Going on to the next phase, ending the turn and offering a tie are left out.
    """
    if state.phase == DRAWING:
        return [DRAW]  # Drawing is optional, so it is a move like any other (ruling M7).
    if state.phase == PLACING:
        return _placing_moves(state, seat)
    if state.phase == MOVEMENT:
        return _move_phase_moves(state, seat)
    return _action_card_moves(state, seat) if state.phase == ACTIONS else attacks(state, seat)


def _placing_moves(state: State, seat: Seat) -> list[Move]:
    """Return every legal move that puts a field card or mount from the hand on the map."""
    return [
        Move(PLACE, kind, to=to)
        for kind in sorted(set(state.hands[seat]))
        if state.cards[kind].type != ACTION
        for to in placements(state, seat, state.cards[kind])
    ]


def _move_phase_moves(state: State, seat: Seat) -> list[Move]:
    """Return the legal moves of the move phase: the portal roll, steps and abilities."""
    moves = [ROLL] if state.may_roll else []
    for space, unit in sorted(state.units[seat].items()):
        if can_move(state, unit):
            moves += [Move(MOVE, unit=space, to=to) for to in destinations(state, unit, space)]
            moves += [
                Move(USE, kind, space, target, to)
                for kind in dict.fromkeys(unit.cards)
                if state.cards[kind].effect
                for target, to in legal_targets(state, seat, state.cards[kind], space)
            ]
    return moves


def _action_card_moves(state: State, seat: Seat) -> list[Move]:
    """Return every legal play of an action card in the seat's action phase."""
    if SILENCE in state.limits[seat]:
        return []
    return [
        Move(PLAY, kind, target=target, to=to)
        for kind in sorted(set(state.hands[seat]))
        if state.cards[kind].when == OWN_TURN
        for target, to in legal_targets(state, seat, state.cards[kind])
    ]


def attacks(position: StateOrView, seat: Seat) -> list[Move]:
    """Return the attacks open to the seat in its combat phase. Each unit has one a turn (M10)."""
    if TRUCE in position.limits[seat]:
        return []
    return sorted(
        Move(ATTACK, unit=space, target=target)
        for space, unit in position.units[seat].items()
        if unit.id not in position.attacked
        for target in targets(position, unit, space)
    )

"""The rule-based bot, which plays by heuristics without searching.

It is given a full state with guessed hidden cards, but it reads only its own seat's cards.
"""

from collections.abc import Iterator

from ai.games.manifest_jungle.bots.heuristics.action_cards import card_moves
from ai.games.manifest_jungle.bots.heuristics.combat import attacking_moves, reaction
from ai.games.manifest_jungle.bots.heuristics.map_building import ranked_portals
from ai.games.manifest_jungle.bots.heuristics.movement import (
    movement_moves,
    placing_moves,
    ranked_placements,
)
from ai.games.manifest_jungle.bots.heuristics.style import Style
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import State


def phase_moves(state: State, style: Style) -> Iterator[Move]:
    """Yield the active seat's moves to the end of this phase.

    The caller must apply each move to `state` before asking for the next.
    """
    seat, phase = state.active, state.phase
    if phase == moves.DRAWING:
        yield moves.DRAW
    elif phase == moves.PORTALS:
        yield Move(moves.PORTAL, to=ranked_portals(state.board, seat)[0])
    elif phase == moves.GENERALS:
        general = state.factions[seat].general
        yield Move(
            moves.PLACE, general, to=ranked_placements(state, state.cards[general], style)[0]
        )
    else:
        if phase == moves.MOVEMENT:
            yield from movement_moves(state, style)
        elif phase == moves.ACTIONS:
            yield from card_moves(state, style)
        elif phase == moves.COMBAT:
            yield from attacking_moves(state, style)
        else:
            yield from placing_moves(state, style)
        yield moves.NEXT


def next_move(state: State, style: Style) -> Move:
    """Return the rule-based bot's move for whichever seat must act.

    It always declines a tie, since the strategy weighs tie offers separately.
    """
    if state.offer_open:
        return moves.DECLINE
    if state.pending_roll is not None:
        return reaction(state, state.pending_roll, style)
    return next(phase_moves(state, style))

"""A beginner's mistakes, for the Easy level."""

from random import Random

from ai.games.manifest_jungle.bots.heuristics.map_building import ranked_portals
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.legal import legal_moves
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import State, asked


def careless_move(state: State, rng: Random) -> Move | None:
    """Return a move that a careless beginner might make, or None if there is no such move.

    The beginner forgets to play action cards, places cards anywhere, walks towards the portal
    whatever the danger, and attacks at any odds.
    """
    seat = asked(state)
    if state.pending_roll is not None:
        return moves.PASS
    if state.phase == moves.ACTIONS:
        return moves.NEXT
    if state.phase == moves.PORTALS:
        return Move(moves.PORTAL, to=rng.choice(ranked_portals(state.board, seat)[:8]))
    if state.may_roll:
        return None
    steps = state.board.distances(state.portals[seat])
    mistakes = [
        move
        for move in legal_moves(state, seat)
        if move.verb in (moves.PLACE, moves.ATTACK)
        or (move.verb == moves.MOVE and steps[move.to] < steps[move.unit])
    ]
    return rng.choice(mistakes) if mistakes else None

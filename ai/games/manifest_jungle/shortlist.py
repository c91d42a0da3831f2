"""For the coach: the few moves worth weighing, out of the hundreds that may be legal."""

from collections.abc import Sequence
from random import Random

from ai.games.manifest_jungle.heuristics.action_cards import card_options, use_options
from ai.games.manifest_jungle.heuristics.map_building import ranked_portals
from ai.games.manifest_jungle.heuristics.movement import choose_guards, options, ranked_placements
from ai.games.manifest_jungle.heuristics.style import NORMAL
from ai.games.manifest_jungle.heuristics.unit_values import turns_home
from ai.games.manifest_jungle.rule_bot import next_move
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import State, View
from engine.games.manifest_jungle.units import can_move

_SHORTLIST = 6


def shortlist(view: View, legal: Sequence[Move], rng: Random) -> list[Move]:
    state = GAME.guess(view, rng)
    ranked = [next_move(state, NORMAL), *_alternatives(state, legal)]
    found = [move for move in dict.fromkeys(ranked) if move in legal]
    return found[:_SHORTLIST] or list(legal[:_SHORTLIST])


def _alternatives(state: State, legal: Sequence[Move]) -> list[Move]:
    seat = state.active
    if state.clash or state.offer_open or state.phase in (moves.DRAWING, moves.COMBAT):
        return [moves.NEXT, *(move for move in legal if move not in (moves.END, moves.OFFER))]
    if state.phase == moves.PORTALS:
        return [Move(moves.PORTAL, to=space) for space in ranked_portals(state.board, seat)]
    if state.phase == moves.ACTIONS:
        return [moves.NEXT, *(play for _, play in sorted(card_options(state, NORMAL))[::-1])]
    if state.phase == moves.MOVEMENT:
        return _orders(state)
    kinds = {move.card for move in legal if move.verb == moves.PLACE}
    ranked = [
        (rank, Move(moves.PLACE, kind, to=to))
        for kind in kinds
        for rank, to in enumerate(ranked_placements(state, state.cards[kind], NORMAL))
    ]
    return [move for _, move in sorted(ranked)]


def _orders(state: State) -> list[Move]:
    """The best three for the unit nearest the portal, and the best for each of the others."""
    guards, ranked = choose_guards(state, NORMAL), []
    units = [(turns_home(state, u, s), s, u) for s, u in state.units[state.active].items()]
    movable = sorted(entry for entry in units if can_move(state, entry[2]))
    for place, (_, space, unit) in enumerate(movable):
        (_, staying), *others = options(state, unit, space, unit.id in guards, NORMAL)
        scored = [(score, Move(moves.MOVE, unit=space, to=to)) for to, score in others]
        scored += [(staying + gain, use) for gain, use in use_options(state, space, NORMAL)]
        for rank, (_, move) in enumerate(sorted(scored, reverse=True)):
            ranked.append((rank + 1.5 * bool(place), move))
    return [move for _, move in sorted([*ranked, (2.25, moves.NEXT)])]

"""How the search imagines Brawl: the seats take their cards at their own speeds."""

from collections.abc import Hashable, Sequence
from random import Random
from typing import cast

from ai.games.brawl.judgement import choose, options
from ai.simulation import Simulation
from engine.games.brawl import rules
from engine.games.brawl.cards import FREEZE
from engine.games.brawl.game import GAME
from engine.games.brawl.state import DISCARD, SEATS, STOP, Move, State, View, stack, state_from
from engine.setup import Seat


class BrawlSimulation(Simulation[State, Move, View]):
    def __init__(self, view: View, rng: Random) -> None:
        super().__init__(GAME, view, view.seat, len(SEATS), rng)
        self._unseen = [view.unseen(seat) for seat in SEATS]

    def guess(self) -> State:
        return state_from(self.view, [stack(cards, self.chance) for cards in self._unseen])

    def actor(self, state: State, depth: int) -> Seat | None:
        return None

    def actions(self, state: State, seat: Seat, depth: int) -> Sequence[Hashable]:
        legal = rules.legal_moves(state, seat)
        if state.round_over or not legal:
            return legal or [None]
        moves = [choose(state, seat, patient=state.turn is None)]
        for from_pile in (False, True):
            if card := rules.held(state, seat, from_pile):
                for _, target, far in sorted(options(state, seat, card), reverse=True)[:3]:
                    moves.append(Move(card.type, target, far, from_pile))
        if DISCARD in legal and state.decks[seat][-1].type != FREEZE:
            moves.append(DISCARD)
        return list(dict.fromkeys(moves))

    def perform(self, state: State, seat: Seat, action: Hashable) -> None:
        if action is not None:
            rules.act(state, seat, cast(Move, action))

    def rollout(self, state: State) -> Sequence[float]:
        seat = self.seat
        while not state.round_over:
            seat = 1 - seat if state.turn is None else state.turn
            if not rules.out_of_cards(state, seat):
                move = choose(state, seat, patient=False)
                if move or not state.offers[seat]:
                    rules.act(state, seat, move or STOP)
        winner = state.results[-1].winner
        return (0.5, 0.5) if winner is None else (1.0 - winner, float(winner))

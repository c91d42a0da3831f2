"""How the search imagines Brawl."""

from collections.abc import Hashable, Sequence
from random import Random
from typing import cast

from ai.games.brawl.evaluation import winning_chance
from ai.games.brawl.playout import Playout, round_score
from ai.games.brawl.rule_bot import candidates, choose
from ai.simulation import Simulation
from engine.games.brawl import rules
from engine.games.brawl.cards import BASE, FREEZE, FREEZES, SPECIAL, Card
from engine.games.brawl.game import GAME
from engine.games.brawl.state import SEATS, STOP, Move, State, View, shuffled_deck, state_from
from engine.setup import Seat

_ENDGAME = 8
"""With no more cards than this in its deck, even Expert plays each future out to its end."""
_LOOKAHEAD = 16
"""How many reactions Expert plays on before it trusts its evaluation."""


class BrawlSimulation(Simulation[State, Move, View]):
    """An action is the next card's move, or None to wait for one reaction.

    One card seldom changes the chances by more than a few points, and the order of the decks
    changes them by dozens, so the search is the paired one.
    """

    paired = True
    exploration = 0.5
    doubt = 0.5

    def __init__(self, view: View, insight: bool, rng: Random) -> None:
        super().__init__(GAME, view, view.seat, len(SEATS), rng)
        self._insight = insight
        self._unseen = [view.unseen(seat) for seat in SEATS]
        self._pace = _opponents_pace(view)

    def guess(self) -> State:
        unseen = [shuffled_deck(cards, self.chance) for cards in self._unseen]
        if self._insight:
            self._infer_discards(unseen[1 - self.seat])
        return state_from(self.view, unseen)

    def actions(self, state: State, seat: Seat, depth: int) -> Sequence[Move | None]:
        """The rule-based one first."""
        legal = rules.legal_moves(state, seat)
        if state.round_over or not legal:
            return legal or [None]
        deck, in_real_time = state.decks[seat], state.turn is None
        by_rule = choose(state, seat, patient=in_real_time)
        if by_rule == STOP and deck:  # The round is as good as over, so it is not drawn out.
            return [STOP]
        actions = [by_rule, *candidates(state, seat)]
        if in_real_time and deck and deck[-1].type == FREEZE and state.decks[1 - seat]:
            actions.append(None)
        return list(dict.fromkeys(actions))

    def perform(self, state: State, seat: Seat, action: Hashable) -> None:
        self._new_playout().carry_out(state, seat, cast(Move | None, action))

    def rollout(self, state: State) -> Sequence[float]:
        """Chances of winning the round."""
        chance = self._play_on(state, self._new_playout())
        return [chance if seat == self.seat else 1 - chance for seat in SEATS]

    def trial(self, action: Hashable) -> float:
        """In one playout throughout, so that the opponent sees the action only at its next look."""
        state, playout = self.guess(), self._new_playout()
        playout.carry_out(state, self.seat, cast(Move | None, action))
        return self._play_on(state, playout)

    def _new_playout(self) -> Playout:
        return Playout(self.seat, self._pace, self.rng)

    def _play_on(self, state: State, playout: Playout) -> float:
        """The searcher's chance of winning the round."""
        cut_short = self._insight and self.view.deck_sizes[self.seat] > _ENDGAME
        playout.play(state, _LOOKAHEAD if cut_short else self.game.move_limit)
        if state.round_over:
            return round_score(state, self.seat)
        if playout.last_mover == self.seat:
            return winning_chance(state, self.seat, self._pace)
        return 1 - winning_chance(state, 1 - self.seat, 1 / self._pace)

    def _infer_discards(self, cards: list[Card]) -> None:
        """Puts last, as discarded face down, the cards that a player is likely to throw away."""
        in_deck = self.view.deck_sizes[1 - self.seat]
        if in_deck <= FREEZES:
            return
        for end in range(len(cards), in_deck, -1):
            weights = [_readiness_to_discard(card) for card in cards[FREEZES:end]]
            (index,) = self.rng.choices(range(FREEZES, end), weights)
            cards.insert(end - 1, cards.pop(index))


def _readiness_to_discard(card: Card) -> float:
    return 0.03 if card.hits else 0.15 if card.type in (BASE, SPECIAL) else 1.0


def _opponents_pace(view: View) -> float:
    """How many times as slow as the viewer they are, by the cards used; 1 until that is clear."""
    own, far = (
        len(view.rules.characters[seat].cards) - view.deck_sizes[seat] + FREEZES
        for seat in (view.seat, 1 - view.seat)
    )
    return 1.0 if view.rules.training or 0.75 < own / far < 1 / 0.75 else own / far

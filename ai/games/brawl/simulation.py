"""How the search imagines Brawl."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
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


@dataclass(slots=True)
class _Future:
    """All the luck of one imagined round."""

    unseen: list[list[Card]]
    timing: int
    """The seed of the reaction times."""
    par: float | None = None
    """How the rule-based move fares in it."""


class BrawlSimulation(Simulation[State, Move, View]):
    """The action None is to wait for one reaction.

    One card seldom changes the chances by more than a few points, and the order of the decks
    changes them by dozens. So the search tries every action in the same futures, and scores it a
    half plus what it gained there over the rule-based move. Only its Freezes, the one run of cards
    that it knows, grow a deeper tree, and there the scores are plain results.
    """

    exploration = 0.5
    doubt = 0.5

    def __init__(self, view: View, insight: bool, rng: Random) -> None:
        super().__init__(GAME, view, view.seat, len(SEATS), rng)
        self._insight = insight
        self._unseen = [view.unseen(seat) for seat in SEATS]
        self._pace = _opponents_pace(view)
        self._freezing = view.deck_sizes[view.seat] <= FREEZES and not view.rules.training
        self._first_actions: Sequence[Move | None] = ()
        self._futures: list[_Future] = []
        self._tries: Counter[Hashable] = Counter()
        self._playout = Playout(self.seat, self._pace, Random(0))
        self._trial: tuple[Hashable, _Future] | None = None
        """The first action of this iteration, once made, and the future that it was made in."""

    def guess(self) -> State:
        unseen = [shuffled_deck(cards, self.chance) for cards in self._unseen]
        if self._insight:
            self._infer_discards(unseen[1 - self.seat])
        self._futures.append(_Future(unseen, self.rng.getrandbits(32)))
        self._trial = None
        return self._enter(self._futures[-1])

    def actor(self, state: State, depth: int) -> Seat | None:
        goes_on = self._freezing and depth < FREEZES and 0 < len(state.decks[self.seat]) < FREEZES
        return self.seat if goes_on and not state.round_over else None

    def actions(self, state: State, seat: Seat, depth: int) -> Sequence[Hashable]:
        if depth:
            return candidates(state, seat)
        self._first_actions = self._first_actions or _first_actions(state, seat)
        return self._first_actions

    def perform(self, state: State, seat: Seat, action: Hashable) -> None:
        if self._trial is None:
            future = self._futures[self._tries[action]]
            self._tries[action] += 1
            self._trial = action, future
            twin = self._enter(future)
            state.decks, state.discards = twin.decks, twin.discards
        self._playout.carry_out(state, seat, cast(Move | None, action))

    def rollout(self, state: State) -> Sequence[float]:
        if self._trial is None or self._freezing:
            score = self._play_on(state)
        else:
            action, future = self._trial
            by_rule = action == self._first_actions[0]
            score = 0.5 if by_rule else 0.5 + self._play_on(state) - self._par(future)
        return [score if seat == self.seat else 1 - score for seat in SEATS]

    def _enter(self, future: _Future) -> State:
        self._playout = Playout(self.seat, self._pace, Random(future.timing))
        return state_from(self.view, future.unseen)

    def _par(self, future: _Future) -> float:
        if future.par is None:
            state = self._enter(future)
            self._playout.carry_out(state, self.seat, self._first_actions[0])
            future.par = self._play_on(state)
        return future.par

    def _play_on(self, state: State) -> float:
        """The searcher's chance of winning the round."""
        cut_short = self._insight and self.view.deck_sizes[self.seat] > _ENDGAME
        self._playout.play(state, _LOOKAHEAD if cut_short else self.game.move_limit)
        if state.round_over:
            return round_score(state, self.seat)
        if self._playout.last_mover == self.seat:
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


def _first_actions(state: State, seat: Seat) -> Sequence[Move | None]:
    """The rule-based one first."""
    legal = rules.legal_moves(state, seat)
    if state.round_over or not legal:
        return legal or [None]
    deck, in_real_time = state.decks[seat], state.turn is None
    by_rule = choose(state, seat, patient=in_real_time)
    if by_rule == STOP and deck:  # The round is as good as over: no toying.
        return [STOP]
    actions = [by_rule, *candidates(state, seat)]
    if in_real_time and deck and deck[-1].type == FREEZE and state.decks[1 - seat]:
        actions.append(None)
    return list(dict.fromkeys(actions))


def _opponents_pace(view: View) -> float:
    """Their reaction in the viewer's, judged by the cards used, and equal until that is clear."""
    own, far = (
        len(view.rules.characters[seat].cards) - view.deck_sizes[seat] + FREEZES
        for seat in (view.seat, 1 - view.seat)
    )
    return 1.0 if view.rules.training or 0.75 < own / far < 1 / 0.75 else own / far

"""Plays the coach's futures in Jungle Brawl, with the hands that the opponents' play suggests."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property, partial
from random import Random

from ai.analyst import Analyst
from ai.evaluator.shipped import evaluator_for
from ai.futures import Budget, Plan, Watcher
from ai.games.jungle_brawl.bots.choices import move_of
from ai.games.jungle_brawl.bots.features import UnseenStatistics
from ai.games.jungle_brawl.bots.hand_sampler import HandSampler
from ai.games.jungle_brawl.bots.inference import RECENT_ENTRIES
from ai.games.jungle_brawl.bots.learned_bot import best_choice
from ai.games.jungle_brawl.bots.open_hands import OPEN_HANDS, open_features, with_peeked_cards
from ai.games.jungle_brawl.bots.public_position import public_position_after, public_position_of
from ai.games.jungle_brawl.bots.rule_bot import rule_bot
from ai.simulation import Simulation
from engine.events import Event
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.events import GAME_BEGAN
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import DEAL, DRAW, NO_CARD, RESOLVE, Move, State, View, copy_of

BRAWLS = 3
"""How many brawls a future lasts, counting the present one."""
_MISLEADING_SHARE = 0.1
"""The share of futures in which the hands are dealt with no regard to past play. Inference assumes
good opponents, and alone it would make the coach too sure of what a weak one holds."""
_FUTURES = 400
"""The number of futures, times the number of players. A larger table has more moves to review."""


class JungleBrawlAnalyst(Analyst[State, Move, View]):
    """Finds a player's chance of winning the present game of a match. A depth counts brawls."""

    glance_budget, deep_budget = Budget(12, (1,)), Budget(256, (16,))

    def __init__(self, view: View) -> None:
        super().__init__(Simulation(GAME, view, view.seat, len(view.life), Random(0)))
        self.budget = Budget(_FUTURES // len(view.life), tuple(range(1, BRAWLS + 1)))
        self.recorded_futures = self.budget.futures
        self._unseen = UnseenStatistics(view.cards, view.unseen())
        self._best_choice = cache(
            partial(best_choice, evaluator_for(GAME.name), unseen=self._unseen)
        )

    def guess(self) -> State:
        has_misled = self.simulation.rng.random() < _MISLEADING_SHARE
        return self.simulation.guess() if has_misled else self._sampler.guess()

    def copy_of(self, state: State) -> State:
        return copy_of(state)

    def play(
        self, state: State, plan: Plan, depths: Sequence[int], watch: Watcher
    ) -> Iterator[float]:
        """Let the evaluator play every seat, and judge each brawl's end with all hands known."""
        planned, brawls = list(plan), 0
        while (result := self._result_in(state)) is None:
            move = planned.pop(0) if planned else self._choose(state)
            brawls += move.verb == RESOLVE
            if move.verb == RESOLVE and brawls in depths:
                yield self._chance_once_taken(state)
            GAME.apply(
                state, state.turn, move, self.simulation.chance, watch(state, state.turn, move)
            )
            if brawls == depths[-1]:
                return
        yield from (result for depth in depths if depth > brawls)

    def certain_result(self, plan: Plan) -> float | None:
        state = self.state if DEAL in plan else self.make(copy_of(self.state), plan)
        return self._result_in(state)

    def brings_news(self, plan: Plan, events: Sequence[Event]) -> bool:
        return any(event.kind in (DRAW, "knockout", GAME_BEGAN) for event in events)

    def is_worth_plotting(self, events: Sequence[Event]) -> bool:
        is_duel = len(self.view.life) == 2
        return is_duel or bool(self.legal) or any(e.kind in (RESOLVE, GAME_BEGAN) for e in events)

    @cached_property
    def _sampler(self) -> HandSampler:
        """The sampler that guesses the opponents' hands from their recent play."""
        return HandSampler(self.view, self.simulation.rng, RECENT_ENTRIES)

    def _result_in(self, state: State) -> float | None:
        """Return 1 if the player has won, 0 if they are out, and otherwise None."""
        is_alive = state.life[self.seat] > 0
        return None if is_alive and rules.survivor(state.life) is None else float(is_alive)

    def _choose(self, state: State) -> Move:
        """Return the move of the seat whose turn it is, which looks at no hand but its own."""
        hand = tuple(sorted(state.hands[state.turn]))
        if state.covering:
            return move_of(rule_bot(state.cards).cover(hand), True)
        return move_of(self._best_choice(public_position_of(state), hand))

    def _chance_once_taken(self, state: State) -> float:
        """Return the player's winning chance once the seat to move has taken the pile, before it
        draws any card that nobody has seen."""
        public = public_position_after(state.cards, public_position_of(state), NO_CARD)
        public, hands = with_peeked_cards(
            public, [tuple(sorted(h)) for h in state.hands], state.deck
        )
        position = open_features(public, self.seat, hands, self._unseen)
        return evaluator_for(GAME.name, OPEN_HANDS)([position])[0]

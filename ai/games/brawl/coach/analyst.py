"""Plays the coach's futures in Brawl, in which each side keeps the speed that it has shown."""

from collections.abc import Iterator, Sequence
from random import Random

from ai.analyst import Analyst
from ai.futures import Budget, Plan, Watcher, unwatched
from ai.games.brawl.bots.features import features, round_score
from ai.games.brawl.bots.learned_bot import LearnedBot, evaluator_under, moves_to_evaluate
from ai.games.brawl.bots.playout import Playout
from ai.games.brawl.bots.simulation import ExpertSimulation, opponents_pace
from engine.events import Event
from engine.games.brawl import rules
from engine.games.brawl.game import GAME
from engine.games.brawl.scoring import result_so_far
from engine.games.brawl.state import DEAL, DISCARD, SEATS, STOP, Move, State, View, copy_of

_ENDGAME_CARDS = 26
"""The number of cards left, in both decks together, from which a round is in its endgame."""
_LAST_CARDS = 8
"""The number of cards left, in both decks together, from which futures are played to the round's
end, because the evaluator cannot count cards exactly."""


class BrawlAnalyst(Analyst[State, Move, View]):
    """Finds the chance of winning the round in one Brawl position.

    A depth counts moves and waits by either player. In real time, a chance assumes that the
    player's card is the next to land.
    """

    budget, recorded_futures = Budget(12, (6, 8, 10)), 40
    glance_budget, deep_budget = Budget(1), Budget(192, (GAME.move_limit,))
    # Of two moves that are about equal, the rule-based one looks more natural.
    default_bonus = 0.02

    def __init__(self, view: View) -> None:
        super().__init__(ExpertSimulation(view, Random(0)))
        self._evaluator = evaluator_under(view.rules)
        pace = opponents_pace(view.rules, view.deck_sizes, view.seat)
        self._paces = [pace if seat == view.seat else 1 / pace for seat in SEATS]
        if sum(view.deck_sizes) <= _LAST_CARDS:
            self.budget = self.budget._replace(depths=(GAME.move_limit,))
        else:
            self.most_contenders = 2

    def candidate_plans(self) -> list[Plan]:
        if self.view.round_over:
            return [(DEAL,)]
        moves = [move for move in moves_to_evaluate(self.state, self.seat) if move in self.legal]
        if self._may_end_the_round():
            moves.append(STOP)
        return [(move,) for move in dict.fromkeys(moves or self.legal)]

    def copy_of(self, state: State) -> State:
        return copy_of(state)

    def play(
        self, state: State, plan: Plan, depths: Sequence[int], watch: Watcher
    ) -> Iterator[float]:
        """Let the evaluator play both sides. A recorded future then goes on to the round's end, to
        show who wins each lane. Until the endgame, the quicker rule-based bot plays that part."""
        seat, rng, paces = self.seat, self.simulation.rng, self._paces
        self.make(state, plan, watch)
        if plan == (STOP,) and self._is_behind() and not state.round_over:
            rules.act(state, 1 - seat, STOP, watch(state, 1 - seat, STOP))
        policies = [LearnedBot(self._evaluator, s, paces[s]).choose for s in SEATS]
        playout, played = Playout(seat, paces[seat], rng, policies, watch), 0
        for depth in depths:
            playout.play(state, depth - played)
            played, mover = depth, playout.last_mover
            yield self._evaluator([features(state, seat, mover, paces[mover], playout.waited)])[0]
        if watch is not unwatched:
            if sum(self.view.deck_sizes) > _ENDGAME_CARDS:
                playout = Playout(seat, paces[seat], rng, watch=watch)
            playout.play(state, GAME.move_limit)

    def certain_result(self, plan: Plan) -> float | None:
        state = self.state if self.view.round_over else self.make(copy_of(self.state), plan)
        return round_score(state, self.seat) if state.round_over else None

    def brings_news(self, plan: Plan, events: Sequence[Event]) -> bool:
        """Return False only in Training, for a move that leaves the deck alone. In real time, who
        plays next is always news."""
        return self.view.turn is None or not (plan[0].from_pile or plan[0] == STOP)

    def is_forced(self, move: Move) -> bool:
        """Return whether the move was no real decision: a deal, a discard when no card can be
        played, or a harmless offer to stop. An offer is harmless if it cannot end the round, the
        player is not behind, and it wastes no turn in the turn-based Training mode."""
        if move == STOP and not (self._may_end_the_round() or self._is_behind()):
            return self.view.turn is None or len(self.legal) < 2
        return move == DEAL or (
            move == DISCARD and set(self.legal) <= {DISCARD, STOP} and not self._may_end_the_round()
        )

    def is_worth_plotting(self, events: Sequence[Event]) -> bool:
        return any(event.kind in ("round", "deal") for event in events)

    def speed_advantage(self, pace: float) -> float:
        positions = [features(self.state, self.seat, self.seat, p, False) for p in (pace, 1.0)]
        quick, even = self._evaluator(positions)
        return quick - even

    def _is_behind(self) -> bool:
        """Return whether the player would lose the round if it ended now."""
        return result_so_far(self.view.rules, self.view.bases).winner == 1 - self.seat

    def _may_end_the_round(self) -> bool:
        """Return whether the player can offer to stop and the opponent would agree."""
        return STOP in self.legal and rules.agrees_to_stop(self.state, 1 - self.seat)

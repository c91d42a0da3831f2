"""Works out, for Brawl's coach, a player's chance of winning the round and their best move, by
evaluating the position that each move leaves."""

from random import Random
from statistics import fmean

from ai.analyst import Analyst, Plan, RolloutBudget
from ai.games.brawl.bots.features import features
from ai.games.brawl.bots.learned_bot import LearnedBot, evaluator_under, moves_to_evaluate
from ai.games.brawl.bots.playout import Playout
from ai.games.brawl.bots.simulation import ExpertSimulation, opponents_pace
from engine.games.brawl import rules
from engine.games.brawl.game import GAME
from engine.games.brawl.scoring import result_so_far
from engine.games.brawl.state import DEAL, DISCARD, SEATS, STOP, Move, State, View, copy_of

_LAST_CARDS = 8
"""The number of cards left, in both decks together, at or below which the coach judges a move by
playing the round on instead of by the neural network alone.
"""
_GUESSES = 4
"""The number of guesses at the opponent's face-down discards over which a chance is averaged."""


class BrawlAnalyst(Analyst[State, Move, View]):
    """Finds the chance of winning the round, and the best move, in one Brawl position.

    In real time, a chance assumes that the player's card is the next to land.
    """

    required_lead = 0.001
    check_budget, deep_budget = RolloutBudget(10, 8), RolloutBudget(192, GAME.move_limit)
    """The number and depth of the rollouts (simulated continuations) for a quick check of a
    suspected mistake, and for a slow, accurate analysis. Depth counts moves or waits by either
    player.
    """

    def __init__(self, view: View) -> None:
        super().__init__(ExpertSimulation(view, Random(0)))
        self._evaluator = evaluator_under(view.rules)
        self._pace = opponents_pace(view.rules, view.deck_sizes, view.seat)
        hidden = view.discard_sizes[1 - view.seat] and not view.rules.colours
        more = [self.simulation.guess() for _ in range(_GUESSES - 1 if hidden else 0)]
        self._guesses = [self.state, *more]

    def candidate_plans(self) -> list[Plan]:
        if self.view.round_over:
            return [(DEAL,)]
        moves = [move for move in moves_to_evaluate(self.state, self.seat) if move in self.legal]
        if self._may_end_the_round():
            moves.append(STOP)
        return [(move,) for move in dict.fromkeys(moves or self.legal)]

    def evaluate(self, plan: Plan) -> float:
        """Return the player's chance of winning the round after the move.

        An offer to stop and a round's last cards are played out, because the evaluator knows
        nothing of offers and cannot count cards exactly.
        """
        if plan == (DEAL,):
            return self.chance_while_waiting()
        if plan == (STOP,) and self._is_behind():
            return 0.0  # The opponent will agree to stop, and so win the round.
        if plan == (STOP,) or sum(self.view.deck_sizes) <= _LAST_CARDS:
            return fmean(self.rollouts(plan, self.check_budget))
        return self._chance_after(plan[0], self._pace)

    def chance_while_waiting(self) -> float:
        return self._chance_after(None, self._pace)

    def is_forced(self, move: Move) -> bool:
        """Return whether the move was no real decision: a deal, a discard when no card can be
        played, or a harmless offer to stop. An offer is harmless if it cannot end the round, the
        player is not behind, and it wastes no turn in the turn-based Training mode."""
        if move == STOP and not (self._may_end_the_round() or self._is_behind()):
            return self.view.turn is None or len(self.legal) < 2
        return move == DEAL or (
            move == DISCARD and set(self.legal) <= {DISCARD, STOP} and not self._may_end_the_round()
        )

    def rollout(self, plan: Plan, depth: int) -> float:
        """Play the plan's move at once, let the learned bot play both sides for `depth` more moves
        or waits, and return the player's winning chance."""
        state, seat = self.simulation.guess(), self.seat
        rules.act(state, seat, plan[0])
        paces = [self._pace if s == seat else 1 / self._pace for s in SEATS]
        policies = [LearnedBot(self._evaluator, s, paces[s]).choose for s in SEATS]
        playout = Playout(seat, self._pace, self.simulation.rng, policies)
        playout.play(state, depth)
        mover = playout.last_mover
        return self._evaluator([features(state, seat, mover, paces[mover], playout.waited)])[0]

    def speed_advantage(self, pace: float) -> float:
        return self._chance_after(None, pace) - self._chance_after(None, 1.0)

    def _is_behind(self) -> bool:
        """Return whether the player would lose the round if it ended now."""
        return result_so_far(self.view.rules, self.view.bases).winner == 1 - self.seat

    def _may_end_the_round(self) -> bool:
        """Return whether the player can offer to stop and the opponent would agree."""
        return STOP in self.legal and rules.agrees_to_stop(self.state, 1 - self.seat)

    def _chance_after(self, move: Move | None, pace: float) -> float:
        """Return the evaluator's chance for the player after `move`, if the opponent takes `pace`
        times as long over a card. With no move, evaluate the table as if the player had just
        played."""
        positions = []
        for guess in self._guesses:
            state = copy_of(guess)
            if move:
                rules.act(state, self.seat, move)
            positions.append(features(state, self.seat, self.seat, pace, waited=False))
        return fmean(self._evaluator(positions))

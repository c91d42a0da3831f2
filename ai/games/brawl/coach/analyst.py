"""The coach's numbers in Brawl: the evaluator's chance for the table that a card leaves."""

from random import Random
from statistics import fmean

from ai.analyst import Analyst, Look, Plan
from ai.games.brawl.bots.features import features
from ai.games.brawl.bots.learned_bot import LearnedBot, evaluator_under, worth_weighing
from ai.games.brawl.bots.playout import Playout
from ai.games.brawl.bots.simulation import ExpertSimulation, opponents_pace
from engine.games.brawl import rules
from engine.games.brawl.game import GAME
from engine.games.brawl.scoring import result_so_far
from engine.games.brawl.state import DEAL, DISCARD, SEATS, STOP, Move, State, View, copy_of

_LAST_CARDS = 8
"""In both decks together."""
_GUESSES = 4
"""At the cards that the opponent has discarded face down."""


class BrawlAnalyst(Analyst[State, Move, View]):
    """In real time, a chance assumes that the viewer's card is the next to land."""

    margin = 0.001
    second_look, deep_look = Look(10, 8), Look(192, GAME.move_limit)
    """In reactions."""
    trust = (0.15, 0.85)

    def __init__(self, view: View) -> None:
        super().__init__(ExpertSimulation(view, Random(0)))
        self._evaluator = evaluator_under(view.rules)
        self._pace = opponents_pace(view.rules, view.deck_sizes, view.seat)
        hidden = view.discard_sizes[1 - view.seat] and not view.rules.colours
        more = [self.simulation.guess() for _ in range(_GUESSES - 1 if hidden else 0)]
        self._guesses = [self.state, *more]

    def plans(self) -> list[Plan]:
        if self.view.round_over:
            return [(DEAL,)]
        moves = [move for move in worth_weighing(self.state, self.seat) if move in self.legal]
        if self._may_end_the_round():
            moves.append(STOP)
        return [(move,) for move in dict.fromkeys(moves or self.legal)]

    def weigh(self, plan: Plan) -> float:
        """The evaluator knows nothing of offers, and cannot count out a round's last cards."""
        if plan == (DEAL,):
            return self.chance_waiting()
        if plan == (STOP,) and self._is_behind():
            return 0.0  # The opponent will agree.
        if plan == (STOP,) or sum(self.view.deck_sizes) <= _LAST_CARDS:
            return fmean(self.rollouts(plan, self.second_look))
        return self._chance_after(plan[0], self._pace)

    def chance_waiting(self) -> float:
        return self._chance_after(None, self._pace)

    def is_forced(self, move: Move) -> bool:
        """An offer to stop that ends nothing costs nothing, except a turn in Training."""
        if move == STOP and not (self._may_end_the_round() or self._is_behind()):
            return self.view.turn is None or len(self.legal) < 2
        return move == DEAL or (
            move == DISCARD and set(self.legal) <= {DISCARD, STOP} and not self._may_end_the_round()
        )

    def play_out(self, plan: Plan, depth: int) -> float:
        """The plan lands at once, and the learned bot plays that many reactions."""
        state, seat = self.simulation.guess(), self.seat
        rules.act(state, seat, plan[0])
        paces = [self._pace if s == seat else 1 / self._pace for s in SEATS]
        policies = [LearnedBot(self._evaluator, s, paces[s]).choose for s in SEATS]
        playout = Playout(seat, self._pace, self.simulation.rng, policies)
        playout.play(state, depth)
        mover = playout.last_mover
        return self._evaluator([features(state, seat, mover, paces[mover], playout.waited)])[0]

    def worth_of_speed(self, pace: float) -> float:
        return self._chance_after(None, pace) - self._chance_after(None, 1.0)

    def _is_behind(self) -> bool:
        return result_so_far(self.view.rules, self.view.bases).winner == 1 - self.seat

    def _may_end_the_round(self) -> bool:
        return STOP in self.legal and rules.agrees_to_stop(self.state, 1 - self.seat)

    def _chance_after(self, move: Move | None, pace: float) -> float:
        """With no move, it is the table as if the viewer had just played."""
        positions = []
        for guess in self._guesses:
            state = copy_of(guess)
            if move:
                rules.act(state, self.seat, move)
            positions.append(features(state, self.seat, self.seat, pace, waited=False))
        return fmean(self._evaluator(positions))

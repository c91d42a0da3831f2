"""The search's model of Manifest Jungle: try a plan, play the reply, and ask the evaluator."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from math import tanh
from random import Random
from statistics import fmean
from typing import cast

from ai.evaluator.shipped import evaluator_for
from ai.games.manifest_jungle.bots.card_features import card_features_for
from ai.games.manifest_jungle.bots.heuristics.movement import abandons_block, reversal_count
from ai.games.manifest_jungle.bots.learned_bot import LearnedBot, activity_bonus
from ai.games.manifest_jungle.bots.plans import TurnPlan, learned_plans, rule_based_plans
from ai.games.manifest_jungle.bots.playout import RULE_POLICIES, Playout, Policy
from ai.simulation import Simulation
from engine.games.manifest_jungle.cards import ACTION, Kind
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.moves import ATTACK, DRAWING, MOVE, PLACING, Move
from engine.games.manifest_jungle.state import State, View, guessed_state
from engine.games.manifest_jungle.ties import QUIET_ROUNDS, quiet_rounds
from engine.setup import Seat

_TIE_DISCOUNT = 0.3
"""The fraction that the search takes off the score of a tie, so that the bot plays to win."""
_REVERSAL_PENALTY = 0.02
"""The winning chance that the search deducts when a unit steps back to where it just was."""
_EXPERT_TURNS = 4
"""How many turns Expert simulates, including this one. With only two, search gains nothing."""


class ManifestJungleSimulation(Simulation[State, Move, View]):
    """The simulation that the Hard level searches, in which each action is a whole `TurnPlan`.

    The dice affect the result far more than the choice of plan does, so the search is paired: every
    plan is tried with the same dice and hidden cards.
    """

    paired = True
    exploration = 0.16
    handicap = 0.004  # Without it, the bot keeps switching between equally good plans.
    overrule_margin = 0.0  # Similar plans share their noise, so the fixed `handicap` works better.

    def __init__(self, view: View, rng: Random) -> None:
        super().__init__(GAME, view, view.seat, 2, rng)
        self._unseen = view.unseen(0), view.unseen(1)
        self._card_features = card_features_for(view)
        self._policies: Sequence[Policy] = RULE_POLICIES
        self._evaluated_turns: Sequence[int] = [view.turn + (view.pending_roll is None)]
        """The turns after which a trial asks the evaluator. Averaging several reduces the noise."""

    @cached_property
    def _plans(self) -> list[TurnPlan]:
        """The candidate plans (sequences of moves) for this decision, with the favourite first."""
        return rule_based_plans(self.view, self.rng)

    def guess(self) -> State:
        return guessed_state(self.view, self._shuffled_unseen())

    def actor(self, state: State, depth: int) -> Seat | None:
        return None if depth else super().actor(state, depth)

    def actions(self, state: State, seat: Seat, depth: int) -> Sequence[TurnPlan]:
        return self._plans

    def perform(self, state: State, seat: Seat, action: Hashable) -> None:
        for move in cast(TurnPlan, action).moves:
            GAME.apply(state, seat, move, self.chance)

    def rollout(self, state: State) -> Sequence[float]:
        """Return each seat's winning chance once the rule-based bot has finished this turn."""
        playout = Playout(state, RULE_POLICIES, self.rng)
        chance = playout.chance(self.seat, state.turn, self._card_features)
        return [chance if seat == self.seat else 1 - chance for seat in self.seats]

    def trial(self, action: Hashable) -> float:
        """Return the searching seat's winning chance with this plan, in one simulated game.

        Unlike `rollout`, it also plays the opponent's next turn, unless the decision is about a
        card in a combat or portal roll. Reversed steps, leaving a blocked portal and drifting
        towards a tie all lower the result.
        """
        state = self.guess()
        playout, penalty = Playout(state, self._policies, self.rng), 0.0
        for move in cast(TurnPlan, action).moves:
            if move.verb == MOVE:
                unit = state.units[self.seat][move.unit]
                penalty += _REVERSAL_PENALTY * reversal_count(state, unit, move.unit, move.to)
                penalty += abandons_block(state, unit, move.unit, move.to)
            playout.make(move)
        chances = [playout.chance(self.seat, t, self._card_features) for t in self._evaluated_turns]
        chance = fmean(chances) - penalty
        if state.outcome is not None:
            return chance * (1 - _TIE_DISCOUNT * state.outcome.is_draw)
        return chance * (1 - _TIE_DISCOUNT * (quiet_rounds(state) / QUIET_ROUNDS) ** 2)

    def boldness(self, action: Hashable) -> float:
        """Rate a plan by its attacks, and by how far it takes the units towards their portal."""
        steps = self.view.board.distances(self.view.portals[self.seat])
        planned = cast(TurnPlan, action).moves
        gained = sum(steps[move.unit] - steps[move.to] for move in planned if move.verb == MOVE)
        attacks = sum(move.verb == ATTACK for move in planned)
        return tanh(attacks + gained / max(1, len(self.view.units[self.seat])))

    def action_for(self, rule_move: Move | None) -> TurnPlan:
        return self._plans[0]

    def move_for(self, action: Hashable) -> Move:
        return cast(TurnPlan, action).moves[0]

    def _shuffled_unseen(self) -> list[list[Kind]]:
        """Return each seat's unseen cards in a random order, to be dealt from the front."""
        piles = [list(self._unseen[0]), list(self._unseen[1])]
        for pile in piles:
            self.chance.shuffle(pile)
        return piles


class ExpertSimulation(ManifestJungleSimulation):
    """The simulation that the Expert level searches.

    The learned bot proposes the plans, and plays both sides for several turns after each.
    """

    def __init__(self, view: View, rng: Random) -> None:
        super().__init__(view, rng)
        if view.turn and view.pending_roll is None:
            self._policies = [
                LearnedBot(evaluator_for(GAME.name), self._card_features).phase_moves
            ] * 2
            self._evaluated_turns = range(view.turn, view.turn + _EXPERT_TURNS)
            self.cost, self.handicap = 17, activity_bonus(view) / 2

    @cached_property
    def _plans(self) -> list[TurnPlan]:
        """The few candidate plans (sequences of moves) that the evaluator rates highest."""
        return learned_plans(self.view, self.rng, evaluator_for(GAME.name), self._card_features)

    def _shuffled_unseen(self) -> list[list[Kind]]:
        """Return each seat's unseen cards shuffled, but with action cards for the opponent's hand.

        Players place their field cards, so cards that stay in hand are probably actions.
        """
        view, piles, other = self.view, super()._shuffled_unseen(), 1 - self.seat
        if view.turn and (view.active == self.seat or view.phase not in (DRAWING, PLACING)):
            hidden, pile = view.hand_sizes[other] - len(view.shown[other]), piles[other]
            hand = [kind for kind in pile if view.cards[kind].type == ACTION][:hidden]
            for kind in hand:
                pile.remove(kind)
            self.chance.shuffle(pile)
            piles[other] = hand + pile
        return piles

"""How the search imagines Manifest Jungle: a plan for this turn, the reply, and the evaluator."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from random import Random
from statistics import fmean
from typing import cast

from ai.evaluator.shipped import evaluator_for
from ai.games.manifest_jungle.bots.heuristics.movement import deserts, wavering
from ai.games.manifest_jungle.bots.holdings import holdings_for
from ai.games.manifest_jungle.bots.learned_bot import LearnedBot, nudge
from ai.games.manifest_jungle.bots.plans import Plan, learned_plans, plans_by_rule
from ai.games.manifest_jungle.bots.playout import BY_RULE, Playout, Policy
from ai.simulation import Simulation
from engine.games.manifest_jungle.cards import ACTION, Kind
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.moves import DRAWING, MOVE, PLACING, Move
from engine.games.manifest_jungle.state import State, View, deal_unseen, known_state
from engine.games.manifest_jungle.ties import QUIET_ROUNDS, quiet_rounds
from engine.setup import Seat

_DISLIKE_OF_TIES = 0.3
"""The share taken off what a tie is worth to the searcher, or it would turn passive."""
_WAVERING = 0.02
"""What a plan pays for each step that it takes back. Without it, units walk to and fro."""
_EXPERTS_TURNS = 4
"""How many turns Expert imagines, this one included. Two choose no better than no search."""


class ManifestJungleSimulation(Simulation[State, Move, View]):
    """Hard's. An action is a `Plan`. The dice matter far more than one, so the search is paired."""

    paired = True
    exploration = 0.16
    handicap = 0.004  # Without it, the bot dithers between plans that are as good.
    doubt = 0.0  # The handicap does this job better, as the noise of like plans cancels.

    def __init__(self, view: View, rng: Random) -> None:
        super().__init__(GAME, view, view.seat, 2, rng)
        self._unseen = view.unseen(0), view.unseen(1)
        self._held = holdings_for(view)
        self._policies: Sequence[Policy] = BY_RULE
        self._judged: Sequence[int] = [view.turn + (view.clash is None)]
        """The turns after which a trial asks the evaluator. A mean of several is steadier."""

    @cached_property
    def _plans(self) -> list[Plan]:
        return self._draw_up_plans()

    def guess(self) -> State:
        state = known_state(self.view)
        for seat, unseen in enumerate(self._shuffled()):
            deal_unseen(state, self.view, seat, unseen)
        return state

    def actor(self, state: State, depth: int) -> Seat | None:
        return None if depth else super().actor(state, depth)

    def actions(self, state: State, seat: Seat, depth: int) -> Sequence[Plan]:
        return self._plans

    def perform(self, state: State, seat: Seat, action: Hashable) -> None:
        for move in cast(Plan, action).moves:
            GAME.apply(state, seat, move, self.chance)

    def rollout(self, state: State) -> Sequence[float]:
        """The rule-based bot finishes the turn, and the evaluator judges the rest."""
        playout = Playout(state, BY_RULE, self.rng)
        chance = playout.chance(self.seat, state.turn, self._held)
        return [chance if seat == self.seat else 1 - chance for seat in self.seats]

    def trial(self, action: Hashable) -> float:
        """Unlike a rollout it takes in the opponent's reply, except for a card in a clash."""
        state = self.guess()
        playout, fine = Playout(state, self._policies, self.rng), 0.0
        for move in cast(Plan, action).moves:
            if move.verb == MOVE:
                unit = state.units[self.seat][move.unit]
                fine += _WAVERING * wavering(state, unit, move.unit, move.to)
                fine += deserts(state, unit, move.unit, move.to)
            playout.make(move)
        chance = fmean(playout.chance(self.seat, turn, self._held) for turn in self._judged) - fine
        if state.outcome is not None:
            return chance * (1 - _DISLIKE_OF_TIES * state.outcome.is_draw)
        return chance * (1 - _DISLIKE_OF_TIES * (quiet_rounds(state) / QUIET_ROUNDS) ** 2)

    def action_for(self, rule_move: Move | None) -> Plan:
        return self._plans[0]

    def move_for(self, action: Hashable) -> Move:
        return cast(Plan, action).moves[0]

    def _draw_up_plans(self) -> list[Plan]:
        return plans_by_rule(self.view, self.rng)

    def _shuffled(self) -> list[list[Kind]]:
        piles = [list(self._unseen[0]), list(self._unseen[1])]
        for pile in piles:
            self.chance.shuffle(pile)
        return piles


class ExpertSimulation(ManifestJungleSimulation):
    """Expert's: the learned bot draws up the plans, and plays on from each for both sides."""

    def __init__(self, view: View, rng: Random) -> None:
        super().__init__(view, rng)
        if view.turn and view.clash is None:
            self._policies = [LearnedBot(evaluator_for(GAME.name), self._held).phase_moves] * 2
            self._judged = range(view.turn, view.turn + _EXPERTS_TURNS)
            self.cost, self.handicap = 17, nudge(view) / 2

    def _draw_up_plans(self) -> list[Plan]:
        return learned_plans(self.view, self.rng, evaluator_for(GAME.name), self._held)

    def _shuffled(self) -> list[list[Kind]]:
        """Field cards get placed, so those that the opponent has kept in hand are actions."""
        view, piles, other = self.view, super()._shuffled(), 1 - self.seat
        if view.turn and (view.active == self.seat or view.phase not in (DRAWING, PLACING)):
            held, pile = view.hand_sizes[other] - len(view.shown[other]), piles[other]
            hand = [kind for kind in pile if view.cards[kind].type == ACTION][:held]
            for kind in hand:
                pile.remove(kind)
            self.chance.shuffle(pile)
            piles[other] = hand + pile
        return piles

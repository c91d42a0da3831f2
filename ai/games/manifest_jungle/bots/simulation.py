"""The search's model of Manifest Jungle: try a plan, play the reply, and ask the evaluator."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from math import tanh
from random import Random
from statistics import fmean
from typing import cast

from ai.evaluator.shipped import evaluator_for
from ai.games.manifest_jungle.bots.card_features import card_features_for
from ai.games.manifest_jungle.bots.held_cards import deck_counts, held_back_chances
from ai.games.manifest_jungle.bots.heuristics.daft_moves import (
    abandons_block,
    idles_under_fire,
    step_daftness,
)
from ai.games.manifest_jungle.bots.heuristics.movement import choose_guards
from ai.games.manifest_jungle.bots.heuristics.style import NORMAL, Style
from ai.games.manifest_jungle.bots.learned_bot import QUICK, LearnedBot, activity_bonus
from ai.games.manifest_jungle.bots.plans import TurnPlan, plans_for
from ai.games.manifest_jungle.bots.playout import QUICK_POLICY, Playout, Policy
from ai.simulation import Simulation
from engine.games.manifest_jungle.board import Space
from engine.games.manifest_jungle.cards import ACTION, Kind
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.moves import ATTACK, MOVE, MOVEMENT, PLACING, Move
from engine.games.manifest_jungle.state import State, View, guessed_state
from engine.games.manifest_jungle.ties import QUIET_ROUNDS, quiet_rounds
from engine.games.manifest_jungle.units import can_move
from engine.setup import Seat

_TIE_DISCOUNT = 0.3
"""The fraction that the search takes off the score of a tie, so that the bot plays to win."""
_DAFT_PENALTY = 0.03
"""The winning chance that the search deducts for each daft step, or failure to step."""
_TURNS_PLAYED, _TURNS_JUDGED = 5, 3
"""How many turns a trial plays, including this one, and after how many of the last it asks the
evaluator. Averaging several answers reduces the noise."""


class ManifestJungleSimulation(Simulation[State, Move, View]):
    """The simulation that Hard and Expert search, in which each action is a whole `TurnPlan`.

    The learned bot proposes the plans, and plays both sides for several turns after each. The dice
    affect the result far more than the choice of plan does, so the search is paired: every plan is
    tried with the same dice and hidden cards.
    """

    paired = tries_every_action = True
    overrule_margin = 0.0  # Similar plans share their noise, so a fixed `handicap` works better.

    def __init__(self, view: View, rng: Random, habit: float = 0.0, style: Style = NORMAL) -> None:
        """`habit` is the winning chance by which another turn must beat the rule-based bot's in
        `style`."""
        super().__init__(GAME, view, view.seat, 2, rng)
        self._unseen, self._habit, self._style = (view.unseen(0), view.unseen(1)), habit, style
        self._policy: Policy
        if view.turn and view.pending_roll is None:
            bot = LearnedBot(evaluator_for(GAME.name), card_features_for(view), breadth=QUICK)
            self._policy = bot.phase_moves
            self._judged_turns = range(view.turn, view.turn + _TURNS_PLAYED)[-_TURNS_JUDGED:]
            self.cost, self.exploration, self.handicap = 17, 0.04, activity_bonus(view) / 2
        else:
            # A portal, or a card in a fight, is judged at once, by many quick trials.
            self._policy, self._judged_turns = QUICK_POLICY, range(view.turn, view.turn + 1)
            self.cost, self.exploration, self.handicap = 2, 0.16, 0.004

    @cached_property
    def _plans(self) -> list[TurnPlan]:
        """The candidate plans (sequences of moves) for this decision, with the favourite first."""
        return plans_for(self.view, self.rng, self._habit, self._style)

    @cached_property
    def _under_fire(self) -> set[Space]:
        """The spaces of the seat's units that are under a free shot, and may still leave."""
        view = self.view
        if view.active != self.seat or view.phase not in (PLACING, MOVEMENT) or view.may_roll:
            return set()
        units = view.units[self.seat].items()
        return {
            at for at, unit in units if can_move(view, unit) and idles_under_fire(view, unit, at)
        }

    def guess(self) -> State:
        return guessed_state(self.view, self._shuffled_unseen())

    def actions(self, state: State, seat: Seat, depth: int) -> Sequence[TurnPlan]:
        return self._plans

    def trial(self, action: Hashable) -> float:
        """Return the searching seat's winning chance with this plan, in one simulated game.

        Daft steps, idling under a free shot, leaving a blocked portal and drifting towards a tie
        all lower the result.
        """
        state, plan = self.guess(), cast(TurnPlan, action)
        playout = Playout(state, self.seat, self._policy, self.rng)
        penalty = _DAFT_PENALTY * len(self._under_fire - {move.unit for move in plan.moves})
        guards = choose_guards(state, NORMAL)
        for move in plan.moves:
            if move.verb == MOVE:
                unit = state.units[self.seat][move.unit]
                penalty += _DAFT_PENALTY * step_daftness(
                    state, unit, move.unit, move.to, unit.id in guards
                )
                penalty += abandons_block(state, unit, move.unit, move.to)
            playout.make(move)
        chance = fmean(map(playout.chance, self._judged_turns)) + plan.favour - penalty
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
        """Return each seat's unseen cards shuffled, but with a likely hand for the opponent.

        Cards that stay in a hand are mostly actions, though some may be field cards held back.
        """
        view, piles, other = self.view, [list(pile) for pile in self._unseen], 1 - self.seat
        for pile in piles:
            self.chance.shuffle(pile)
        if view.turn and (view.active == self.seat or view.phase != PLACING):
            hidden, pile = view.hand_sizes[other] - len(view.shown[other]), piles[other]
            deck, reserve = deck_counts(view, other), view.reserve_sizes[other]
            chances = held_back_chances(view, other, deck, hidden, reserve)
            (held,) = self.rng.choices(range(hidden + 1), chances)
            hand = [kind for kind in pile if view.cards[kind].type != ACTION][:held]
            hand += [kind for kind in pile if view.cards[kind].type == ACTION][: hidden - held]
            for kind in hand:
                pile.remove(kind)
            self.chance.shuffle(pile)
            piles[other] = hand + pile
        return piles

"""Works out, for Jungle Brawl's coach, a player's winning chance and their best move, by evaluating
the position that each move leaves."""

from functools import cached_property
from random import Random

from ai.analyst import Analyst, Plan, RolloutBudget
from ai.evaluator.shipped import evaluator_for
from ai.games.jungle_brawl.bots.choices import Hand, move_of, without
from ai.games.jungle_brawl.bots.features import UnseenStatistics, features
from ai.games.jungle_brawl.bots.hand_sampler import HandSampler
from ai.games.jungle_brawl.bots.inference import RECENT_ENTRIES
from ai.games.jungle_brawl.bots.learned_bot import best_choice
from ai.games.jungle_brawl.bots.public_position import (
    PublicPosition,
    public_position_after,
    public_position_of,
)
from ai.games.jungle_brawl.bots.rule_bot import rule_bot
from ai.simulation import Simulation
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import HAND_SIZE
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import COVER, DRAW, NO_CARD, Move, State, View, view_of


class JungleBrawlAnalyst(Analyst[State, Move, View]):
    """Finds a player's winning chance and best move in one Jungle Brawl position."""

    check_budget, deep_budget = RolloutBudget(24, 1), RolloutBudget(256, 16)
    """The number and depth of the rollouts (simulated continuations) for a quick check of a
    suspected mistake, and for a slow, accurate analysis.

    Depth counts the times that a player takes the pile's damage. Most two-player games are over
    after 16.
    """

    def __init__(self, view: View) -> None:
        super().__init__(Simulation(GAME, view, view.seat, len(view.life), Random(0)))
        self._evaluator = evaluator_for(GAME.name)
        self._unseen = UnseenStatistics(view.cards, view.unseen())
        self._hand = tuple(sorted(view.hand))

    def evaluate(self, plan: Plan) -> float:
        (move,) = plan
        kept = self._hand if move.card == NO_CARD else without(self._hand, move.card)
        if move.verb == COVER:
            return self._chance_in(self._position_after_covering(), kept)
        return self._chance_in(
            public_position_after(self.view.cards, public_position_of(self.state), move.card), kept
        )

    def chance_while_waiting(self) -> float:
        view = self.view
        if not view.covering:
            return self._chance_in(
                _before_the_draw(public_position_of(self.state), view), self._hand
            )
        if view.cover is not None:
            return self._chance_in(self._position_after_covering(), self._hand)
        return max(
            self._chance_in(self._position_after_covering(), without(self._hand, kind))
            for kind in self._hand
        )

    def rollout(self, plan: Plan, depth: int) -> float:
        """Make the plan's move, let the neural-network bot play every seat until a pile's damage
        has been taken `depth` times, and return the player's winning chance.

        The opponents' hands are inferred from their earlier play.
        """
        state, chance, brawls = self._sampler.guess(), self.simulation.chance, 0
        GAME.apply(state, self.seat, plan[0], chance)
        rule_bot(state.cards).cover_all(state, chance)
        while state.life[self.seat] and rules.survivor(state.life) is None:
            seat, public = state.turn, public_position_of(state)
            unseen = UnseenStatistics(state.cards, view_of(state, seat).unseen())
            choice = best_choice(self._evaluator, public, tuple(sorted(state.hands[seat])), unseen)
            brawls += choice == NO_CARD
            if brawls == depth:
                hand = tuple(sorted(state.hands[self.seat]))
                return self._chance_in(public_position_after(state.cards, public, choice), hand)
            GAME.apply(state, seat, move_of(choice), chance)
        return float(state.life[self.seat] > 0)

    @cached_property
    def _sampler(self) -> HandSampler:
        """The sampler that guesses the opponents' hands from their recent play."""
        return HandSampler(self.view, self.simulation.rng, RECENT_ENTRIES)

    def _chance_in(self, public: PublicPosition, hand: Hand) -> float:
        """Return the player's winning chance, by the evaluator, if they hold `hand` in `public`.

        If the seat to move has no cards, it must take the pile, so that is done first.
        """
        if public.pile and not public.hand_sizes[public.turn]:
            public = public_position_after(self.view.cards, public, NO_CARD)
        return self._evaluator([features(public, self.seat, hand, self._unseen)])[0]

    def _position_after_covering(self) -> PublicPosition:
        """Return the position at the start of play, once every player has set aside one card of
        their first hand face down.
        """
        sizes = (HAND_SIZE - 1,) * len(self.view.life)
        return public_position_of(self.state)._replace(hand_sizes=sizes, turn=self.view.starter)


def _before_the_draw(public: PublicPosition, view: View) -> PublicPosition:
    """Return the position with the last draw undone, if the seat to move has just refilled its hand
    to start a new pile. The evaluator was trained on positions from before that draw.
    """
    if public.pile or not view.history or view.history[-1][:2] != (public.turn, DRAW):
        return public
    sizes = list(public.hand_sizes)
    sizes[public.turn] -= view.history[-1][2]
    return public._replace(hand_sizes=tuple(sizes))

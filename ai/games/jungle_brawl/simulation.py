"""How the search imagines Jungle Brawl."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from random import Random

from ai.games.jungle_brawl.hand_sampler import HandSampler
from ai.games.jungle_brawl.player_model import player_model
from ai.games.jungle_brawl.playout import play_on
from ai.games.jungle_brawl.rule_bot import rule_bot
from ai.games.jungle_brawl.situation import (
    Hand,
    Policy,
    Situation,
    move_of,
    pick,
    sensible_choices,
    situation_in_state,
)
from ai.simulation import Simulation
from engine.games.jungle_brawl.cards import Kind
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import Move, State, View, guess_from
from engine.setup import Seat

_ENDLESS = 60
"""Brawls after which a rollout gives up: with a deck that mostly heals, games barely end."""


class JungleBrawlSimulation(Simulation[State, Move, View]):
    """Hard's: every unseen card is as likely as any other, and the rule bot plays games out."""

    doubt = 0.5

    def __init__(self, view: View, rng: Random) -> None:
        super().__init__(GAME, view, view.seat, len(view.life), rng)
        self._bot = rule_bot(view.cards)
        self._policies: list[Policy] = [self._bot.choose] * len(view.life)
        self._first_moves: list[Move] = []
        self._unseen = view.unseen()

    def guess(self) -> State:
        return guess_from(self.view, self.rng, self._unseen)

    def actor(self, state: State, depth: int) -> Seat | None:
        """The tree ends with the brawl: its nodes could not tell the cards drawn next apart."""
        return state.turn if state.pile else None

    def actions(self, state: State, seat: Seat, depth: int) -> Sequence[Hashable]:
        if not depth and self._first_moves:
            return self._first_moves
        hand, situation = tuple(sorted(state.hands[seat])), situation_in_state(state)
        if not depth:
            # What is not worth opening with, a special, is too good to cover with as well.
            first = self._bot.cover(hand) if state.covering else self._bot.choose(hand, situation)
            choices = self._beginning_with(first, hand, situation)
            self._first_moves = [move_of(choice, state.covering) for choice in choices]
            return self._first_moves
        if seat == self.seat:
            return [move_of(choice) for choice in self._later_choices(hand, situation)]
        # Our hand is the same in every guess, so an opponent who searched would learn it.
        return [move_of(self._policies[seat](hand, situation))]

    def rollout(self, state: State) -> Sequence[float]:
        self._bot.cover_all(state, self.chance)
        play_on(state, self._policies, _ENDLESS, self.chance)
        total = sum(state.life)
        return [life / total for life in state.life]

    def _later_choices(self, hand: Hand, situation: Situation) -> list[Kind]:
        return self._beginning_with(self._bot.choose(hand, situation), hand, situation)

    def _beginning_with(self, first: Kind, hand: Hand, situation: Situation) -> list[Kind]:
        return [
            first,
            *(c for c in sensible_choices(self.view.cards, hand, situation) if c != first),
        ]


class ExpertSimulation(JungleBrawlSimulation):
    """Expert's: it infers hands, plays by the learned policy, and ends in the evaluation."""

    exploration = 0.6
    doubt = 0.3
    brawls = 2
    """How many are played out before the evaluation takes over."""

    def __init__(self, view: View, rng: Random) -> None:
        super().__init__(view, rng)
        self._model = player_model(view.cards)
        self._policies = [self._expected] * len(view.life)
        self._policies[self.seat] = self._model.best

    @cached_property
    def _sampler(self) -> HandSampler:
        """Inference is slow at a full table, and a rollout alone needs none."""
        return HandSampler(self.view, self.rng)

    def guess(self) -> State:
        return self._sampler.guess()

    def rollout(self, state: State) -> Sequence[float]:
        self._bot.cover_all(state, self.chance)
        play_on(state, self._policies, self.brawls, self.chance)
        return self._model.evaluation.chances(state)

    def _later_choices(self, hand: Hand, situation: Situation) -> list[Kind]:
        return self._model.likely(hand, situation)

    def _expected(self, hand: Hand, situation: Situation) -> Kind:
        return pick(self._model.odds(hand, situation), self.rng)

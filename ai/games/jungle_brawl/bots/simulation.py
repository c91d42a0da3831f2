"""How the search imagines Jungle Brawl."""

from collections.abc import Hashable, Sequence
from functools import cache, cached_property
from random import Random
from typing import cast

from ai.evaluator.shipped import evaluator_for
from ai.games.jungle_brawl.bots.features import Unseen, features
from ai.games.jungle_brawl.bots.hand_sampler import HandSampler
from ai.games.jungle_brawl.bots.learned_bot import weigh
from ai.games.jungle_brawl.bots.open_hands import OPEN, open_features
from ai.games.jungle_brawl.bots.player_model import FORESEEING, player_model
from ai.games.jungle_brawl.bots.playout import play_on
from ai.games.jungle_brawl.bots.rule_bot import rule_bot
from ai.games.jungle_brawl.bots.scene import Scene, scene_after, scene_of
from ai.games.jungle_brawl.bots.situation import (
    Hand,
    Situation,
    move_of,
    pick,
    sensible_choices,
    situation_in_state,
    without,
)
from ai.simulation import Simulation
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import Kind
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import COVER, NO_CARD, Move, State, View, guess_from
from engine.setup import Seat

_ENDLESS = 60
"""Brawls after which a rollout gives up: with a deck that mostly heals, games barely end."""
_AT_ONCE = 0.4
"""The say of the evaluator's own chance for a move. It errs otherwise than playouts do."""


class JungleBrawlSimulation(Simulation[State, Move, View]):
    """Hard's: every unseen card is as likely as any other, and the rule bot plays games out."""

    doubt = 0.5

    def __init__(self, view: View, rng: Random) -> None:
        super().__init__(GAME, view, view.seat, len(view.life), rng)
        self._bot = rule_bot(view.cards)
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
        choice = self._bot.choose(hand, situation)
        if seat == self.seat:
            return [move_of(each) for each in self._beginning_with(choice, hand, situation)]
        # Our hand is the same in every guess, so an opponent who searched would learn it.
        return [move_of(choice)]

    def rollout(self, state: State) -> Sequence[float]:
        self._bot.cover_all(state, self.chance)
        play_on(state, self._bot.choose, _ENDLESS, self.chance)
        total = sum(state.life)
        return [life / total for life in state.life]

    def _beginning_with(self, first: Kind, hand: Hand, situation: Situation) -> list[Kind]:
        return [
            first,
            *(c for c in sensible_choices(self.view.cards, hand, situation) if c != first),
        ]


class ExpertSimulation(JungleBrawlSimulation):
    """Expert's: it infers the hands, plays the brawl out, and asks the evaluator."""

    paired = True
    exploration = 0.12
    doubt = 0.0
    cost = 5

    def __init__(self, view: View, rng: Random) -> None:
        super().__init__(view, rng)
        self._model = player_model(view.cards, FORESEEING)
        self._evaluator = evaluator_for(GAME.name)
        self._makeup = Unseen(view.cards, self._unseen)
        self._with_open_hands = cache(self._evaluate_open_hands)
        self._own_choice = cache(self._best_choice)
        self._chance_in, self._at_once = cache(self._evaluate), cache(self._evaluate_choice)

    @cached_property
    def _sampler(self) -> HandSampler:
        """Inference is slow at a full table, and a rollout alone needs none."""
        return HandSampler(self.view, self.rng)

    def guess(self) -> State:
        return self._sampler.guess()

    def rollout(self, state: State) -> Sequence[float]:
        """The evaluator judges for the searcher. The others share the rest by their life."""
        chance, life = self._play_brawl(state, None), state.life
        others = sum(life) - life[self.seat] or 1
        return [chance if s == self.seat else (1 - chance) * life[s] / others for s in self.seats]

    def trial(self, action: Hashable) -> float:
        move = cast(Move, action)
        if move.verb == COVER:
            return super().trial(move)
        played_out = self._play_brawl(self.guess(), move.card)
        return _AT_ONCE * self._at_once(move.card) + (1 - _AT_ONCE) * played_out

    def _evaluate_choice(self, choice: Kind) -> float:
        scene, hand = scene_of(guess_from(self.view, Random(0))), tuple(sorted(self.view.hand))
        kept = hand if choice == NO_CARD else without(hand, choice)
        return self._chance_in(scene_after(self.view.cards, scene, choice), kept)

    def _play_brawl(self, state: State, choice: Kind | None) -> float:
        """The searcher's chance as the brawl ends, before any luck of the draw."""
        self._bot.cover_all(state, self.chance)
        if rules.survivor(state.life) is not None or not state.life[self.seat]:
            return float(state.life[self.seat] > 0)
        scene, hands = scene_of(state), [tuple(sorted(hand)) for hand in state.hands]
        while True:
            seat = scene.turn
            if choice is None and seat == self.seat:
                choice = self._own_choice(scene, hands[seat])
            elif choice is None:
                choice = pick(self._model.odds(scene, [hands[seat]])[0], self.rng)
            scene = scene_after(state.cards, scene, choice)
            if choice == NO_CARD:
                return self._with_open_hands(scene, tuple(hands))
            hands[seat], choice = without(hands[seat], choice), None

    def _best_choice(self, scene: Scene, hand: Hand) -> Kind:
        (chances,) = weigh(self._evaluator, scene, [hand], self._makeup)
        return max(chances, key=chances.__getitem__)

    def _evaluate_open_hands(self, scene: Scene, hands: tuple[Hand, ...]) -> float:
        position = open_features(scene, self.seat, hands, self._makeup)
        return evaluator_for(GAME.name, OPEN)([position])[0]

    def _evaluate(self, scene: Scene, hand: Hand) -> float:
        return self._evaluator([features(scene, self.seat, hand, self._makeup)])[0]

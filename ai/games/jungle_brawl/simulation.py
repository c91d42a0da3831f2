"""How the search imagines Jungle Brawl."""

from collections.abc import Hashable, Sequence
from random import Random

from ai.games.jungle_brawl.dealer import Dealer
from ai.games.jungle_brawl.model import model_for
from ai.games.jungle_brawl.playout import Playout
from ai.games.jungle_brawl.rule_bot import rule_bot
from ai.games.jungle_brawl.spot import Hand, Spot, move_of, pick, spot_in_state
from ai.simulation import Simulation
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import Kind
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import RESOLVE, Move, State, View
from engine.setup import Seat

_ENDLESS = 100
"""Brawls after which a rollout gives up: with a deck that mostly heals, games barely end."""


class PlainSimulation(Simulation[State, Move, View]):
    """Hard's: every unseen card is as likely as any other, and the rule bot plays games out."""

    def __init__(self, view: View, rng: Random) -> None:
        super().__init__(GAME, view, view.seat, len(view.life), rng)
        self._playout = Playout(view.cards, rng)
        self._bot = rule_bot(view.cards)
        self._policies = [self._bot.choose] * len(view.life)
        self._root = self._sane_moves()

    def actor(self, state: State, depth: int) -> Seat | None:
        """The tree ends with the brawl: its nodes could not tell the cards drawn next apart."""
        return state.turn if state.pile else None

    def actions(self, state: State, seat: Seat, depth: int) -> Sequence[Hashable]:
        return rules.legal_moves(state, seat) if depth else self._root

    def rollout(self, state: State) -> Sequence[float]:
        self._bot.cover_all(state, self.chance)
        self._playout.play(state, self._policies, _ENDLESS)
        total = sum(state.life)
        return [life / total for life in state.life]

    def _sane_moves(self) -> list[Move]:
        """However lost the game, a card that puts off the knockout is played."""
        moves = rules.legal_moves(GAME.guess(self.view, self.rng), self.seat)
        deadly = rules.total(self.view.pile)[0] >= self.view.life[self.seat]
        return [move for move in moves if move.verb != RESOLVE or not deadly] or moves


class InsightfulSimulation(PlainSimulation):
    """Expert's: it infers hands, expects moves that suit them, and knows what a table is worth."""

    exploration = 0.4
    doubt = 0.5
    brawls = 2
    """How many are played out before the evaluation takes over."""

    def __init__(self, view: View, rng: Random) -> None:
        super().__init__(view, rng)
        self._dealer = Dealer(view, rng)
        self._model = model_for(view.cards)
        self._policies = [self._expected] * len(view.life)
        self._policies[self.seat] = self._model.best

    def guess(self) -> State:
        return self._dealer.guess()

    def actions(self, state: State, seat: Seat, depth: int) -> Sequence[Hashable]:
        """An opponent's one action comes from the model: searched, it would learn our hand."""
        if not depth:
            return self._root
        hand, spot = tuple(sorted(state.hands[seat])), spot_in_state(state)
        if seat == self.seat:
            return [move_of(choice) for choice in self._model.ranked(hand, spot)]
        return [move_of(self._expected(hand, spot))]

    def rollout(self, state: State) -> Sequence[float]:
        self._bot.cover_all(state, self.chance)
        self._playout.play(state, self._policies, self.brawls)
        return self._model.evaluation.chances(state)

    def _expected(self, hand: Hand, spot: Spot) -> Kind:
        return pick(self._model.odds(hand, spot), self.rng)

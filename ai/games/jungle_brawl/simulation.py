"""How the search imagines Jungle Brawl."""

from collections.abc import Sequence
from random import Random

from ai.games.jungle_brawl.playout import Playout
from ai.games.jungle_brawl.rule_bot import rule_bot
from ai.simulation import Simulation
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import Move, State, View
from engine.setup import Seat

_ENDLESS = 200
"""Brawls after which a rollout gives up: a deck that mostly heals may never end."""


class PlainSimulation(Simulation[State, Move, View]):
    """Every unseen card is as likely as any other, and games are played out by the rule bot."""

    def __init__(self, view: View, rng: Random) -> None:
        super().__init__(GAME, view, view.seat, len(view.life), rng)
        self._playout = Playout(view.cards, rng)
        self._bot = rule_bot(view.cards)

    def actor(self, state: State, depth: int) -> Seat | None:
        return state.turn if rules.survivor(state.life) is None else None

    def rollout(self, state: State) -> Sequence[float]:
        while state.covering:
            kind = self._bot.cover(tuple(sorted(state.hands[state.turn])))
            rules.cover(state, state.turn, kind, self.chance, None)
        self._playout.play(state, self._bot.choose, _ENDLESS)
        total = sum(state.life)
        return [life / total for life in state.life]

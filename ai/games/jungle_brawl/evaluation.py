"""Each seat's chance of winning as a brawl is about to start, as fitted in self-play."""

from functools import lru_cache
from math import exp

from ai.games.jungle_brawl.features import SeatFacts, facts_by_seat, seat_features
from ai.games.jungle_brawl.weights import Weights, table_for, weigh
from engine.games.jungle_brawl.cards import Card
from engine.games.jungle_brawl.rules import survivor
from engine.games.jungle_brawl.state import State


class Evaluation:
    """Gives each living seat a strength, and softmax the win out in proportion."""

    def __init__(self, cards: tuple[Card, ...], weights: Weights, cache_size: int = 0) -> None:
        self._cards = cards
        self._weights = weights
        self._strength = lru_cache(cache_size)(self._work_out)

    def chances(self, state: State) -> list[float]:
        if survivor(state.life) is not None:
            return [float(life > 0) for life in state.life]
        strengths = [0.0] * len(state.life)
        for seat, facts in facts_by_seat(state).items():
            strengths[seat] = self._strength(facts)
        total = sum(strengths)
        return [strength / total for strength in strengths]

    def _work_out(self, facts: SeatFacts) -> float:
        return exp(weigh(table_for(self._weights, facts[-1]), seat_features(self._cards, facts)))

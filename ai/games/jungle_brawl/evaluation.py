"""Each seat's chance of winning as a brawl is about to start, as fitted in self-play."""

from functools import lru_cache
from math import exp

from ai.games.jungle_brawl.learned_policy import hand_summary
from ai.games.jungle_brawl.situation import Hand
from ai.games.jungle_brawl.weights import Features, Weights, table_for, weigh
from engine.games.jungle_brawl.cards import FULL_LIFE, IMITATE, Card
from engine.games.jungle_brawl.rules import next_living, survivor
from engine.games.jungle_brawl.state import State

_ROLES = ("opener", "target", "third", "later", "later", "later")

SeatFacts = tuple[str, Hand, int, int, int]
"""A seat's role in the coming brawl, its hand and life, the next life, and how many are left."""


class Evaluation:
    """Gives each living seat a strength, and softmax the win out in proportion."""

    def __init__(self, cards: tuple[Card, ...], weights: Weights, remembered: int = 0) -> None:
        self._cards = cards
        self._weights = weights
        self._strength = lru_cache(remembered)(self._work_out)

    def chances(self, state: State) -> list[float]:
        if survivor(state.life) is not None:
            return [float(life > 0) for life in state.life]
        strengths = [0.0] * len(state.life)
        for seat, facts in facts_by_seat(state).items():
            strengths[seat] = self._strength(facts)
        total = sum(strengths)
        return [strength / total for strength in strengths]

    def features(self, facts: SeatFacts) -> Features:
        role, hand, life, next_life, _ = facts
        specials, hardest, pair = hand_summary(self._cards, hand)
        imitates = sum(self._cards[kind].special == IMITATE for kind in hand)
        healing = max([self._cards[kind].heal for kind in hand], default=0)
        return [
            (f"{role}, life {life}", 1),
            (f"{role}, {len(hand)} cards, {specials} specials", 1),
            (f"{role}, low, {len(hand)} cards, {specials} specials", life <= 3),
            (f"{role}, pair", pair),
            (f"{role}, hardest", min(hardest, next_life) / 3),
            (f"{role}, knockout in hand", hardest >= next_life),
            (f"{role}, healing", min(healing, FULL_LIFE - life) / 2),
            (f"{role}, imitates", imitates),
        ]

    def _work_out(self, facts: SeatFacts) -> float:
        return exp(weigh(table_for(self._weights, facts[-1]), self.features(facts)))


def facts_by_seat(state: State) -> dict[int, SeatFacts]:
    """The living seats, from the one that opens."""
    life, seat = state.life, state.turn
    left = len(life) - life.count(0)
    found = {}
    for role in _ROLES[:left]:
        after = next_living(life, seat, state.direction)
        found[seat] = role, tuple(state.hands[seat]), life[seat], life[after], left
        seat = after
    return found

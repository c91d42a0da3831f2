"""Deals guesses in which each opponent's hand is as likely as the inference says."""

from bisect import bisect
from collections import Counter
from functools import lru_cache
from itertools import accumulate
from random import Random
from typing import NamedTuple

from ai.games.jungle_brawl.bots.inference import Inference
from ai.games.jungle_brawl.bots.situation import Hand
from engine.chance import Chance
from engine.games.jungle_brawl.cards import Kind
from engine.games.jungle_brawl.state import State, View, guess_from, state_from
from engine.setup import Seat

_TRIES = 20
"""How often a deal is tried: late in a deck, likely hands may not be possible together."""


class _Inferred(NamedTuple):
    reshuffled: Counter[Kind]
    left_out: Counter[Kind]
    odds: list[tuple[Seat, list[Hand], list[float]]]
    """Each opponent's possible hands, with the running total of their chances."""


@lru_cache(maxsize=16)
def _infer(view: View, recalled: int | None) -> _Inferred:
    """Remembered, because the coach comes back to a position several times."""
    inference = Inference(view, recalled=recalled)
    beliefs = {
        seat: inference.belief(seat)
        for seat, size in enumerate(view.hand_sizes)
        if size and seat != view.seat
    }
    odds = [(seat, list(b), list(accumulate(b.values()))) for seat, b in beliefs.items()]
    return _Inferred(inference.reshuffled, inference.left_out, odds)


class HandSampler:
    def __init__(self, view: View, rng: Random, recalled: int | None = None) -> None:
        self._view, self._rng = view, rng
        self._chance = Chance(rng)
        self._unseen = view.unseen()
        self._reshuffled, self._left_out, self._odds = _infer(view, recalled)
        self._scarce = [k for k in set(self._unseen) if self._unseen.count(k) > self._reshuffled[k]]
        self._hidden_covers = view.covered - (view.cover is not None)

    def guess(self) -> State:
        view = self._view
        for _ in range(_TRIES):
            deck = self._unseen.copy()
            hands = self._take_hands(deck)
            covers = None if hands is None else self._take_covers(deck)
            if hands is not None and covers is not None:
                if view.cover is not None:
                    covers.insert(view.seat, view.cover)
                return state_from(view, hands, covers, deck)
        return guess_from(view, self._rng, self._unseen)

    def _take_hands(self, cards: list[Kind]) -> list[list[Kind]] | None:
        hands: list[list[Kind]] = [[] for _ in self._view.life]
        hands[self._view.seat] += self._view.hand
        for seat, likely, running in self._odds:
            for _ in range(_TRIES):
                hand = likely[bisect(running, self._rng.random() * running[-1], hi=len(likely) - 1)]
                if all(cards.count(kind) >= hand.count(kind) for kind in hand):
                    break
            else:
                return None
            hands[seat] += hand
            for kind in hand:
                cards.remove(kind)
        return hands

    def _take_covers(self, cards: list[Kind]) -> list[Kind] | None:
        """Leaves a shuffled deck that holds only cards which were shuffled into it."""
        covers = [k for k in self._scarce for _ in range(cards.count(k) - self._reshuffled[k])]
        for kind in covers:
            cards.remove(kind)
        self._chance.shuffle(cards)
        for kind in cards.copy():
            if len(covers) >= self._hidden_covers:
                break
            if covers.count(kind) < self._left_out[kind]:
                covers.append(kind)
                cards.remove(kind)
        return covers if len(covers) == self._hidden_covers else None

"""Deals the hidden cards at random, making each opponent's hand as likely as inference says."""

from bisect import bisect
from functools import lru_cache
from itertools import accumulate
from random import Random

from ai.games.jungle_brawl.bots.choices import Hand
from ai.games.jungle_brawl.bots.inference import Inference
from engine.chance import Chance
from engine.games.jungle_brawl.cards import Kind
from engine.games.jungle_brawl.state import State, View, guess_from, known_hands, state_from
from engine.setup import Seat

_MAX_TRIES = 20
"""The most random attempts at dealing the opponents plausible hands before giving up.

An attempt fails if the hands need more copies of a card than are unseen.
"""


@lru_cache(maxsize=16)
def _infer(
    view: View, recent: int | None
) -> tuple[Inference, list[tuple[Seat, list[Hand], list[float]]]]:
    """Infer the opponents' hands from their moves, and return the `Inference` with a list for
    sampling: each opponent's seat, possible hands and their cumulative probabilities.

    The result is cached, as the coach returns to a position many times.
    """
    inference = Inference(view, recent=recent)
    beliefs = {
        seat: inference.belief(seat)
        for seat, size in enumerate(view.hand_sizes)
        if size and seat != view.seat and not view.spied
    }
    hand_weights = [(seat, list(b), list(accumulate(b.values()))) for seat, b in beliefs.items()]
    return inference, hand_weights


class HandSampler:
    """Guesses a view's hidden cards, favouring the hands that fit the opponents' past moves."""

    def __init__(self, view: View, rng: Random, recent: int | None = None) -> None:
        """Infer the opponents' hands from the last `recent` history entries, or from all."""
        self._view, self._rng = view, rng
        self._chance = Chance(rng)
        self._unseen = view.unseen()
        self._inference, self._hand_weights = _infer(view, recent)
        self._partly_left_out = [
            k for k in set(self._unseen) if self._unseen.count(k) > self._inference.reshuffled[k]
        ]
        self._hidden_covers = view.covered - (view.cover is not None)

    def guess(self) -> State:
        """Return a random full state that fits the view, with likely hands for the opponents.

        If the hands drawn keep needing the same cards, deal the unseen cards uniformly instead.
        """
        view = self._view
        for _ in range(_MAX_TRIES):
            deck = self._unseen.copy()
            hands = self._take_hands(deck)
            covers = None if hands is None else self._take_covers(deck)
            if hands is not None and covers is not None:
                if view.cover is not None:
                    covers.insert(view.seat, view.cover)
                return state_from(view, hands, covers, deck)
        return guess_from(view, self._rng, self._unseen)

    def _take_hands(self, cards: list[Kind]) -> list[list[Kind]] | None:
        """Draw a hand for each opponent, remove it from `cards`, and return every seat's hand.

        Return None if the cards that remain cannot supply a hand.
        """
        hands = known_hands(self._view)
        for seat, possible, cumulative in self._hand_weights:
            for _ in range(_MAX_TRIES):
                hand = possible[
                    bisect(cumulative, self._rng.random() * cumulative[-1], hi=len(possible) - 1)
                ]
                if all(cards.count(kind) >= hand.count(kind) for kind in hand):
                    break
            else:
                return None
            hands[seat] += hand
            for kind in hand:
                cards.remove(kind)
        return hands

    def _take_covers(self, cards: list[Kind]) -> list[Kind] | None:
        """Guess the card that each opponent set aside face down before play, remove those from the
        unseen `cards`, and return them.

        Return None if no guess fits what the last reshuffle revealed. Otherwise `cards` is left as
        a shuffled deck.
        """
        covers = [
            k
            for k in self._partly_left_out
            for _ in range(cards.count(k) - self._inference.reshuffled[k])
        ]
        for kind in covers:
            cards.remove(kind)
        self._chance.shuffle(cards)
        for kind in cards.copy():
            if len(covers) >= self._hidden_covers:
                break
            if covers.count(kind) < self._inference.left_out[kind]:
                covers.append(kind)
                cards.remove(kind)
        return covers if len(covers) == self._hidden_covers else None

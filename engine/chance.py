"""Shuffles, lots and dice, built on `random()` alone: Python keeps only that stable."""

from collections import Counter
from functools import cache
from math import floor
from random import Random
from typing import Any


class Chance:
    """Luck from one generator. The search imagines its futures with this."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def pick(self, choices: int, stream: str = "lot") -> int:
        """A number from 0 up to, but not including, `choices`."""
        return int(self._draw(stream).random() * choices)

    def roll(self, stream: str = "dice") -> int:
        return self.pick(6, stream) + 1

    def shuffle(self, cards: list[Any], stream: str = "deck") -> None:
        random = self._draw(stream).random
        for i, choices in _places(len(cards)):
            j = floor(random() * choices)
            cards[i], cards[j] = cards[j], cards[i]

    def _draw(self, stream: str) -> Random:
        return self._rng


@cache
def _places(cards: int) -> list[tuple[int, float]]:
    """Each step of a Fisher-Yates shuffle. Cached, since a search shuffles for every guess."""
    return [(i, i + 1.0) for i in range(cards - 1, 0, -1)]


class SeededChance(Chance):
    """A match's luck: each draw depends only on the seed, its stream and its number there.

    So neither reloading nor slipping in a harmless move can reroll a die.
    """

    def __init__(self, seed: int) -> None:
        super().__init__(Random(seed))
        self._seed = seed
        self._draws: Counter[str] = Counter()

    def _draw(self, stream: str) -> Random:
        self._draws[stream] += 1
        self._rng.seed(f"{self._seed}/{stream}/{self._draws[stream]}", version=2)
        return self._rng

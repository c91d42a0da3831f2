"""Shuffles, random picks and dice.

They use only `Random.random()`, the one method whose results Python keeps the same in every
version.
"""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from math import floor
from random import Random
from typing import Any, TypeVar

Option = TypeVar("Option")


class Chance:
    """The source of a game's shuffles and dice.

    This base class, which searches use, takes everything from one generator and ignores `stream`.
    """

    def __init__(self, rng: Random) -> None:
        self._rng = rng

    def pick(self, choices: int, stream: str = "lot") -> int:
        """Return a random whole number from 0 up to, but not including, `choices`."""
        return int(self._generator_for(stream).random() * choices)

    def choose(self, options: Sequence[Option], stream: str = "lot") -> Option:
        """Return one of the options at random."""
        return options[self.pick(len(options), stream)]

    def share(self, stream: str = "lot") -> float:
        """Return a random number from 0 up to, but not including, 1."""
        return self._generator_for(stream).random()

    def roll(self, stream: str = "dice") -> int:
        """Roll a six-sided die. `stream` names the sequence of random numbers to use."""
        return self.pick(6, stream) + 1

    def shuffle(self, cards: list[Any], stream: str = "deck") -> None:
        """Shuffle the cards in place. `stream` names the sequence of random numbers to use."""
        random = self._generator_for(stream).random
        for i, choices in _shuffle_steps(len(cards)):
            j = floor(random() * choices)
            cards[i], cards[j] = cards[j], cards[i]

    def _generator_for(self, stream: str) -> Random:
        """Return the generator to use for the next pick, roll or shuffle of the named stream."""
        return self._rng


@cache
def _shuffle_steps(cards: int) -> list[tuple[int, float]]:
    """Return the index and the number of choices at each step of a Fisher-Yates shuffle.

    The result is cached, because a search shuffles for every guess.
    """
    return [(i, i + 1.0) for i in range(cards - 1, 0, -1)]


class SeededChance(Chance):
    """The shuffles and dice of a real match.

    Each depends only on the seed, the name of its stream and how many that stream has had before.
    So a player cannot reroll a die by reloading, or by making a harmless move first.
    """

    def __init__(self, seed: int) -> None:
        super().__init__(Random(seed))
        self._seed = seed
        self._draws: Counter[str] = Counter()

    def _generator_for(self, stream: str) -> Random:
        self._draws[stream] += 1
        self._rng.seed(f"{self._seed}/{stream}/{self._draws[stream]}", version=2)
        return self._rng

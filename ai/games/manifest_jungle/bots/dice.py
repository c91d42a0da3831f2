"""Dice for imagined games."""

from collections import Counter
from random import Random
from typing import Final

from engine.chance import Chance
from engine.games.manifest_jungle.state import Unit

EVERY_PAIR: Final = [(first, second) for first in range(1, 7) for second in range(1, 7)]


class LoadedDice(Chance):
    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        self._loaded: list[int] = []

    def load(self, *dice: int) -> None:
        """Makes these the next dice that the rules roll."""
        self._loaded = list(reversed(dice))

    def roll(self, stream: str = "dice") -> int:
        return self._loaded.pop() if self._loaded else super().roll()


class PairedDice(LoadedDice):
    """Dice that belong to the units: each rolls the same in its first fight, whenever that comes.

    Two plans tried in the same future then differ by what they do, and not by their luck.
    """

    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        self._seed = rng.getrandbits(48)
        self._rolls: Counter[int] = Counter()

    def next_die(self, unit: Unit) -> int:
        self._rolls[unit.id] += 1
        return Chance(Random(self._seed + 1000 * unit.id + self._rolls[unit.id])).roll()

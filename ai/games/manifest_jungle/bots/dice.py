"""Dice whose rolls the bots can control, for simulated games."""

from collections import Counter
from random import Random
from typing import Final

from engine.chance import Chance
from engine.games.manifest_jungle.state import Unit

DICE_PAIRS: Final = [(first, second) for first in range(1, 7) for second in range(1, 7)]


class LoadedDice(Chance):
    """Dice that roll the values given to `load`, and roll at random once those are used up."""

    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        self._loaded: list[int] = []

    def load(self, *dice: int) -> None:
        """Make these values the next rolls, in order, replacing any that are still waiting."""
        self._loaded = list(reversed(dice))

    def roll(self, stream: str = "dice") -> int:
        """Return the next value given to `load`, or a random roll if none is left. `stream` is
        ignored."""
        return self._loaded.pop() if self._loaded else super().roll()


class PairedDice(LoadedDice):
    """Dice that give each unit its own fixed sequence of rolls, whenever it comes to use them.

    Two plans simulated with the same seed then get the same luck (common random numbers), so their
    results differ only because of their moves.
    """

    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        self._seed = rng.getrandbits(48)
        self._rolls: Counter[int] = Counter()

    def next_die(self, unit: Unit) -> int:
        """Return the next roll in this unit's own sequence."""
        self._rolls[unit.id] += 1
        return Chance(Random(self._seed + 1000 * unit.id + self._rolls[unit.id])).roll()

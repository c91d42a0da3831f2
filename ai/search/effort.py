"""How much sampling a question gets: a number of samples, and perhaps a time limit."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import inf
from random import Random

_FEWEST = 6
"""Samples taken however late it is: with fewer, the standard error would mean nothing."""


@dataclass(frozen=True, slots=True)
class Effort:
    samples: int
    seconds: float | None = None
    """Ends the sampling early. Without it, the same question always gets the same answer."""
    seed: int = 0
    """Never the match's own, which would give away the deal."""

    def part(self, share: float, name: object) -> "Effort":
        """That share of the time, with a seed of its own for each `name`."""
        seconds = None if self.seconds is None else self.seconds * share
        return replace(self, seconds=seconds, seed=Random(f"{self.seed}/{name}").getrandbits(48))

    def counting(self, at_least: int = _FEWEST) -> Iterator[int]:
        """Counts the samples from 0, for as long as the time lasts."""
        deadline = inf if self.seconds is None else time.perf_counter() + self.seconds
        for number in range(self.samples):
            if number >= at_least and time.perf_counter() > deadline:
                return
            yield number

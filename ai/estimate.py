"""A figure found by sampling, with its standard error."""

from collections.abc import Sequence
from math import fsum, sqrt
from typing import NamedTuple


class Estimate(NamedTuple):
    mean: float
    error: float = 0.0
    """The standard error."""

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Estimate":
        size = len(samples)
        mean = fsum(samples) / size
        spread = fsum((sample - mean) ** 2 for sample in samples) / max(1, size - 1)
        return cls(mean, sqrt(spread / size))

    def clears(self, errors: float) -> bool:
        """Whether it lies more than that many standard errors above zero."""
        return self.mean > errors * self.error

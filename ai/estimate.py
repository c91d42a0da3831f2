"""A figure found by sampling, with its standard error."""

from collections.abc import Sequence
from math import floor, fsum, log10, sqrt
from typing import NamedTuple


class Estimate(NamedTuple):
    """The mean of some random samples, such as game scores, with its standard error."""

    mean: float
    error: float = 0.0
    """The standard error of the mean."""

    @classmethod
    def of(cls, samples: Sequence[float]) -> "Estimate":
        """Return the mean of independent samples, with its standard error."""
        size = len(samples)
        mean = fsum(samples) / size
        variance = fsum((sample - mean) ** 2 for sample in samples) / max(1, size - 1)
        return cls(mean, sqrt(variance / size))

    def is_above_zero(self, standard_errors: float) -> bool:
        """Return whether the mean is more than that many standard errors above zero."""
        return self.mean > standard_errors * self.error

    def rounded(self) -> float:
        """Return the mean rounded no more finely than its standard error.

        The step is 1, 2 or 5 times a power of ten: 0.83 with an error of 0.04 becomes 0.85.
        """
        if not self.error:
            return self.mean
        power = floor(log10(self.error))
        step = next(n * 10.0**power for n in (1, 2, 5, 10) if n * 10.0**power >= self.error)
        return round(round(self.mean / step) * step, -power)

"""The coach's one instrument: playing a view out many times, with an honest error."""

import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from math import fsum, hypot, inf, sqrt
from random import Random
from typing import Any, NamedTuple

from ai.catalog import strategy_for
from ai.simulation import Simulation

AnySimulation = Simulation[Any, Any, Any]

_FEWEST = 6
"""Samples taken however late it is: with fewer, there is no telling the error."""


@dataclass(frozen=True, slots=True)
class Effort:
    samples: int
    seconds: float | None = None
    """Ends the sampling early. Without it, the same question always gets the same answer."""
    seed: int = 0
    """Never the match's own, which would give away the deal."""

    def part(self, share: float, name: object) -> "Effort":
        """That share of the time, for samples that no part of another name sees."""
        seconds = None if self.seconds is None else self.seconds * share
        return replace(self, seconds=seconds, seed=Random(f"{self.seed}/{name}").getrandbits(48))

    def futures(self) -> Iterator[int]:
        """A seed for each sample, while the time lasts."""
        deadline = inf if self.seconds is None else time.perf_counter() + self.seconds
        for number in range(self.samples):
            if number >= _FEWEST and time.perf_counter() > deadline:
                return
            yield self.seed + number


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

    @classmethod
    def total(cls, parts: Iterable["Estimate"]) -> "Estimate":
        """The sum of independent estimates."""
        parts = list(parts)
        return cls(fsum(part.mean for part in parts), hypot(*(part.error for part in parts)))

    def times(self, factor: float) -> "Estimate":
        return Estimate(self.mean * factor, self.error * abs(factor))

    def clears(self, errors: float) -> bool:
        """Whether it lies more than that many standard errors above zero."""
        return self.mean > errors * self.error


def simulate(game: str, view: Any, rng: Random) -> AnySimulation:
    """The coach imagines a game as Expert does. Reseeding `rng` repeats a guess and its luck."""
    strategy = strategy_for(game)
    return strategy.simulation(view, strategy.levels["expert"], rng)


def share(simulation: AnySimulation, state: Any) -> float:
    """The viewer's chance in one rollout."""
    scores = simulation.rollout(state)
    total = sum(scores)
    return scores[simulation.seat] / total if total else 1 / len(scores)


def chance_at(game: str, view: Any, effort: Effort) -> Estimate:
    """The viewer's chance, whoever is to move."""
    simulation = simulate(game, view, Random(effort.seed))
    return Estimate.of([share(simulation, simulation.guess()) for _ in effort.futures()])

"""The paired search: every option is tried in the same futures.

A *future* is one way that the hidden cards may lie and the dice may fall: a seed for the generator
that a trial draws from. Luck moves a result by far more than one decision does, but it cancels out
of the difference between two options' results in the same future.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from math import hypot
from random import Random
from typing import Generic, TypeVar

from ai.search.bandit import Line, Node, ranked, select
from ai.search.effort import Effort
from ai.search.estimate import Estimate
from ai.simulation import AnySimulation

Option = TypeVar("Option", bound=Hashable)


class Trials(Generic[Option]):
    """The results of each option, future by future."""

    def __init__(self, trial: Callable[[Option], float], rng: Random, seed: int) -> None:
        """`trial` plays an option out once, and takes all of its luck from `rng`."""
        self._trial, self._rng, self._seed = trial, rng, seed
        self._results: dict[Option, list[float]] = defaultdict(list)

    def result(self, option: Option, future: int) -> float:
        """Futures are numbered from 0, and an option is played out once in each."""
        results = self._results[option]
        while len(results) <= future:
            self._rng.seed(self._seed + len(results))
            results.append(self._trial(option))
        return results[future]

    def mean(self, option: Option) -> Estimate:
        return Estimate.of(self._results[option])

    def lead(self, option: Option, over: Option) -> Estimate:
        """By how much the first option did better, over the futures in which both were tried."""
        pairs = zip(self._results[option], self._results[over], strict=False)
        return Estimate.of([first - second for first, second in pairs])

    def cautious_lead(self, option: Option, over: Option) -> Estimate:
        """With a wider error, since a few differences that happen to agree prove little."""
        mean, error = self.lead(option, over)
        return Estimate(mean, hypot(error, 2 * mean / len(self._results[option])))


def try_evenly(
    trial: Callable[[Option], float], rng: Random, options: Iterable[Option], effort: Effort
) -> Trials[Option]:
    """Tries every option equally often, so that each gets a figure: for the coach."""
    trials, options = Trials(trial, rng, effort.seed), list(options)
    for future in effort.counting():
        for option in options:
            trials.result(option, future)
    return trials


def search(simulation: AnySimulation, iterations: int, seconds: float | None = None) -> list[Line]:
    """Tries the promising actions most often: for a bot. `seconds` may end the search early.

    An action's score is its lead over the first one, less the simulation's `handicap`.
    """
    actions = simulation.actions(simulation.guess(), simulation.seat, 0)
    trials = Trials(simulation.trial, simulation.rng, simulation.rng.getrandbits(48))
    nodes: dict[Hashable, Node] = {}
    for _ in Effort(iterations, seconds).counting(at_least=1):
        action, node = select(nodes, actions, simulation.exploration)
        if action == actions[0]:
            node.add(0.0)
        else:
            lead = trials.result(action, node.visits) - trials.result(actions[0], node.visits)
            node.add(lead - simulation.handicap)
    return ranked(nodes)

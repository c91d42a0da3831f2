"""The paired search: every option is tried in the same futures.

A *future* is one way that the hidden cards may lie and the dice may fall: a seed for the generator
that a trial draws from. Luck moves a result by far more than one decision does, but it cancels out
of the difference between two options' results in the same future.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from random import Random
from typing import Generic, TypeVar

from ai.search.bandit import Line, Node, ranked, select
from ai.search.effort import counting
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


def search(simulation: AnySimulation, iterations: int, seconds: float | None = None) -> list[Line]:
    """Tries the promising actions most often. `seconds` may end the search early.

    An action's score is its lead over the first one, less the simulation's `handicap`.
    """
    actions = simulation.actions(simulation.guess(), simulation.seat, 0)
    trials = Trials(simulation.trial, simulation.rng, simulation.rng.getrandbits(48))
    nodes: dict[Hashable, Node] = {}
    for _ in counting(iterations, seconds):
        action, node = select(nodes, actions, simulation.exploration)
        if action == actions[0]:
            node.add(0.0)
        else:
            lead = trials.result(action, node.visits) - trials.result(actions[0], node.visits)
            node.add(lead - simulation.handicap)
    return ranked(nodes)

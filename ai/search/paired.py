"""The paired search: every action is tried in the same futures.

A *future* is one way that the hidden cards may lie and the dice may fall: a seed for the generator
that a trial draws from. Luck moves a result by far more than one decision does, but it cancels out
of the difference between two actions' results in the same future.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from random import Random

from ai.search.bandit import ActionStats, Node, most_visited_first, select
from ai.search.effort import iterations_within
from ai.simulation import AnySimulation


class TrialCache:
    """Plays each action out once in each future, and remembers the result."""

    def __init__(self, trial: Callable[[Hashable], float], rng: Random, seed: int) -> None:
        """`trial` must play an action out once, and take all of its randomness from `rng`."""
        self._trial, self._rng, self._seed = trial, rng, seed
        self._results: dict[Hashable, list[float]] = defaultdict(list)

    def result(self, action: Hashable, future: int) -> float:
        """Return the action's winning chance in the future of that number, counting from 0."""
        results = self._results[action]
        while len(results) <= future:
            self._rng.seed(self._seed + len(results))
            results.append(self._trial(action))
        return results[future]


def search(
    simulation: AnySimulation, iterations: int, seconds: float | None = None
) -> list[ActionStats]:
    """Try the seat's actions, promising ones most often, and return them most visited first.

    An action's score is its mean lead over the first action in the same futures, less the
    simulation's `handicap`. The search ends early after `seconds`.
    """
    actions = simulation.actions(simulation.guess(), simulation.seat, 0)
    trials = TrialCache(simulation.trial, simulation.rng, simulation.rng.getrandbits(48))
    nodes: dict[Hashable, Node] = {}
    for _ in iterations_within(iterations, seconds):
        action, node = select(nodes, actions, simulation.exploration)
        if action == actions[0]:
            node.add(0.0)
        else:
            lead = trials.result(action, node.visits) - trials.result(actions[0], node.visits)
            node.add(lead - simulation.handicap)
    return most_visited_first(nodes)

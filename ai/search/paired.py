"""The paired search: every action is tried in the same futures.

A *future* is one way that the hidden cards may lie and the dice may fall: a seed for the generator
that a trial draws from. Luck moves a result by far more than one decision does, but it cancels out
of the difference between two actions' results in the same future.
"""

from collections.abc import Hashable
from functools import cache

from ai.search.bandit import ActionStats, Node, most_visited_first, select
from ai.search.effort import iterations_within
from ai.simulation import AnySimulation


def search(
    simulation: AnySimulation, iterations: int, seconds: float | None = None
) -> list[ActionStats]:
    """Try the seat's actions, promising ones most often, and return them most visited first.

    An action's score is the mean winning chance that it gains over the first action with the same
    hidden cards and dice, less the simulation's `handicap`. The search ends early after `seconds`.
    """
    actions = simulation.actions(simulation.guess(), simulation.seat, 0)
    first_seed = simulation.rng.getrandbits(48)

    @cache
    def chance_after(action: Hashable, future: int) -> float:
        simulation.rng.seed(first_seed + future)
        return simulation.trial(action)

    nodes: dict[Hashable, Node] = {}
    least = len(actions) if simulation.tries_every_action else 0
    for _ in iterations_within(max(iterations, least), seconds):
        action, node = select(nodes, actions, simulation.exploration)
        if action == actions[0]:
            node.add(0.0)
        else:
            lead = chance_after(action, node.visits) - chance_after(actions[0], node.visits)
            node.add(lead - simulation.handicap)
    return most_visited_first(nodes)

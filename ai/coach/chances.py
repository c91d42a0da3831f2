"""Winning chances, as the coach measures them: by Expert's rollouts from a player's view."""

from random import Random
from typing import Any

from ai.catalog import strategy_for
from ai.search.effort import Effort
from ai.search.estimate import Estimate
from ai.simulation import AnySimulation


def expert_simulation(game: str, view: Any, rng: Random) -> AnySimulation:
    strategy = strategy_for(game)
    return strategy.simulation(view, strategy.levels["expert"], rng)


def viewers_chance(simulation: AnySimulation, state: Any) -> float:
    """By one rollout from that state."""
    return simulation.rollout(state)[simulation.seat]


def chance_at(game: str, view: Any, effort: Effort) -> Estimate:
    """The viewer's chance, whoever is to move."""
    simulation = expert_simulation(game, view, Random(effort.seed))
    return Estimate.of([viewers_chance(simulation, simulation.guess()) for _ in effort.counting()])

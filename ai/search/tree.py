"""Information-set Monte Carlo tree search, in which every seat plays for itself."""

from ai.search.bandit import ActionStats, Node, most_visited_first, select
from ai.search.effort import iterations_within
from ai.simulation import AnySimulation
from engine.setup import Seat


def search(
    simulation: AnySimulation, iterations: int, seconds: float | None = None
) -> list[ActionStats]:
    """Grow a search tree, and return the seat's actions, most visited first.

    An action's score is its winning chance. The search ends early after `seconds`.
    """
    root = Node()
    for _ in iterations_within(iterations, seconds):
        _iterate(simulation, root)
    return most_visited_first(root.children.get(simulation.seat, {}))


def _iterate(simulation: AnySimulation, root: Node) -> None:
    """Guess the hidden cards, descend to a new node, and add a rollout's result along the path."""
    state = simulation.guess()
    path: list[tuple[Seat, Node]] = []
    node = root
    seat: Seat | None = simulation.seat
    while seat is not None:
        actions = simulation.actions(state, seat, len(path))
        action, node = select(node.children.setdefault(seat, {}), actions, simulation.exploration)
        simulation.perform(state, seat, action)
        path.append((seat, node))
        seat = simulation.actor(state, len(path)) if node.visits else None
    chances = simulation.rollout(state)
    for mover, node in path:
        node.add(chances[mover])

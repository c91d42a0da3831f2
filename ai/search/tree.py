"""Information-set Monte Carlo tree search, in which every seat plays for itself."""

from ai.search.bandit import Line, Node, ranked, select
from ai.search.effort import counting
from ai.simulation import AnySimulation
from engine.setup import Seat


def search(simulation: AnySimulation, iterations: int, seconds: float | None = None) -> list[Line]:
    """The searcher's actions, scored by winning chance. `seconds` may end the search early."""
    root = Node()
    for _ in counting(iterations, seconds):
        _iterate(simulation, root)
    return ranked(root.children.get(simulation.seat, {}))


def _iterate(simulation: AnySimulation, root: Node) -> None:
    """Guesses the hidden cards, walks down to a new node, and credits the path with a rollout."""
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

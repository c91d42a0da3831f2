"""Information-set Monte Carlo tree search, for any game."""

import time
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from math import inf, log, sqrt
from typing import Any

from ai.simulation import Simulation
from engine.setup import Seat


@dataclass(frozen=True, slots=True)
class Line:
    """What the search learnt about one of the searcher's actions."""

    action: Hashable
    visits: int
    score: float
    error: float
    """The standard error of the score."""


class _Node:
    __slots__ = ("available", "children", "squares", "total", "visits")

    def __init__(self) -> None:
        self.children: dict[Seat, dict[Hashable, _Node]] = {}
        self.visits = 0
        self.available = 1
        self.total = 0.0
        self.squares = 0.0


def search(
    simulation: Simulation[Any, Any, Any], iterations: int, seconds: float | None = None
) -> list[Line]:
    """The searcher's actions, the most visited first. `seconds` may end the search early."""
    deadline = inf if seconds is None else time.perf_counter() + seconds
    root = _Node()
    for _ in range(iterations):
        _iterate(simulation, root)
        if time.perf_counter() > deadline:
            break
    children = root.children.get(simulation.seat, {})
    lines = [_line(action, node) for action, node in children.items()]
    return sorted(lines, key=lambda line: (line.visits, line.score), reverse=True)


def best_action(lines: Sequence[Line], favourite: Hashable, doubt: float) -> Hashable:
    """The search's choice, unless the rule-based one is within `doubt` standard errors of it."""
    if not lines:
        return favourite
    best = lines[0]
    for line in lines:
        noise = sqrt(best.error**2 + line.error**2)
        if line.action == favourite and best.score - line.score <= doubt * noise:
            return favourite
    return best.action


def _iterate(simulation: Simulation[Any, Any, Any], root: _Node) -> None:
    state = simulation.guess()
    path: list[tuple[Seat, _Node]] = []
    node = root
    seat: Seat | None = simulation.seat
    exploration, depth = simulation.exploration, 0
    while seat is not None:
        actions = simulation.actions(state, seat, depth)
        if (children := node.children.get(seat)) is None:
            children = node.children[seat] = {}
        action, node = _select(children, actions, exploration)
        simulation.perform(state, seat, action)
        path.append((seat, node))
        depth += 1
        seat = simulation.actor(state, depth) if node.visits else None
    scores = simulation.rollout(state)
    for mover, node in path:
        score = scores[mover]
        node.visits += 1
        node.total += score
        node.squares += score * score


def _select(
    children: dict[Hashable, _Node], actions: Sequence[Hashable], exploration: float
) -> tuple[Hashable, _Node]:
    """UCB1 among the actions of this guess, counting only the times that each was available."""
    best, best_child, best_value = actions[0], None, -inf
    for action in actions:
        child = children.get(action)
        if child is None:
            value = inf
        else:
            child.available += 1
            visits = child.visits
            value = child.total / visits + exploration * sqrt(log(child.available) / visits)
        if value > best_value:
            best, best_child, best_value = action, child, value
    if best_child is None:
        best_child = children[best] = _Node()
    return best, best_child


def _line(action: Hashable, node: _Node) -> Line:
    mean = node.total / node.visits
    variance = max(0.0, node.squares / node.visits - mean**2)
    # A few results that happen to agree prove little: allow for one more that differs.
    error = sqrt(variance / node.visits + (0.5 / node.visits) ** 2)
    return Line(action, node.visits, mean, error)

"""What both searches share: which action to try next (UCB1), and which to play in the end."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from math import inf, log, sqrt

from engine.setup import Seat


class Node:
    """The scores of one action so far. Only the tree search gives it children."""

    __slots__ = ("available", "children", "squares", "total", "visits")

    def __init__(self) -> None:
        self.children: dict[Seat, dict[Hashable, Node]] = {}
        self.visits = 0
        self.available = 1
        """How often the action could have been chosen."""
        self.total = 0.0
        self.squares = 0.0

    def add(self, score: float) -> None:
        self.visits += 1
        self.total += score
        self.squares += score * score


@dataclass(frozen=True, slots=True)
class Line:
    """What a search learnt about one of the searcher's actions."""

    action: Hashable
    visits: int
    score: float
    error: float
    """The standard error of the score."""


def select(
    nodes: dict[Hashable, Node], actions: Sequence[Hashable], exploration: float
) -> tuple[Hashable, Node]:
    """The action to try next, and its node, which is added to `nodes` if it is new."""
    best, best_node, best_value = actions[0], None, -inf
    for action in actions:
        node = nodes.get(action)
        if node is None:
            value = inf
        else:
            node.available += 1
            visits = node.visits
            value = node.total / visits + exploration * sqrt(log(node.available) / visits)
        if value > best_value:
            best, best_node, best_value = action, node, value
    if best_node is None:
        best_node = nodes[best] = Node()
    return best, best_node


def ranked(nodes: Mapping[Hashable, Node]) -> list[Line]:
    """The most visited first."""
    lines = [_line(action, node) for action, node in nodes.items()]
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


def _line(action: Hashable, node: Node) -> Line:
    mean = node.total / node.visits
    variance = max(0.0, node.squares / node.visits - mean**2)
    # A few results that happen to agree prove little: allow for one more that differs.
    error = sqrt(variance / node.visits + (0.5 / node.visits) ** 2)
    return Line(action, node.visits, mean, error)

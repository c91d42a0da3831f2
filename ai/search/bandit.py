"""The parts that both searches share: choosing an action to try (UCB1), and one to play."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from math import inf, log, sqrt

from engine.setup import Seat


class Node:
    """The running totals of the scores that a search has seen after one action.

    In the tree search it is a node of the tree, whose `children` are each seat's next actions.
    """

    __slots__ = ("available", "children", "sum_of_squares", "total", "visits")

    def __init__(self) -> None:
        self.children: dict[Seat, dict[Hashable, Node]] = {}
        self.visits = 0
        self.available = 1
        """The number of iterations in which the action could have been chosen."""
        self.total = 0.0
        self.sum_of_squares = 0.0

    def add(self, score: float) -> None:
        """Count one more visit to this action, which ended with that score."""
        self.visits += 1
        self.total += score
        self.sum_of_squares += score * score


@dataclass(frozen=True, slots=True)
class ActionStats:
    """How often a search tried one of the bot's actions, and the action's mean score."""

    action: Hashable
    visits: int
    score: float
    """The action's mean winning chance. In the search that tries every action with the same luck,
    it is the mean winning chance gained over the first action."""
    error: float
    """The standard error of the score."""


def select(
    nodes: dict[Hashable, Node], actions: Sequence[Hashable], exploration: float
) -> tuple[Hashable, Node]:
    """Return the action that UCB1 tries next, and its node. Untried actions come first.

    This also adds the node to `nodes` if it is new, and counts each action as available.
    """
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


def most_visited_first(nodes: Mapping[Hashable, Node]) -> list[ActionStats]:
    """Return the statistics of each action, ordered by visits and then by score."""
    results = [_stats_of(action, node) for action, node in nodes.items()]
    return sorted(results, key=lambda result: (result.visits, result.score), reverse=True)


def best_action(results: Sequence[ActionStats], rule_action: Hashable, margin: float) -> Hashable:
    """Return the action to play, given the search's results with the best first.

    The rule-based action is kept unless the best leads it by more than `margin` standard errors.
    """
    if not results:
        return rule_action
    best = results[0]
    for result in results:
        noise = sqrt(best.error**2 + result.error**2)
        if result.action == rule_action and best.score - result.score <= margin * noise:
            return rule_action
    return best.action


def _stats_of(action: Hashable, node: Node) -> ActionStats:
    """Return an action's visits, mean score and standard error, from its node's totals."""
    mean = node.total / node.visits
    variance = max(0.0, node.sum_of_squares / node.visits - mean**2)
    # A few results that happen to agree prove little, so allow for one more that differs.
    error = sqrt(variance / node.visits + (0.5 / node.visits) ** 2)
    return ActionStats(action, node.visits, mean, error)

from random import Random

import pytest

from ai.search.bandit import ActionStats, best_action
from ai.search.tree import search
from ai.simulation import Simulation


class Toy(Simulation):
    """A game given as trees, one of which is picked for each guess.

    A node is a pair of the seat to act and its options, and a leaf is seat 0's score.
    """

    def __init__(self, *trees):
        super().__init__(None, None, 0, 2, Random(1))
        self.trees = trees

    def guess(self):
        return [self.rng.choice(self.trees)]

    def actor(self, state, depth):
        return state[0][0] if isinstance(state[0], tuple) else None

    def actions(self, state, seat, depth):
        return list(state[0][1])

    def perform(self, state, seat, action):
        state[0] = state[0][1][action]

    def rollout(self, state):
        while (seat := self.actor(state, 0)) is not None:
            self.perform(state, seat, self.rng.choice(self.actions(state, seat, 0)))
        return state[0], 1 - state[0]


def test_each_seat_plays_for_itself():
    trap = (1, {"a": 1.0, "b": 1.0, "c": 1.0, "refute": 0.0})
    results = search(Toy((0, {"trap": trap, "safe": 0.6})), 1000)
    assert [result.action for result in results] == ["safe", "trap"]
    assert results[0].score == pytest.approx(0.6)
    assert sum(result.visits for result in results) == 1000


def test_a_move_is_judged_over_all_guesses():
    unlucky, lucky = (0, {"gamble": 0.0, "safe": 0.5}), (0, {"gamble": 1.0, "safe": 0.5})
    assert search(Toy(unlucky, unlucky, lucky), 600)[0].action == "safe"
    assert search(Toy(unlucky, lucky, lucky), 600)[0].action == "gamble"


def test_a_reply_that_is_seldom_available_is_not_over_explored():
    usual = (0, {"go": (1, {"good": 0.0})})
    seldom = (0, {"go": (1, {"good": 0.0, "poor": 0.4})})
    (result,) = search(Toy(*[usual] * 49, seldom), 3000)
    assert result.score * 3000 / 0.4 < 15  # This counts tries of "poor"; plain UCB1 makes over 20.


def test_a_deadline_ends_the_search_with_what_it_has():
    assert sum(result.visits for result in search(Toy((0, {"a": 1.0})), 10**9, seconds=-1)) == 1


def test_a_few_results_that_agree_still_leave_an_error():
    (few,), (many,) = (search(Toy((0, {"a": 1.0})), n) for n in (2, 200))
    assert few.error > 0.2
    assert many.error < 0.01


@pytest.mark.parametrize(
    ("score", "margin", "chosen"), [(0.58, 1.0, "rule"), (0.5, 1.0, "found"), (0.58, 0.0, "found")]
)
def test_the_rule_based_move_stands_when_the_gap_is_within_noise(score, margin, chosen):
    results = [ActionStats("found", 300, 0.6, 0.03), ActionStats("rule", 200, score, 0.03)]
    assert best_action(results, "rule", margin) == chosen


def test_without_results_the_rule_based_move_stands_and_unsearched_it_does_not():
    assert best_action([], "rule", 1.0) == "rule"
    assert best_action([ActionStats("found", 9, 0.1, 0.1)], "rule", 1.0) == "found"

from random import Random

import pytest

from ai.bot import Question, think
from ai.catalog import strategy_for
from ai.levels import bot_named
from ai.search.paired import search
from ai.simulation import Simulation
from tests.conformance.suite import every_table, random_match, sample


class Noisy(Simulation):
    """A simulation whose actions have fixed values, swamped by luck that is the same for all."""

    exploration = 0.05

    def __init__(self, **worths):
        super().__init__(None, None, 0, 2, Random(1))
        self.worths, self.trials = worths, 0

    def guess(self):
        return None

    def actions(self, state, seat, depth):
        return list(self.worths)

    def trial(self, action):
        self.trials += 1
        return self.worths[action] + self.rng.gauss(0, 10)


def test_luck_cancels_out_of_a_lead_however_unevenly_the_actions_are_tried():
    results = search(Noisy(usual=0.5, better=0.51, worse=0.4), 60)
    assert [result.action for result in results] == ["better", "usual", "worse"]
    assert [result.score for result in results] == pytest.approx([0.01, 0, -0.1])
    assert results[0].visits > 10 * results[-1].visits
    assert sum(result.visits for result in results) == 60


def test_a_lead_smaller_than_the_handicap_does_not_displace_the_first_action():
    simulation = Noisy(usual=0.5, better=0.51)
    simulation.handicap = 0.02
    assert search(simulation, 60)[0].action == "usual"


def test_the_first_action_is_played_out_once_in_each_future_that_another_meets():
    simulation = Noisy(usual=0.5, one=0.6, other=0.6)
    visits = [result.visits for result in search(simulation, 41) if result.action != "usual"]
    assert simulation.trials == sum(visits) + max(visits)


def test_a_budget_too_small_still_tries_every_action_if_the_game_asks():
    simulation = Noisy(a=0, b=0, c=1)
    simulation.tries_every_action = True
    assert search(simulation, 1)[0].action == "c"


def test_a_deadline_ends_the_search_with_what_it_has():
    assert sum(result.visits for result in search(Noisy(a=0, b=1), 10**9, seconds=-1)) == 1


PERFORMED_TABLES = [each for each in every_table() if each[0] != "manifest-jungle"]
"""The tables of the games whose trials are made of `perform` and `rollout`."""


@pytest.mark.parametrize(("name", "table"), [t for t in every_table() if t not in PERFORMED_TABLES])
def test_a_games_own_trials_depend_on_the_generator_and_not_on_earlier_calls(name, table):
    match = random_match(name, table, 3)
    for state, seat, _ in sample(match, 6):
        view = match.game.view(state, seat)
        simulation = strategy_for(name).simulation(view, bot_named(name, "expert"), Random(0))
        actions, results = simulation.actions(simulation.guess(), seat, 0), []
        for action in (actions[-1], actions[0], actions[-1]):
            simulation.rng.seed(5)
            results.append(simulation.trial(action))
        assert results[0] == results[2]


@pytest.mark.parametrize("level", ["hard", "expert"])
@pytest.mark.parametrize(("name", "table"), PERFORMED_TABLES)
def test_trials_and_rollouts_depend_on_the_generator_and_not_on_earlier_calls(name, table, level):
    match = random_match(name, table, 3)
    for state, seat, _ in sample(match, 4):
        view = match.game.view(state, seat)
        simulation = strategy_for(name).simulation(view, bot_named(name, level), Random(0))
        actions = simulation.actions(simulation.guess(), seat, 0)

        def results(simulation=simulation, action=actions[-1]):
            simulation.rng.seed(5)
            return simulation.rollout(simulation.guess()), simulation.trial(action)

        chances, worth = results()
        simulation.perform(simulation.guess(), seat, actions[0])
        simulation.trial(actions[0])
        assert results() == (chances, worth)
        assert sum(chances) == pytest.approx(1)
        assert all(-1e-9 <= each <= 1 + 1e-9 for each in (*chances, worth))


@pytest.mark.parametrize(("name", "table"), PERFORMED_TABLES)
def test_performing_a_bots_action_changes_the_state(name, table):
    match = random_match(name, table, 3, moves=0)
    seat, bot = match.movers()[0], bot_named(name, "hard:2")
    action = think(Question(name, seat, match.view(seat), bot, 1)).plan
    simulation = strategy_for(name).simulation(match.view(seat), bot, Random(0))
    state = simulation.guess()
    simulation.perform(state, seat, action)
    assert match.game.view(state, seat) != match.view(seat)

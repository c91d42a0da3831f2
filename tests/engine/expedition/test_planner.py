"""The regression and the planner on which the `expeditions` benchmark's figures rest."""

from random import Random

import pytest
from msgspec.structs import replace

from engine.modes.expedition import runs
from tests.engine.expedition.example import onward, run_along
from tests.tools.benchmarks.expedition_choosers import Planner
from tests.tools.benchmarks.expedition_worths import Worths, sigmoid


def worths_of(true_worths, fights=4000):
    """Return the regression of made-up fights, in which each term is present half the time."""
    rng, results = Random(1), []
    for _ in range(fights):
        terms = {name: 1 for name in true_worths if rng.random() < 0.5}
        results.append((terms, rng.random() < sigmoid(sum(map(true_worths.get, terms)))))
    return Worths(results)


def test_the_regression_finds_each_worth_within_its_interval():
    true_worths = {"good": 1.0, "useless": 0.0, "bad": -0.5}
    worths = worths_of(true_worths)
    for name, worth in true_worths.items():
        _, least, most = worths.points(name)
        assert least < 100 * sigmoid(worth) - 50 < most < least + 8


def test_the_planners_chance_is_that_of_not_losing_three_even_fights():
    planner = Planner(worths_of({"unused": 0.0}, fights=10))
    # After a win there are three tries at the boss, and after a loss two.
    expected = (7 / 8 + 3 / 4) / 2
    assert planner.chance_with_nothing_more(run_along("fight")) == pytest.approx(expected)


@pytest.mark.parametrize(("worth", "lives", "charms"), [(0.1, 2, ()), (2.0, 1, ("Sharp Arrows",))])
def test_the_planner_rests_unless_an_improvement_is_worth_more_than_a_life(worth, lives, charms):
    run = onward(replace(run_along("camp"), lives=1))
    run = runs.with_offer_taken(run, Planner(worths_of({"Sharp Arrows": worth})).offer(run))
    assert (run.lives, run.charms) == (lives, charms)

"""Tests of measuring, storing and using the coach's loss weights and each game's usual loss."""

import sys
from random import Random
from statistics import fmean, stdev

import pytest

from ai import measured
from ai.analyst import LOSS_WEIGHTS, Analyst, LossWeights, RolloutBudget, loss_weights_for
from ai.coach.timeline import Timeline
from ai.estimate import Estimate
from engine.catalog import GAMES
from tests.ai.wager import COSTS, SoundPlay, WagerStrategy, enter_in_catalog, wager
from tests.tools import fit_loss_weights as loss_weights
from tests.tools.benchmarks import bench_review_grades
from tests.tools.fit_loss_weights import Losses, fit, losses_in


class Alarmist(Analyst):
    """An analyst whose quick evaluation is exact, except that it doubles every loss."""

    check_budget, deep_budget = RolloutBudget(10, 0), RolloutBudget(1600, 0)

    def evaluate(self, plan):
        return 0.9 - 2 * COSTS[plan[0]] / 10


@pytest.fixture
def toy(monkeypatch, tmp_path):
    def analyst(self, view):
        return Alarmist(SoundPlay(self.game, view, view.seat, 2, Random(0)))

    enter_in_catalog(monkeypatch)
    monkeypatch.setattr(WagerStrategy, "analyst", analyst)
    monkeypatch.setattr(measured, "files", lambda package: tmp_path)
    yield
    loss_weights_for.cache_clear()


def made_up_games(rng):
    """Return games with true weights of 0.2 and 0.6, whose errors share most of their noise."""

    def game():
        shared, errors = rng.gauss(0, 0.02), [(rng.random() / 3, rng.random() / 3)] * 3
        return [Losses(q, c, 0.2 * q + 0.6 * c + shared + rng.gauss(0, 0.005)) for q, c in errors]

    return [game() for _ in range(40)]


def test_the_fit_finds_known_weights_and_its_errors_match_the_spread_of_repeated_fits():
    rng = Random(1)
    fits = [fit(made_up_games(rng)) for _ in range(60)]
    for truth, weights in zip((0.2, 0.6), zip(*fits, strict=True), strict=True):
        means, errors = zip(*weights, strict=True)
        assert fmean(means) == pytest.approx(truth, abs=0.01)
        assert fmean(errors) == pytest.approx(stdev(means), rel=0.25)


def test_only_errors_are_sampled_and_their_deep_loss_comes_from_other_rollouts(toy):
    assert losses_in(Timeline(wager("same", "blunder", "settle"), 0)) == []
    (losses,) = losses_in(Timeline(wager("blunder", "sound", "settle"), 0))
    analyst = Timeline(wager(), 0).analyst(0)
    same_seeds = analyst.rollout_leads(("sound",), ("blunder",), RolloutBudget(200, 0))
    assert losses.quick == pytest.approx(0.6)
    assert losses.check == pytest.approx(fmean(same_seeds[:10]))
    assert losses.deep == pytest.approx(0.3, abs=0.07)
    assert losses.deep != pytest.approx(fmean(same_seeds))


def test_the_command_writes_weights_that_the_analyst_then_uses(toy, monkeypatch):
    (losses,) = losses_in(Timeline(wager("blunder"), 0))
    assert Timeline(wager(), 0).analyst(0).loss(("blunder",)) == pytest.approx(losses.check)

    games = made_up_games(Random(2))
    monkeypatch.setattr(loss_weights, "GAMES", ["wager"])
    monkeypatch.setattr(loss_weights, "_losses_in_game", lambda game, seed, number: games[number])
    monkeypatch.setattr(sys, "argv", ["fit", "wager", "--errors", "120", "--jobs", "1"])
    loss_weights.main()
    loss_weights_for.cache_clear()
    weights = loss_weights_for("wager")
    assert (weights.quick, weights.rollouts) == pytest.approx((0.2, 0.6), abs=0.06)
    blend = weights.quick * losses.quick + weights.rollouts * losses.check
    assert Timeline(wager(), 0).analyst(0).loss(("blunder",)) == pytest.approx(blend)


def test_the_grades_benchmark_writes_normals_mean_loss_only_when_asked(toy, monkeypatch):
    def graded(game, level, seed, number):
        return {"easy": 0.05, "normal": 0.013, "expert": 0.005}[level] + (-1) ** number / 200, None

    monkeypatch.setattr(bench_review_grades, "graded", graded)
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    bench_review_grades.main(["wager"])
    assert measured.read_measured("wager", "usual_loss", float) is None
    bench_review_grades.main(["wager"], write=True)
    assert measured.read_measured("wager", "usual_loss", float) == 0.013


@pytest.mark.parametrize(
    ("mean", "error", "rounded"),
    [(0.83, 0.04, 0.85), (0.83, 0.07, 0.8), (0.0133, 0.0015, 0.014), (0.123, 0, 0.123)],
)
def test_an_estimate_is_rounded_no_more_finely_than_its_error(mean, error, rounded):
    assert Estimate(mean, error).rounded() == rounded


@pytest.mark.parametrize("game", GAMES)
def test_each_game_has_its_measured_figures(game):
    assert measured.read_measured(game, LOSS_WEIGHTS, LossWeights)
    assert measured.read_measured(game, "usual_loss", float)

"""Tests the shared trainer, and each game's self-play."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from ai.evaluator.features import Features
from ai.evaluator.network import Batch, activate
from ai.evaluator.shipped import evaluator_for
from ai.games.brawl.training import self_play as brawl
from ai.games.jungle_brawl.training import self_play as jungle_brawl
from ai.games.manifest_jungle.training import self_play as manifest_jungle
from ai.training.decks import with_numbers_changed
from ai.training.generations import train
from ai.training.learner import Learner, TrainingSet, gradient
from ai.training.self_play import Recipe, SelfPlayPolicy, Trajectory, TrajectoryRecorder
from engine.catalog import GAMES, game_named
from saves.decks import built_in_decks

RECIPES = [*jungle_brawl.RECIPES, *brawl.RECIPES, *manifest_jungle.RECIPES]
recipes = pytest.mark.parametrize("recipe", RECIPES, ids=lambda r: r.game + r.rule_set)


def position(lead, from_rival=False):
    return Features([float(lead)], [[1.0]], from_rival)


def tug_of_war(_, players, rng):
    """Yield random walks of a lead, whose chance of reaching +3 before -3 is (lead + 3) / 6."""
    for _ in range(300):
        recorder, lead = TrajectoryRecorder(1, players, rng), 0
        while abs(lead) < 3:
            recorder.record(0, position(lead) if rng.random() < 0.5 else position(-lead, True))
            lead += rng.choice((-1, 1))
        yield recorder.finish([float(lead > 0)])


def test_it_learns_the_true_chances_of_a_game_whose_chances_are_known():
    recipe = Recipe(
        "tug", "", lambda _: None, tug_of_war, noise=0, tables=1, passes=12, td_lambda=0.5
    )
    *_, (network, _) = train(recipe, seed=1, jobs=1, generations=16)
    leads = range(-2, 3)
    truth = [(lead + 3) / 6 for lead in leads]
    assert network.chances([position(lead) for lead in leads]) == pytest.approx(truth, abs=0.05)


def test_backpropagation_gives_the_slope_of_the_loss():
    rng = np.random.default_rng(1)
    positions = [
        Features(list(rng.normal(size=3)), rng.normal(size=(parts, 2)).tolist(), parts == 2)
        for parts in (1, 2, 3)
    ]
    batch, targets = Batch.of(positions, np.float64), np.array([1.0, 0.3, 0.0])
    shapes = Learner(batch, 1)._weights
    weights = {name: rng.normal(0, 0.2, array.shape) for name, array in shapes.items()}

    def loss(name, step):
        chances = activate({**weights, name: weights[name] + step}, batch).chances
        return -np.mean(targets * np.log(chances) + (1 - targets) * np.log(1 - chances))

    for name, slope in gradient(weights, batch, targets).items():
        step = rng.normal(0, 1e-7, slope.shape)
        assert loss(name, step) - loss(name, -step) == pytest.approx(2 * np.sum(slope * step), 1e-4)


def test_a_target_blends_what_followed_and_leaves_out_what_exploring_cost():
    trajectories = [
        Trajectory([position(0)] * 2, [0.1, 0.0], 0.0),
        Trajectory([position(0)], [0.0], 1.0),
    ]
    targets = TrainingSet.of(trajectories).targets(np.array([0.5, 0.4, 0.9]), td_lambda=0.75)
    assert targets == pytest.approx([0.25 * 0.4 + 0.1, 0.0, 1.0])


def test_what_one_seat_gives_away_by_exploring_is_taken_off_its_rivals():
    recorder = TrajectoryRecorder(3, SelfPlayPolicy(None, noise=9.0), Random(1))
    for seat in range(3):
        recorder.record(seat, position(seat))
    worse = sum(recorder.picker(0)([0.6, 0.4]) for _ in range(20))
    costs = [trajectory.exploration_costs[0] for trajectory in recorder.finish([1, 0, 0])]
    assert worse > 0
    assert costs == pytest.approx([0.2 * worse, -0.1 * worse, -0.1 * worse])


@pytest.mark.parametrize("game", GAMES)
def test_an_altered_deck_is_different_and_legal(game):
    deck = built_in_decks(game)[0]
    changed = game_named(game).check_deck(with_numbers_changed(game, deck.data, 6, Random(1)))
    assert game_named(game).deck_entries(changed) != game_named(game).deck_entries(deck)


@recipes
def test_the_shipped_weights_fit_the_features_and_foresee_how_their_own_games_end(recipe):
    evaluator, rng, errors = evaluator_for(recipe.game, recipe.rule_set), Random(1), []
    for _, trajectories in zip(
        range(2),
        recipe.play(recipe.table(rng), SelfPlayPolicy(evaluator, recipe.noise), rng),
        strict=False,
    ):
        errors += [
            abs(evaluator(trajectory.positions)[-1] - trajectory.result)
            for trajectory in trajectories
        ]
    assert np.mean(errors) < 0.35


def test_a_seed_gives_the_same_weights():
    recipe = replace(jungle_brawl.RECIPES[0], tables=1, passes=1)
    (trajectory, *_), *_ = recipe.play(recipe.table(Random(1)), SelfPlayPolicy(None, 0), Random(1))
    first, again, other = (
        next(train(recipe, seed, jobs=1, generations=1))[0].chances(trajectory.positions)
        for seed in (1, 1, 2)
    )
    assert first == again != other

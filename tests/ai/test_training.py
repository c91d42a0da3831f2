"""Tests the shared trainer, and each game's self-play."""

import sys
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from ai.evaluator.features import Features
from ai.evaluator.network import Batch, activate
from ai.evaluator.shipped import evaluator_for, network_for
from ai.games.brawl.training import self_play as brawl
from ai.games.jungle_brawl.training import self_play as jungle_brawl
from ai.games.manifest_jungle.training import self_play as manifest_jungle
from ai.training import __main__ as command
from ai.training import checkpoints
from ai.training.decks import with_numbers_changed
from ai.training.generations import Training
from ai.training.learner import Learner, TrainingSet, gradient
from ai.training.self_play import Recipe, SelfPlayPolicy, Trajectory, TrajectoryRecorder
from engine.catalog import GAMES, game_named
from saves.decks import built_in_decks

RECIPES = [*jungle_brawl.RECIPES, *brawl.RECIPES, *manifest_jungle.RECIPES]
recipes = pytest.mark.parametrize("recipe", RECIPES, ids=lambda recipe: recipe.file_name)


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


TUG = Recipe("tug", "", lambda _: None, tug_of_war, noise=0, tables=1, passes=12, td_lambda=0.5)


def train(recipe, seed, generations, warm_start=None):
    training = Training(seed, warm_start)
    for _ in range(generations):
        training.advance(recipe, generations, jobs=1)
    return training.network


def test_it_learns_the_true_chances_of_a_game_whose_chances_are_known():
    network = train(TUG, seed=1, generations=16)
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
        Trajectory([position(0)] * 2, [0.1, 0.0], 0.0, [0.0, 0.0]),
        Trajectory([position(0)], [0.0], 1.0, [0.0]),
    ]
    targets = TrainingSet.of(trajectories).targets(np.array([0.5, 0.4, 0.9]), td_lambda=0.75)
    assert targets == pytest.approx([0.25 * 0.4 + 0.1, 0.0, 1.0])


def test_luck_is_taken_off_a_target_even_if_that_leaves_it_outside_the_range_of_a_chance():
    recorder = TrajectoryRecorder(2, SelfPlayPolicy(None, 0), Random(1))
    for seat, lead in ((0, 0), (0, 1), (1, 0)):
        recorder.record(seat, position(lead))
    recorder.record_luck(1, 0.2)
    games = TrainingSet.of(recorder.finish([1.0, 0.0]))
    targets = games.targets(np.array([0.5, 0.6, 0.5]), td_lambda=0.75)
    assert targets == pytest.approx([0.25 * 0.6 + 0.75 * 1.2, 1.2, -0.2])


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
        train(recipe, seed, generations=1).chances(trajectory.positions) for seed in (1, 1, 2)
    )
    assert first == again != other


def test_a_warm_start_plays_from_the_first_generation_and_begins_with_the_shipped_chances():
    recipe, shipped, seen = manifest_jungle.RECIPES[0], network_for("manifest-jungle"), []

    def play(setup, players, rng):
        seen.append((players.evaluator, next(recipe.play(setup, players, rng))))
        yield seen[-1][1]

    training = Training(1, shipped)
    training.advance(replace(recipe, play=play, tables=1, passes=1), generations=60, jobs=1)
    evaluator, (trajectory, _) = seen[-1]
    chances = shipped.chances(trajectory.positions)
    assert evaluator(trajectory.positions) == chances
    assert training.network.chances(trajectory.positions) == pytest.approx(chances, abs=0.01)


@pytest.fixture
def run_trainer(monkeypatch, tmp_path):
    """Return a function that runs the trainer on the tug of war, and gives its weights."""
    monkeypatch.setattr(command, "look_up", lambda *_: [replace(TUG, passes=3)])
    monkeypatch.setattr(command, "collect_garbage_seldom", lambda: None)

    def run(*arguments):
        options = ["--generations", "3", "--jobs", "1", "--checkpoints", str(tmp_path / "kept")]
        monkeypatch.setattr(sys, "argv", ["train", "brawl", str(tmp_path), *options, *arguments])
        command.main()
        return {name: array.tolist() for name, array in np.load(tmp_path / "tug.npz").items()}

    return run


def stop_in_write(number, monkeypatch):
    """Make the write of a checkpoint's file, counted from 0, stop half-way."""
    writes, write_whole = iter(range(99)), checkpoints.write_whole

    def write(path, data):
        if next(writes) == number:
            path.with_suffix(".unfinished").write_bytes(data[:10])
            raise KeyboardInterrupt
        write_whole(path, data)

    monkeypatch.setattr(checkpoints, "write_whole", write)


@pytest.mark.parametrize("write", [1, 2, 5])
def test_a_stopped_training_resumes_to_the_same_weights(
    run_trainer, write, monkeypatch, tmp_path, capsys
):
    unbroken = run_trainer()
    stop_in_write(write, monkeypatch)
    with pytest.raises(SystemExit, match="same command again"):
        run_trainer()
    capsys.readouterr()
    assert run_trainer() == unbroken
    assert capsys.readouterr().out.count("Generation") == 3 - write // 2
    assert not list((tmp_path / "kept" / "tug").iterdir())


def test_a_checkpoint_is_not_resumed_with_another_seed(run_trainer, monkeypatch):
    stop_in_write(2, monkeypatch)
    with pytest.raises(SystemExit):
        run_trainer()
    with pytest.raises(SystemExit, match="from scratch with seed 1"):
        run_trainer("--seed", "2")


def test_a_charm_network_can_be_trained_alone_and_starts_from_the_ordinary_one(
    run_trainer, monkeypatch, tmp_path
):
    ordinary, asked = train(replace(TUG, passes=1), seed=1, generations=1), []
    recipes = [replace(TUG, passes=1), replace(TUG, passes=1, with_charms=True)]
    monkeypatch.setattr(command, "look_up", lambda *_: recipes)
    monkeypatch.setattr(command, "network_for", lambda *which: asked.append(which) or ordinary)
    np.savez(tmp_path / "tug.npz", untouched=[1])
    assert run_trainer("--charms") == run_trainer("--charms", "--warm") == {"untouched": [1]}
    assert asked == [("tug", "", False), ("tug", "", True)]
    assert (tmp_path / "tug-charms.npz").exists()


def test_a_warm_start_gives_features_that_are_new_to_it_weights_of_zero():
    network = train(replace(TUG, passes=1), seed=1, generations=1)
    longer = Features([2.0, 7.0], [[1.0, 5.0, 3.0]])
    assert network.widened(longer).chances([longer]) == network.chances([position(2)])

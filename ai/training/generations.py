"""The training loop: play a generation of games, fit the network to recent ones, and repeat."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from random import Random

from ai.evaluator.network import Network
from ai.processes import in_order
from ai.training.learner import Learner, TrainingSet
from ai.training.self_play import Recipe, SelfPlayPolicy

_RULE_BOT_SHARE = 0.1
"""The share of the generations that the rule-based bot plays, to give the network a start."""
_RULE_BOT_TABLES = 3
"""The factor on the number of games in each early generation (round) of training, when the quick
rule-based bot chooses the moves instead of the network."""
_GENERATIONS_KEPT = 12
_FIRST_LEARNING_RATE, _LAST_LEARNING_RATE = 2e-3, 1e-4


def train(
    recipe: Recipe, seed: int, jobs: int, generations: int
) -> Iterator[tuple[Network, float]]:
    """Train a network, and yield it after each generation with its mean squared error.

    The error is measured on that generation's games before the network has learned from them.
    """
    rng = Random(seed)
    learner: Learner | None = None
    network: Network | None = None
    recent: deque[TrainingSet] = deque(maxlen=_GENERATIONS_KEPT)
    for generation in range(generations):
        player = network if generation >= _RULE_BOT_SHARE * generations else None
        play = partial(_play_table, recipe, player, f"{seed}/{generation}")
        tables = recipe.tables * (1 if player else _RULE_BOT_TABLES)
        games = TrainingSet.joined(list(in_order(play, tables, jobs)))
        learner = learner or Learner(games.batch, seed)
        recent.append(learner.standardised(games))
        fall = (_FIRST_LEARNING_RATE - _LAST_LEARNING_RATE) * (generation + 1) / generations
        rate = _FIRST_LEARNING_RATE - fall
        error = learner.fit(recent[-1], recipe.td_lambda, rate)
        for earlier in rng.choices(recent, k=recipe.passes - 1):
            learner.fit(earlier, recipe.td_lambda, rate)
        network = learner.network()
        yield network, error


def _play_table(recipe: Recipe, network: Network | None, seed: str, number: int) -> TrainingSet:
    """Play the games of one random setup, and return their positions for training.

    The moves are chosen by `network`, or by the rule-based bot if that is None.
    """
    rng = Random(f"{seed}/{number}")
    players = SelfPlayPolicy(network.chances if network else None, recipe.noise)
    games = recipe.play(recipe.table(rng), players, rng)
    return TrainingSet.of([trajectory for game in games for trajectory in game])

"""The training loop: play a generation of games, study the recent ones, and play again."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from random import Random

from ai.evaluator.network import Network
from ai.processes import in_order
from ai.training.learner import Games, Learner
from ai.training.self_play import Players, Recipe

_BY_RULE = 0.1
"""The share of the generations that the rule-based bot plays, to give the network a start."""
_RULE_TABLES = 3
"""How many times as many tables those have, as they are quick."""
_REMEMBERED = 12
_FIRST_RATE, _LAST_RATE = 2e-3, 1e-4


def train(
    recipe: Recipe, seed: int, jobs: int, generations: int
) -> Iterator[tuple[Network, float]]:
    """After each generation: the network, and its squared error on games that were new to it."""
    rng = Random(seed)
    learner: Learner | None = None
    network: Network | None = None
    recent: deque[Games] = deque(maxlen=_REMEMBERED)
    for generation in range(generations):
        player = network if generation >= _BY_RULE * generations else None
        play = partial(_play_table, recipe, player, f"{seed}/{generation}")
        tables = recipe.tables * (1 if player else _RULE_TABLES)
        games = Games.joined(list(in_order(play, tables, jobs)))
        learner = learner or Learner(games.batch, seed)
        recent.append(learner.standardised(games))
        rate = _FIRST_RATE + (_LAST_RATE - _FIRST_RATE) * (generation + 1) / generations
        error = learner.study(recent[-1], recipe.trace, rate)
        for earlier in rng.choices(recent, k=recipe.reuse - 1):
            learner.study(earlier, recipe.trace, rate)
        network = learner.network()
        yield network, error


def _play_table(recipe: Recipe, network: Network | None, seed: str, number: int) -> Games:
    rng = Random(f"{seed}/{number}")
    players = Players(network.chances if network else None, recipe.noise)
    games = recipe.play(recipe.table(rng), players, rng)
    return Games.of([course for courses in games for course in courses])

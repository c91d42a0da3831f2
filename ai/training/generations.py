"""The training loop: play a generation of games, fit the network to recent ones, and repeat."""

from dataclasses import dataclass, field
from functools import partial
from random import Random

from ai.evaluator.features import Features
from ai.evaluator.network import Network
from ai.processes import in_order
from ai.training.learner import Learner, TrainingSet
from ai.training.self_play import Recipe, SelfPlayPolicy

_RULE_BOT_SHARE = 0.1
"""The share of the generations that the rule-based bot plays, to give a new network a start."""
_RULE_BOT_TABLES = 3
"""The factor on the number of games in each early generation (round) of training, when the quick
rule-based bot chooses the moves instead of the network."""
_GENERATIONS_KEPT = 12
_LAST_LEARNING_RATE = 1e-4


@dataclass(slots=True)
class Training:
    """Everything that the training of one network has reached so far."""

    seed: int
    warm_start: Network | None = None
    """The trained network to go on from, or None to start from random weights."""
    generation: int = 0
    """The number of generations that have been played and learned from."""
    learner: Learner | None = None
    recent: dict[int, TrainingSet] = field(default_factory=dict)
    """The standardised games of the last few generations, by the generation's number from 0."""
    rng: Random = field(init=False)

    def __post_init__(self) -> None:
        self.rng = Random(self.seed)

    @property
    def network(self) -> Network | None:
        """The network as it now is, or None if there is none yet."""
        return self.learner.network() if self.learner else self.warm_start

    def advance(self, recipe: Recipe, generations: int, jobs: int) -> float:
        """Play the next of `generations` generations, learn from it, and return the squared error.

        The error is the mean over that generation's games before the network has learned from them.
        """
        if self.warm_start and not self.generation:
            self.warm_start = self.warm_start.widened(any_position(recipe))
        has_started = self.warm_start or self.generation >= _RULE_BOT_SHARE * generations
        player = self.network if has_started else None
        play = partial(_play_table, recipe, player, f"{self.seed}/{self.generation}")
        tables = recipe.tables * (1 if player else _RULE_BOT_TABLES)
        games = TrainingSet.joined(list(in_order(play, tables, jobs)))
        self.learner = self.learner or Learner(games.batch, self.seed, self.warm_start)
        latest = self.recent[self.generation] = self.learner.standardised(games)
        self.recent.pop(self.generation - _GENERATIONS_KEPT, None)
        self.generation += 1
        fall = (recipe.learning_rate - _LAST_LEARNING_RATE) * self.generation / generations
        rate = recipe.learning_rate - fall
        error = self.learner.fit(latest, recipe.td_lambda, rate)
        for earlier in self.rng.choices(list(self.recent.values()), k=recipe.passes - 1):
            self.learner.fit(earlier, recipe.td_lambda, rate)
        return error


def any_position(recipe: Recipe) -> Features:
    """Return the features of a position of the recipe's game, to show how many there are."""
    rng = Random(0)
    games = recipe.play(recipe.table(rng), SelfPlayPolicy(None, 0), rng)
    return next(trajectory for game in games for trajectory in game).positions[0]


def _play_table(recipe: Recipe, network: Network | None, seed: str, number: int) -> TrainingSet:
    """Play the games of one random setup, and return their positions for training.

    The moves are chosen by `network`, or by the rule-based bot if that is None.
    """
    rng = Random(f"{seed}/{number}")
    players = SelfPlayPolicy(network.chances if network else None, recipe.noise, recipe.random_rate)
    games = recipe.play(recipe.table(rng), players, rng)
    return TrainingSet.of([trajectory for game in games for trajectory in game])

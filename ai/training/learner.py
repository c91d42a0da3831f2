"""Fits the network by TD(lambda), which moves each position's chance towards what followed it."""

from collections.abc import Sequence
from typing import NamedTuple

from ai.evaluator.network import Array, Batch, Network, Weights, activate  # isort: skip
import numpy as np

from ai.training.self_play import Trajectory

_PART_UNITS, _FIRST_UNITS, _SECOND_UNITS = 64, 96, 32
_BATCH_SIZE = 512
_WEIGHT_DECAY = 0.03
_AVERAGING_RATE = 0.005
"""The rate of the moving average of the weights. Bots use the average, which is less noisy."""
_LEAST_DEVIATION = 0.3
"""The floor on a feature's standard deviation, so that standardising cannot blow up a rare one."""


class TrainingSet(NamedTuple):
    """The positions of many self-play games, packed end to end into arrays.

    A *trajectory* is one game's positions as one seat saw them.
    """

    batch: Batch
    exploration_costs: Array
    """For each position, the winning chance that the seat then lost through exploratory moves."""
    luck: Array
    """For each position, the winning chance that the seat then gained from the dice."""
    lengths: Array
    """The number of positions in each trajectory."""
    results: Array
    """The seat's final score in each trajectory, from 0 to 1."""

    @classmethod
    def of(cls, trajectories: Sequence[Trajectory]) -> "TrainingSet":
        """Pack the trajectories into arrays."""
        return cls(
            Batch.of([p for each in trajectories for p in each.positions], np.float32),
            np.array([c for each in trajectories for c in each.exploration_costs], np.float32),
            np.array([gain for each in trajectories for gain in each.luck], np.float32),
            np.array([len(each.positions) for each in trajectories]),
            np.array([each.result for each in trajectories], np.float32),
        )

    @classmethod
    def joined(cls, several: Sequence["TrainingSet"]) -> "TrainingSet":
        """Concatenate several training sets into one."""
        batches, *rest = zip(*several, strict=True)
        batch = Batch(*map(np.concatenate, zip(*batches, strict=True)))
        return cls(batch, *map(np.concatenate, rest))

    def targets(self, chances: Array, td_lambda: float) -> Array:
        """Return each position's TD(lambda) target, given the network's chance for every position.

        The cost of exploring is added back, so that the targets are those of play without it.
        Luck is taken off, which leaves their mean as it is and makes them less noisy. That may put
        a target outside the range from 0 to 1, where clipping it would shift the mean.
        """
        targets, ahead, ends = np.zeros_like(chances), self.results.copy(), self.lengths.cumsum()
        luck, luck_ahead = np.zeros_like(chances), np.zeros_like(ahead)
        for back in range(1, self.lengths.max() + 1):
            going = self.lengths >= back
            at = ends[going] - back
            targets[at] = ahead[going] + self.exploration_costs[at]
            ahead[going] = td_lambda * targets[at] + (1 - td_lambda) * chances[at]
            luck[at] = luck_ahead[going] + self.luck[at]
            luck_ahead[going] = td_lambda * luck[at]
        targets = targets.clip(0, 1)
        targets -= luck
        return targets


class Learner:
    """Trains a network on standardised features, using Adam with weight decay."""

    def __init__(self, sample: Batch, seed: int, warm_start: Network | None = None) -> None:
        """Start from the weights of `warm_start`, or from random ones if that is None.

        `sample` gives each feature's mean and standard deviation.
        """
        self._rng = np.random.default_rng(seed)
        self._table_scale = _mean_and_deviation(sample.tables)
        self._part_scale = _mean_and_deviation(sample.parts)
        table, part = sample.tables.shape[1], sample.parts.shape[1]
        self._weights: Weights = {
            "table_to_part": self._random_weights(table, _PART_UNITS) / 2,
            "part": self._random_weights(part, _PART_UNITS),
            "part_bias": np.zeros(_PART_UNITS, np.float32),
            "sum_to_first": self._random_weights(_PART_UNITS, _FIRST_UNITS) / 2,
            "table_to_first": self._random_weights(table, _FIRST_UNITS),
            "first_bias": np.zeros(_FIRST_UNITS, np.float32),
            "second": self._random_weights(_FIRST_UNITS, _SECOND_UNITS),
            "second_bias": np.zeros(_SECOND_UNITS, np.float32),
            "result": np.zeros(_SECOND_UNITS, np.float32),
            "result_bias": np.zeros(1, np.float32),
        }
        if warm_start:
            self._weights = self._standardised_weights(warm_start)
        self._average = {name: array.copy() for name, array in self._weights.items()}
        self._moments = {
            name: np.zeros((2, *array.shape), np.float32) for name, array in self._weights.items()
        }

    def standardised(self, games: TrainingSet) -> TrainingSet:
        """Return the games with each feature centred and scaled, as `fit` needs them."""
        table_mean, table_deviation = self._table_scale
        part_mean, part_deviation = self._part_scale
        tables = (games.batch.tables - table_mean) / table_deviation
        parts = (games.batch.parts - part_mean) / part_deviation
        return games._replace(batch=games.batch._replace(tables=tables, parts=parts))

    def fit(self, games: TrainingSet, td_lambda: float, learning_rate: float) -> float:
        """Train for one pass over the games, and return the mean squared error before the pass."""
        size, starts = len(games.batch.counts), games.batch.counts.cumsum() - games.batch.counts

        def batches(order: Array) -> list[Array]:
            return np.array_split(order, 1 + size // _BATCH_SIZE)

        chances = np.concatenate(
            [
                activate(self._weights, _subset(games.batch, starts, picks)).chances
                for picks in batches(np.arange(size))
            ]
        )
        targets = games.targets(chances, td_lambda)
        for picks in batches(self._rng.permutation(size)):
            gradients = gradient(self._weights, _subset(games.batch, starts, picks), targets[picks])
            self._adam_step(gradients, learning_rate)
        return float(np.mean((chances - games.results.repeat(games.lengths)) ** 2))

    def network(self) -> Network:
        """Return the network trained so far, with standardisation folded into its weights."""
        weights = {name: array.astype(np.float64) for name, array in self._average.items()}
        for name, bias, (mean, deviation) in self._input_layers():
            weights[name] /= deviation[:, None]
            weights[bias] -= mean @ weights[name]
        return Network(weights)

    def _standardised_weights(self, network: Network) -> Weights:
        """Return the weights that give the network's own chances from standardised features."""
        weights = {name: array.copy() for name, array in network.weights.items()}
        for name, bias, (mean, deviation) in self._input_layers():
            weights[bias] += mean @ weights[name]
            weights[name] *= deviation[:, None]
        return {name: array.astype(np.float32) for name, array in weights.items()}

    def _input_layers(self) -> list[tuple[str, str, tuple[Array, Array]]]:
        """Return each matrix that reads features and its bias, by name, with their scale."""
        return [
            ("table_to_part", "part_bias", self._table_scale),
            ("part", "part_bias", self._part_scale),
            ("table_to_first", "first_bias", self._table_scale),
        ]

    def _random_weights(self, inputs: int, outputs: int) -> Array:
        """Return a random starting matrix for a layer with these numbers of inputs and outputs."""
        return self._rng.normal(0, 0.5 / inputs**0.5, (inputs, outputs)).astype(np.float32)

    def _adam_step(self, gradients: Weights, learning_rate: float) -> None:
        """Update the weights by one step of Adam, and then update their moving average."""
        for name, grad in gradients.items():
            weights, (mean, square) = self._weights[name], self._moments[name]
            mean += 0.1 * (grad - mean)
            # The tiny constant keeps out subnormal numbers, which are slow to compute with.
            square += 0.01 * (grad**2 + 1e-16 - square)
            weights -= learning_rate * (mean / np.sqrt(square) + _WEIGHT_DECAY * weights)
            self._average[name] += _AVERAGING_RATE * (weights - self._average[name])


def gradient(weights: Weights, batch: Batch, targets: Array) -> Weights:
    """Return the gradient of the mean cross-entropy loss for each weight, by backpropagation."""
    parts, summed, first, second, chances = activate(weights, batch)
    at_result = batch.signs * (chances - targets) / len(targets)
    at_second = np.outer(at_result, weights["result"]) * (second > 0)
    at_first = at_second @ weights["second"].T * (first > 0)
    at_part = (at_first @ weights["sum_to_first"].T).repeat(batch.counts, 0) * (parts > 0)
    at_table = batch.sum_by_position(at_part)
    return {
        "table_to_part": batch.tables.T @ at_table,
        "part": batch.parts.T @ at_part,
        "part_bias": at_table.sum(0),
        "sum_to_first": summed.T @ at_first,
        "table_to_first": batch.tables.T @ at_first,
        "first_bias": at_first.sum(0),
        "second": first.T @ at_second,
        "second_bias": at_second.sum(0),
        "result": at_result @ second,
        "result_bias": at_result.sum(keepdims=True),
    }


def _mean_and_deviation(rows: Array) -> tuple[Array, Array]:
    """Return the mean and the floored standard deviation of each column."""
    return rows.mean(0), np.maximum(_LEAST_DEVIATION, rows.std(0))


def _subset(batch: Batch, starts: Array, picks: Array) -> Batch:
    """Return the batch's positions with the indices `picks`.

    `starts` holds the row of `batch.parts` at which each position's parts begin.
    """
    counts = batch.counts[picks]
    rows = (starts[picks] - (counts.cumsum() - counts)).repeat(counts) + np.arange(counts.sum())
    return Batch(batch.tables[picks], batch.parts[rows], counts, batch.signs[picks])

"""Teaches the network by TD(lambda): each position is moved towards the ones that followed it."""

from collections.abc import Sequence
from typing import NamedTuple

from ai.evaluator.network import Array, Batch, Network, Weights, activate  # isort: skip
import numpy as np

from ai.training.self_play import Trajectory

_PART_UNITS, _FIRST_UNITS, _SECOND_UNITS = 64, 96, 32
_BATCH = 512
_DECAY = 0.03
_SMOOTHING = 0.005
"""The network that plays is a running average of the one that learns, which jitters."""
_LEAST_SPREAD = 0.3
"""Standardising a rare feature by its own spread would blow it up."""


class Games(NamedTuple):
    """Many courses, one after another."""

    batch: Batch
    given_away: Array
    lengths: Array
    results: Array

    @classmethod
    def of(cls, courses: Sequence[Trajectory]) -> "Games":
        return cls(
            Batch.of([p for course in courses for p in course.positions], np.float32),
            np.array([cost for course in courses for cost in course.given_away], np.float32),
            np.array([len(course.positions) for course in courses]),
            np.array([course.result for course in courses], np.float32),
        )

    @classmethod
    def joined(cls, several: Sequence["Games"]) -> "Games":
        batches, *rest = zip(*several, strict=True)
        batch = Batch(*map(np.concatenate, zip(*batches, strict=True)))
        return cls(batch, *map(np.concatenate, rest))

    def targets(self, chances: Array, trace: float) -> Array:
        """What followed each position, by these chances, as if nobody had explored."""
        targets, ahead, ends = np.zeros_like(chances), self.results.copy(), self.lengths.cumsum()
        for back in range(1, self.lengths.max() + 1):
            going = self.lengths >= back
            at = ends[going] - back
            targets[at] = ahead[going] + self.given_away[at]
            ahead[going] = trace * targets[at] + (1 - trace) * chances[at]
        return targets.clip(0, 1)


class Learner:
    """Learns on standardised features, by Adam with weight decay."""

    def __init__(self, sample: Batch, seed: int) -> None:
        self._rng = np.random.default_rng(seed)
        self._table_scale, self._part_scale = _scale(sample.tables), _scale(sample.parts)
        table, part = sample.tables.shape[1], sample.parts.shape[1]
        self._weights: Weights = {
            "table_to_part": self._random(table, _PART_UNITS) / 2,
            "part": self._random(part, _PART_UNITS),
            "part_bias": np.zeros(_PART_UNITS, np.float32),
            "sum_to_first": self._random(_PART_UNITS, _FIRST_UNITS) / 2,
            "table_to_first": self._random(table, _FIRST_UNITS),
            "first_bias": np.zeros(_FIRST_UNITS, np.float32),
            "second": self._random(_FIRST_UNITS, _SECOND_UNITS),
            "second_bias": np.zeros(_SECOND_UNITS, np.float32),
            "result": np.zeros(_SECOND_UNITS, np.float32),
            "result_bias": np.zeros(1, np.float32),
        }
        self._average = {name: array.copy() for name, array in self._weights.items()}
        self._moments = {
            name: np.zeros((2, *array.shape), np.float32) for name, array in self._weights.items()
        }

    def standardised(self, games: Games) -> Games:
        """As `study` takes them."""
        (table_mean, table_spread), (part_mean, part_spread) = self._table_scale, self._part_scale
        tables = (games.batch.tables - table_mean) / table_spread
        parts = (games.batch.parts - part_mean) / part_spread
        return games._replace(batch=games.batch._replace(tables=tables, parts=parts))

    def study(self, games: Games, trace: float, rate: float) -> float:
        """Goes through the games once. Returns its squared error on their results beforehand."""
        size, starts = len(games.batch.counts), games.batch.counts.cumsum() - games.batch.counts

        def batches(order: Array) -> list[Array]:
            return np.array_split(order, 1 + size // _BATCH)

        chances = np.concatenate(
            [
                activate(self._weights, _taken(games.batch, starts, picks)).chances
                for picks in batches(np.arange(size))
            ]
        )
        targets = games.targets(chances, trace)
        for picks in batches(self._rng.permutation(size)):
            slopes = gradient(self._weights, _taken(games.batch, starts, picks), targets[picks])
            self._step(slopes, rate)
        return float(np.mean((chances - games.results.repeat(games.lengths)) ** 2))

    def network(self) -> Network:
        """For features as the game gives them."""
        weights = {name: array.astype(np.float64) for name, array in self._average.items()}
        for name, bias, (mean, spread) in (
            ("table_to_part", "part_bias", self._table_scale),
            ("part", "part_bias", self._part_scale),
            ("table_to_first", "first_bias", self._table_scale),
        ):
            weights[name] /= spread[:, None]
            weights[bias] -= mean @ weights[name]
        return Network(weights)

    def _random(self, inputs: int, outputs: int) -> Array:
        return self._rng.normal(0, 0.5 / inputs**0.5, (inputs, outputs)).astype(np.float32)

    def _step(self, slopes: Weights, rate: float) -> None:
        for name, slope in slopes.items():
            weights, (mean, square) = self._weights[name], self._moments[name]
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 + 1e-16 - square)  # Never so small that it is slow.
            weights -= rate * (mean / np.sqrt(square) + _DECAY * weights)
            self._average[name] += _SMOOTHING * (weights - self._average[name])


def gradient(weights: Weights, batch: Batch, targets: Array) -> Weights:
    """Of the mean cross-entropy, by backpropagation."""
    parts, summed, first, second, chances = activate(weights, batch)
    at_result = batch.signs * (chances - targets) / len(targets)
    at_second = np.outer(at_result, weights["result"]) * (second > 0)
    at_first = at_second @ weights["second"].T * (first > 0)
    at_part = (at_first @ weights["sum_to_first"].T).repeat(batch.counts, 0) * (parts > 0)
    at_setting = batch.sum_by_position(at_part)
    return {
        "table_to_part": batch.tables.T @ at_setting,
        "part": batch.parts.T @ at_part,
        "part_bias": at_setting.sum(0),
        "sum_to_first": summed.T @ at_first,
        "table_to_first": batch.tables.T @ at_first,
        "first_bias": at_first.sum(0),
        "second": first.T @ at_second,
        "second_bias": at_second.sum(0),
        "result": at_result @ second,
        "result_bias": at_result.sum(keepdims=True),
    }


def _scale(rows: Array) -> tuple[Array, Array]:
    """Each feature's mean and spread."""
    return rows.mean(0), np.maximum(_LEAST_SPREAD, rows.std(0))


def _taken(batch: Batch, starts: Array, picks: Array) -> Batch:
    """Some positions of a batch, given where each one's parts start."""
    counts = batch.counts[picks]
    rows = (starts[picks] - (counts.cumsum() - counts)).repeat(counts) + np.arange(counts.sum())
    return Batch(batch.tables[picks], batch.parts[rows], counts, batch.signs[picks])

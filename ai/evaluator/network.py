"""The network. One layer judges each part in the light of the table, and two weigh the sum."""

import os
from collections.abc import Sequence
from itertools import starmap
from struct import Struct
from typing import IO, Any, NamedTuple

from ai.evaluator.features import Description, Features

# The matrices are so small that further threads would only spin. It is read as numpy loads.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
Weights = dict[str, Array]
_DIGITS = 9
"""Chances are rounded, since the last digits differ from one processor to another."""


class Batch(NamedTuple):
    """The features of many positions."""

    tables: Array
    parts: Array
    counts: Array
    """How many of the parts belong to each position."""
    signs: Array
    """-1 where a position is laid out from the rival's side."""

    @classmethod
    def of(cls, positions: Sequence[Features], dtype: DTypeLike) -> "Batch":
        return cls(
            _matrix([position.table for position in positions], dtype),
            _matrix([part for position in positions for part in position.parts], dtype),
            np.array([len(position.parts) for position in positions]),
            np.array([-1 if position.from_rival else 1 for position in positions], dtype),
        )

    def sum_by_position(self, rows: Array) -> Array:
        """Adds up rows that go with the parts."""
        return np.add.reduceat(rows, self.counts.cumsum() - self.counts)


def _matrix(rows: list[list[float]], dtype: DTypeLike) -> Array:
    """Three times as quick as `np.array`, which looks into the type of every number."""
    packed = b"".join(starmap(Struct(f"{len(rows[0])}d").pack, rows))
    return np.frombuffer(packed).reshape(len(rows), -1).astype(dtype, copy=False)


class Activations(NamedTuple):
    """What each layer makes of a batch."""

    parts: Array
    summed: Array
    first: Array
    second: Array
    chances: Array


def activate(weights: Weights, batch: Batch) -> Activations:
    setting = batch.tables @ weights["table_to_part"] + weights["part_bias"]
    parts = np.maximum(0, batch.parts @ weights["part"] + setting.repeat(batch.counts, 0))
    summed = batch.sum_by_position(parts)
    first = summed @ weights["sum_to_first"] + batch.tables @ weights["table_to_first"]
    first = np.maximum(0, first + weights["first_bias"])
    second = np.maximum(0, first @ weights["second"] + weights["second_bias"])
    log_odds = batch.signs * (second @ weights["result"] + weights["result_bias"])
    return Activations(parts, summed, first, second, 0.5 + 0.5 * np.tanh(log_odds / 2))


class Network:
    """An `Evaluator`. Its file is numpy's own `.npz`, with an array for each of its weights."""

    def __init__(self, weights: Weights) -> None:
        self._weights = {name: array.astype(np.float64) for name, array in weights.items()}

    @classmethod
    def load(cls, file: IO[bytes]) -> "Network":
        return cls(dict(np.load(file)))

    def save(self, file: IO[bytes]) -> None:
        single = {name: array.astype(np.float32) for name, array in self._weights.items()}
        np.savez(file, allow_pickle=False, **single)

    def chances(self, positions: Sequence[Description]) -> list[float]:
        undecided = [position for position in positions if not isinstance(position, float)]
        judged: list[float] = []
        if undecided:
            chances = activate(self._weights, Batch.of(undecided, np.float64)).chances
            judged = chances.round(_DIGITS)[::-1].tolist()
        return [position if isinstance(position, float) else judged.pop() for position in positions]

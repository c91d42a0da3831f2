"""The neural network that estimates a position's winning chance.

One layer is applied to each part of a position (a piece, a card being fought over or a player),
together with the features of the whole position. Its outputs are summed, and two more layers turn
the sum into a winning chance.
"""

from collections.abc import Sequence
from itertools import starmap
from struct import Struct
from typing import IO, Any, NamedTuple

from ai.evaluator.features import Features, FeaturesOrScore
from ai.numpy_loader import load_numpy

load_numpy()

import numpy as np  # noqa: E402
from numpy.typing import DTypeLike, NDArray  # noqa: E402

Array = NDArray[Any]
Weights = dict[str, Array]
_DIGITS = 9
"""The decimal places to which chances are rounded, because later ones vary between processors."""


class Batch(NamedTuple):
    """The features of many positions, packed into arrays."""

    tables: Array
    """One row for each position, holding the features of the position as a whole."""
    parts: Array
    """One row of features for each part of a position, such as a piece or a player. The rows of all
    the positions are joined end to end."""
    counts: Array
    """The number of parts (pieces, players and so on) in each position, which is how many rows of
    the array `parts` belong to it."""
    signs: Array
    """For each position, -1 if its features take the opponent's side, and otherwise 1."""

    @classmethod
    def of(cls, positions: Sequence[Features], dtype: DTypeLike) -> "Batch":
        """Pack the positions' features into arrays of the number type `dtype`."""
        return cls(
            _matrix([position.table for position in positions], dtype),
            _matrix([part for position in positions for part in position.parts], dtype),
            np.array([len(position.parts) for position in positions]),
            np.array([-1 if position.from_rival else 1 for position in positions], dtype),
        )

    def sum_by_position(self, rows: Array) -> Array:
        """Given one row for each part (such as a piece or a player) of every position in the batch,
        return the sum of each position's rows."""
        return np.add.reduceat(rows, self.counts.cumsum() - self.counts)


def _matrix(rows: list[list[float]], dtype: DTypeLike) -> Array:
    """Return the rows as a 2-D array, three times as fast as `np.array` does."""
    packed = b"".join(starmap(Struct(f"{len(rows[0])}d").pack, rows))
    return np.frombuffer(packed).reshape(len(rows), -1).astype(dtype, copy=False)


class Activations(NamedTuple):
    """The output of each layer of the network for one batch."""

    parts: Array
    """The output of the network's input layer, with a row for each part of a position, such as a
    piece or a player."""
    summed: Array
    """For each position, the sum of the input layer's outputs over its pieces, players and so
    on."""
    first: Array
    """The output of the first of the two hidden layers that turn a position's pooled features
    (`summed`) into a winning chance. It has a row for each position."""
    second: Array
    """The output of the network's last hidden layer, from which the winning chance is computed. It
    has a row for each position."""
    chances: Array
    """The winning chance in each position, from 0 to 1."""


def activate(weights: Weights, batch: Batch) -> Activations:
    """Run the network's forward pass on a batch, and return every layer's output."""
    from_table = batch.tables @ weights["table_to_part"] + weights["part_bias"]
    parts = np.maximum(0, batch.parts @ weights["part"] + from_table.repeat(batch.counts, 0))
    summed = batch.sum_by_position(parts)
    first = summed @ weights["sum_to_first"] + batch.tables @ weights["table_to_first"]
    first = np.maximum(0, first + weights["first_bias"])
    second = np.maximum(0, first @ weights["second"] + weights["second_bias"])
    log_odds = batch.signs * (second @ weights["result"] + weights["result_bias"])
    return Activations(parts, summed, first, second, 0.5 + 0.5 * np.tanh(log_odds / 2))


class Network:
    """A trained network.

    It is stored as a numpy `.npz` file, with one array for each weight matrix.
    """

    def __init__(self, weights: Weights) -> None:
        self.weights = {name: array.astype(np.float64) for name, array in weights.items()}

    @classmethod
    def load(cls, file: IO[bytes]) -> "Network":
        return cls(dict(np.load(file)))

    def save(self, file: IO[bytes]) -> None:
        single = {name: array.astype(np.float32) for name, array in self.weights.items()}
        np.savez(file, allow_pickle=False, **single)

    def widened(self, position: Features) -> "Network":
        """Return the network with weights of zero for any features that it does not yet read.

        `position` shows how many there are now. New ones must be at the end of their row.
        """
        table, part = len(position.table), len(position.parts[0])
        weights = dict(self.weights)
        for name, rows in (("table_to_part", table), ("table_to_first", table), ("part", part)):
            weights[name] = np.pad(weights[name], ((0, rows - len(weights[name])), (0, 0)))
        return Network(weights)

    def chances(self, positions: Sequence[FeaturesOrScore]) -> list[float]:
        """Return the winning chance in each position. A decided game's score is passed through."""
        undecided = [position for position in positions if not isinstance(position, float)]
        judged: list[float] = []
        if undecided:
            chances = activate(self.weights, Batch.of(undecided, np.float64)).chances
            judged = chances.round(_DIGITS)[::-1].tolist()
        return [position if isinstance(position, float) else judged.pop() for position in positions]

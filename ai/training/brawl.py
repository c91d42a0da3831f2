"""Fits the network of `ai/games/brawl/evaluation.py` and writes its weights.

    python -m ai.training.brawl standard|colours [ROUNDS]

The rule-based bot plays itself at varied speeds, now and then trying another plausible move, and
the network learns each position's result by TD(lambda).
"""

import argparse
import json
from array import array
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ai.games.brawl.evaluation import weights_file
from ai.games.brawl.features import MAX_PACE, features
from ai.games.brawl.playout import Playout, round_score
from ai.games.brawl.rule_bot import candidates
from engine.chance import Chance
from engine.games.brawl import rules
from engine.games.brawl.cards import COLOURS, FREEZES, STANDARD
from engine.games.brawl.game import GAME
from engine.games.brawl.state import State
from engine.setup import Player, Seat, Setup
from saves.decks import built_in_decks

ROUNDS = {STANDARD: 24_000, COLOURS: 48_000}
EPOCHS, BATCH = 7, 1024
BASE_UNITS, ROUND_UNITS = 24, 16
CURIOSITY, LAMBDA = 0.1, 0.6

Array = NDArray[Any]


def play_round(state: State, pace: float, rng: Random) -> Iterator[Seat]:
    """Plays the round out, and yields the seat after each of its reactions."""
    playout = Playout(0, pace, rng)
    while not state.round_over:
        seat = playout.step(state)
        if state.decks[seat] or playout.last_mover == seat:
            yield seat
        if rng.random() < CURIOSITY and len(state.decks[seat]) > FREEZES and not state.round_over:
            playout.intend(seat, rng.choice(candidates(state, seat)))


class Positions:
    """Every position of many rounds, in order, each as its mover sees it."""

    def __init__(self, rule_set: str, rounds: int, rng: Random) -> None:
        decks, players = built_in_decks("brawl", rule_set), (Player("A"), Player("B"))
        setups = [Setup(players, (a.data, b.data)) for a in decks for b in decks]
        pairings = [GAME.start(setup, Chance(rng)).rules for setup in setups]
        tables, bases, counts, seats = array("b"), array("b"), array("b"), array("b")
        ends, results = [], []
        for number in range(rounds):
            state = rules.begin(pairings[number % len(pairings)], Chance(rng), None)
            pace = 1.0 if rng.random() < 0.7 else MAX_PACE ** rng.uniform(-1, 1)
            for seat in play_round(state, pace, rng):
                if not state.round_over:
                    table, rows = features(state, seat, 1 / pace if seat else pace)
                    tables.extend(table)
                    for row in rows:
                        bases.extend(row)
                    counts.append(len(rows))
                    seats.append(seat)
            ends.append(len(seats))
            results.append(round_score(state, 0))
        self.counts, self.seats = np.array(counts, int), np.array(seats)
        self.firsts = np.cumsum(self.counts) - self.counts
        self.tables = np.array(tables).reshape(len(seats), -1)
        self.bases = np.array(bases).reshape(self.counts.sum(), -1)
        self.ends, self.results = np.array(ends), np.array(results, np.float32)

    def batch(self, picks: Array) -> tuple[Array, Array, Array]:
        """Those positions' tables, their open Bases, and how many Bases each has."""
        counts = self.counts[picks]
        rows = np.repeat(self.firsts[picks] - (np.cumsum(counts) - counts), counts)
        return self.tables[picks], self.bases[rows + np.arange(len(rows))], counts

    def targets(self, chances: Array, trust: float) -> Array:
        """Each position's return: the next one's, blended with the network's view of it."""
        first_seat = np.where(self.seats, 1 - chances, chances)
        targets, running = np.zeros_like(chances), self.results.copy()
        lengths = np.diff(self.ends, prepend=0)
        for back in range(1, lengths.max() + 1):
            going = lengths >= back
            at = self.ends[going] - back
            targets[at] = running[going]
            running[going] += trust * (first_seat[at] - running[going])
        return np.where(self.seats, 1 - targets, targets)


class Network:
    """Learns on standardised features, by Adam."""

    def __init__(self, positions: Positions, rng: np.random.Generator) -> None:
        self.scalings = [_scaling(positions.tables), _scaling(positions.bases)]
        self.scalings[0][0][0] = 0  # The constant that carries the biases.
        table, base = positions.tables.shape[1], positions.bases.shape[1]
        shapes = {
            "table_to_base": (table, BASE_UNITS),
            "base": (base, BASE_UNITS),
            "round": (BASE_UNITS + table, ROUND_UNITS),
            "result": (ROUND_UNITS, 1),
        }
        self.weights = {
            name: rng.normal(0, 0.5 / shape[0] ** 0.5, shape).astype(np.float32)
            for name, shape in shapes.items()
        }
        self.moments = {name: np.zeros((2, *shape), np.float32) for name, shape in shapes.items()}

    def run(
        self,
        tables: Array,
        bases: Array,
        counts: Array,
        targets: Array | None = None,
        rate: float = 0.0,
    ) -> Array:
        """The winning chances. Given targets, it also takes a step towards them."""
        w, starts = self.weights, np.cumsum(counts) - counts
        tables, bases = (
            (raw - mean) / spread
            for raw, (mean, spread) in zip((tables, bases), self.scalings, strict=True)
        )
        judged = np.maximum(
            0, np.repeat(tables @ w["table_to_base"], counts, 0) + bases @ w["base"]
        )
        summed = np.hstack([np.add.reduceat(judged, starts), tables])
        weighed = np.maximum(0, summed @ w["round"])
        chances: Array = 0.5 + 0.5 * np.tanh((weighed @ w["result"])[:, 0] / 2)
        if targets is not None:
            error = (chances - targets)[:, None] / len(counts)
            at_round = error @ w["result"].T * (weighed > 0)
            at_base = np.repeat(at_round @ w["round"][:BASE_UNITS].T, counts, 0) * (judged > 0)
            self._step("table_to_base", tables.T @ np.add.reduceat(at_base, starts), rate)
            self._step("base", bases.T @ at_base, rate)
            self._step("round", summed.T @ at_round, rate)
            self._step("result", weighed.T @ error, rate)
        return chances

    def _step(self, name: str, slope: Array, rate: float) -> None:
        mean, square = self.moments[name]
        mean += 0.1 * (slope - mean)
        square += 0.01 * (slope**2 - square)
        self.weights[name] -= rate * (mean / (np.sqrt(square) + 1e-8) + 0.01 * self.weights[name])

    def as_json(self) -> str:
        """The weights for raw features, a row for each output."""
        w = {name: weights.astype(float) for name, weights in self.weights.items()}
        table, base = self.scalings
        for bias, weights, (mean, spread) in (
            (w["table_to_base"][0], w["table_to_base"], table),
            (w["table_to_base"][0], w["base"], base),
            (w["round"][BASE_UNITS], w["round"][BASE_UNITS:], table),
        ):
            weights /= spread[:, None]
            bias -= mean @ weights
        layers = (
            f'"{name}": [\n' + ",\n".join(map(json.dumps, weights.T.round(4).tolist())) + "\n]"
            for name, weights in w.items()
        )
        return "{\n" + ",\n".join(layers) + "\n}\n"


def _scaling(rows: Array) -> tuple[Array, Array]:
    """Each feature's mean and standard deviation."""
    sample = rows[:200_000].astype(np.float32)
    return sample.mean(0), np.where(sample.std(0) > 0, sample.std(0), 1).astype(np.float32)


def fit(positions: Positions, seed: int = 0) -> Network:
    rng = np.random.default_rng(seed)
    network, size = Network(positions, rng), len(positions.seats)
    results = targets = positions.targets(np.zeros(size, np.float32), 0)
    for epoch in range(EPOCHS):
        rate = 0.006 * (1 - epoch / EPOCHS) ** 2
        for picks in np.array_split(rng.permutation(size), size // BATCH):
            network.run(*positions.batch(picks), targets[picks], rate)
        parts = np.array_split(np.arange(size), size // BATCH)
        chances = np.concatenate([network.run(*positions.batch(part)) for part in parts])
        targets = positions.targets(chances, 1 - LAMBDA)
        print(
            f"epoch {epoch + 1}: squared error {np.mean((chances - results) ** 2):.4f}", flush=True
        )
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description="Fits Expert's evaluation for one rule set.")
    parser.add_argument("rules", choices=GAME.rule_sets)
    parser.add_argument("rounds", nargs="?", type=int)
    parser.add_argument("--out", type=Path)
    args = parser.parse_args()
    network = fit(Positions(args.rules, args.rounds or ROUNDS[args.rules], Random(0)))
    out = args.out or Path(str(files("ai.games.brawl") / weights_file(args.rules)))
    out.write_text(network.as_json(), "utf-8")


if __name__ == "__main__":
    main()

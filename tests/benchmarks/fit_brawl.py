"""Fits the network of `ai/games/brawl/evaluation.py` and writes its weights.

    python -m tests.benchmarks.fit_brawl standard|colours [ROUNDS]

The rule-based bot plays itself at varied speeds, now and then trying another plausible move, and
the network learns each position's result by TD(lambda). Needs numpy.
"""

import json
import sys
from array import array
from importlib.resources import files
from random import Random

import numpy as np

from ai.games.brawl.evaluation import MAX_PACE, features, weights_file
from ai.games.brawl.playout import Playout, round_score
from ai.games.brawl.rule_bot import candidates
from engine.chance import Chance
from engine.games.brawl import rules
from engine.games.brawl.cards import FREEZES
from engine.games.brawl.game import GAME
from engine.setup import Player, Setup
from saves.decks import built_in_decks

ROUNDS, EPOCHS, BATCH = 24_000, 7, 1024
BASE_UNITS, ROUND_UNITS = 24, 16
CURIOSITY, LAMBDA = 0.1, 0.6


def play_round(state, pace, rng):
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

    def __init__(self, rule_set, rounds, rng):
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

    def batch(self, picks):
        """Those positions' tables, their open Bases, and how many Bases each has."""
        counts = self.counts[picks]
        rows = np.repeat(self.firsts[picks] - (np.cumsum(counts) - counts), counts)
        return self.tables[picks], self.bases[rows + np.arange(len(rows))], counts

    def targets(self, chances, trust):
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

    def __init__(self, positions, rng):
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

    def run(self, tables, bases, counts, targets=None, rate=0.0):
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
        chances = 0.5 + 0.5 * np.tanh((weighed @ w["result"])[:, 0] / 2)
        if targets is not None:
            error = (chances - targets)[:, None] / len(counts)
            at_round = error @ w["result"].T * (weighed > 0)
            at_base = np.repeat(at_round @ w["round"][:BASE_UNITS].T, counts, 0) * (judged > 0)
            self._step("table_to_base", tables.T @ np.add.reduceat(at_base, starts), rate)
            self._step("base", bases.T @ at_base, rate)
            self._step("round", summed.T @ at_round, rate)
            self._step("result", weighed.T @ error, rate)
        return chances

    def _step(self, name, slope, rate):
        mean, square = self.moments[name]
        mean += 0.1 * (slope - mean)
        square += 0.01 * (slope**2 - square)
        self.weights[name] -= rate * (mean / (np.sqrt(square) + 1e-8) + 0.01 * self.weights[name])

    def as_json(self):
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


def _scaling(rows):
    sample = rows[:200_000].astype(np.float32)
    return sample.mean(0), np.where(sample.std(0) > 0, sample.std(0), 1).astype(np.float32)


def fit(positions, seed=0):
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


if __name__ == "__main__":
    rule_set, *rounds = sys.argv[1:]
    fitted = fit(Positions(rule_set, int(rounds[0]) if rounds else ROUNDS, Random(0)))
    (files("ai.games.brawl") / weights_file(rule_set)).write_text(fitted.as_json(), "utf-8")

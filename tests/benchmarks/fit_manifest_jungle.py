"""Fits Manifest Jungle's two evaluations again, and rewrites `weights.py`. Needs numpy.

`python -m tests.benchmarks.fit_manifest_jungle [GAMES]`
"""

import sys
import textwrap
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np

from ai.games.manifest_jungle import weights
from ai.games.manifest_jungle.features import deep_features, plain_features
from ai.games.manifest_jungle.heuristics.style import STEADY
from ai.games.manifest_jungle.playout import Playout
from engine.chance import Chance
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.mapmaker import STYLES, make_half
from engine.games.manifest_jungle.maps import with_builder, with_half
from engine.setup import Player, Setup
from saves.decks import built_in_decks

GAMES_A_MAP = 20


def opening_view(rng):
    decks = tuple(deck.data for deck in rng.sample(built_in_decks(GAME.name), 2))
    setup, half = with_builder(Setup((Player("A"), Player("B")), decks), 0), None
    for seat in (0, 1):
        half = make_half(rng.choice([*STYLES, *["compact"] * 6]), 27, rng, half)
        setup = with_half(setup, seat, half)
    return GAME.view(GAME.start(setup, Chance(rng)), 0)


def samples(state, rng):
    """From one game: both sets of features as some turns began, and the mover's result."""
    styles = [replace(STEADY, guards=rng.choice([0, 1, 1, 2, 3])) for _ in range(2)]
    playout, seen = Playout(state, styles, rng), []
    playout.run(0)
    while state.outcome is None and playout.undecided > 0.2:
        if rng.random() < 0.5:
            features = plain_features(state), deep_features(state)
            seen.append((features, state.active, playout.banked[state.active], playout.undecided))
        playout.run(state.turn)
    results = [playout.score(seat, GAME.move_limit, insight=False) for seat in (0, 1)]
    return [(*features, (results[seat] - had) / left) for features, seat, had, left in seen]


def regress(features, results):
    """Logistic regression by Newton's method, and its squared error on the last tenth."""
    x, y = np.c_[np.array(features), np.ones(len(features))], np.array(results)
    cut = len(y) * 9 // 10
    fitted = np.zeros(x.shape[1])
    for _ in range(8):
        p = 1 / (1 + np.exp(-x[:cut] @ fitted))
        curvature = (x[:cut].T * (p * (1 - p))) @ x[:cut] + np.eye(len(fitted))
        fitted -= np.linalg.solve(curvature, x[:cut].T @ (p - y[:cut]) + fitted)
    return fitted, np.mean((1 / (1 + np.exp(-x[cut:] @ fitted)) - y[cut:]) ** 2)


def main(games=12_000):
    rng, rows = Random(1), []
    for _ in range(max(1, games // GAMES_A_MAP)):
        view = opening_view(rng)
        for _ in range(GAMES_A_MAP):
            rows += samples(GAME.guess(view, rng), rng)
    plain, deep, results = zip(*rows, strict=True)
    text = '"""Written by `tests/benchmarks/fit_manifest_jungle.py`. Each ends with its bias."""\n'
    for name, features in (("PLAIN", plain), ("DEEP", deep)):
        fitted, error = regress(features, results)
        print(f"{name}: squared error {error:.4f} held out, of a variance of {np.var(results):.4f}")
        numbers = textwrap.fill(", ".join(f"{weight:.3f}" for weight in fitted), 95)
        text += f"\n{name} = [\n{textwrap.indent(numbers, '    ')},\n]  # fmt: skip\n"
    Path(weights.__file__).write_text(text, "utf-8")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

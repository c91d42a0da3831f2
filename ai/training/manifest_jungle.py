"""Fits Manifest Jungle's two evaluations: `python -m ai.training.manifest_jungle [GAMES]`.

The rule-based bot plays itself on varied maps with the two factions of the published rules, and
each evaluation is a logistic regression on who went on to win.
"""

import argparse
import json
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from random import Random

import numpy as np

from ai.games.manifest_jungle.evaluation import FEATURES, FILE
from ai.games.manifest_jungle.heuristics.style import ROLLOUT
from ai.games.manifest_jungle.playout import Playout
from engine.chance import Chance
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.mapmaker import STYLES, make_half
from engine.games.manifest_jungle.maps import spaces_needed, with_builder, with_half
from engine.games.manifest_jungle.state import State, View
from engine.setup import Player, Setup
from saves.decks import built_in_decks

_GAMES_A_MAP = 20

Sample = tuple[dict[str, list[float]], float]
"""Each set of features as a turn began, and the result for the seat whose turn it was."""


def _opening_view(rng: Random) -> View:
    decks = tuple(deck.data for deck in rng.sample(built_in_decks(GAME.name)[:2], 2))
    setup, half = with_builder(Setup((Player("A"), Player("B")), decks), 0), None
    for seat in (0, 1):
        style = rng.choice([*STYLES, *["compact"] * 6])
        half = make_half(style, spaces_needed(setup, seat), rng, half)
        setup = with_half(setup, seat, half)
    return GAME.view(GAME.start(setup, Chance(rng)), 0)


def _samples(state: State, rng: Random) -> list[Sample]:
    """Plays one game, and keeps about half of its turns."""
    styles = [replace(ROLLOUT, guards=rng.choice([0, 1, 1, 2, 3])) for _ in range(2)]
    playout, seen = Playout(state, styles, rng), []
    playout.run(0)
    while state.outcome is None and playout.undecided > 0.2:
        if rng.random() < 0.5:
            features = {name: of(state) for name, of in FEATURES.items()}
            seen.append((features, state.active, playout.banked[state.active], playout.undecided))
        playout.run(state.turn)
    results = [playout.score(seat, GAME.move_limit, insight=False) for seat in (0, 1)]
    return [(features, (results[seat] - had) / left) for features, seat, had, left in seen]


def _regress(features: list[list[float]], results: list[float]) -> tuple[list[float], float]:
    """The weights, by Newton's method, and their squared error on the last tenth, held out."""
    x, y = np.c_[np.array(features), np.ones(len(features))], np.array(results)
    cut = len(y) * 9 // 10
    weights = np.zeros(x.shape[1])
    for _ in range(8):
        p = 1 / (1 + np.exp(-x[:cut] @ weights))
        curvature = (x[:cut].T * (p * (1 - p))) @ x[:cut] + np.eye(len(weights))
        weights -= np.linalg.solve(curvature, x[:cut].T @ (p - y[:cut]) + weights)
    error = np.mean((1 / (1 + np.exp(-x[cut:] @ weights)) - y[cut:]) ** 2)
    return weights.round(3).tolist(), float(error)


def fit(games: int, rng: Random) -> dict[str, list[float]]:
    samples: list[Sample] = []
    for _ in range(max(1, games // _GAMES_A_MAP)):
        view = _opening_view(rng)
        for _ in range(_GAMES_A_MAP):
            samples += _samples(GAME.guess(view, rng), rng)
    results, fitted = [result for _, result in samples], {}
    for name in FEATURES:
        fitted[name], error = _regress([features[name] for features, _ in samples], results)
        print(f"{name}: squared error {error:.4f} held out, of a variance of {np.var(results):.4f}")
    return fitted


def main() -> None:
    parser = argparse.ArgumentParser(description="Fits Hard's and Expert's evaluations.")
    parser.add_argument("games", nargs="?", type=int, default=12_000)
    parser.add_argument("--out", type=Path, default=files("ai.games.manifest_jungle") / FILE)
    args = parser.parse_args()
    args.out.write_text(json.dumps(fit(args.games, Random(1)), indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    main()

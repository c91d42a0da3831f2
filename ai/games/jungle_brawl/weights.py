"""The weights of Expert's policy and evaluation. `python -m ai.training.jungle_brawl` fits them."""

import json
from functools import cache
from importlib.resources import files
from math import exp

from ai.games.jungle_brawl.features import Features

Weights = dict[str, dict[str, float]]
"""By feature, in one table for duels and one for larger games."""

FILE = "weights.json"


@cache
def fitted() -> dict[str, Weights]:
    """The weights of `policy` and of `evaluation`."""
    both: dict[str, Weights] = json.loads((files(__package__) / FILE).read_text("utf-8"))
    return both


def table_for(weights: Weights, players_left: int) -> dict[str, float]:
    return weights["duel" if players_left == 2 else "crowd"]


def weigh(table: dict[str, float], features: Features) -> float:
    total = 0.0
    for name, degree in features:
        total += table.get(name, 0.0) * degree
    return total


def softmax(scores: list[float]) -> list[float]:
    """Turns scores into chances that add up to 1."""
    top = max(scores)
    powers = [exp(score - top) for score in scores]
    total = sum(powers)
    return [power / total for power in powers]

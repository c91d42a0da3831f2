"""Winning chances without playing on: a logistic regression on games of the rule-based bot.

`python -m ai.training.manifest_jungle` fits it.
"""

import json
from functools import cache
from importlib.resources import files
from math import exp
from operator import mul

from ai.games.manifest_jungle.features import deep_features, plain_features
from engine.games.manifest_jungle.state import State

FILE = "weights.json"
FEATURES = {"plain": plain_features, "deep": deep_features}


def winning_chance(state: State, insight: bool) -> float:
    """For the seat whose turn is beginning."""
    name = "deep" if insight else "plain"
    weights = fitted()[name]
    log_odds: float = sum(map(mul, FEATURES[name](state), weights)) + weights[-1]
    return 1 / (1 + exp(-max(-30.0, log_odds)))


@cache
def fitted() -> dict[str, list[float]]:
    """For each set of `FEATURES`, a weight for each feature and then the bias."""
    weights: dict[str, list[float]] = json.loads((files(__package__) / FILE).read_text("utf-8"))
    return weights

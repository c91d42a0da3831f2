"""Winning chances without playing on: a logistic fit to games of the rule-based bot."""

from collections.abc import Sequence
from math import exp
from operator import mul

from ai.games.manifest_jungle import weights
from ai.games.manifest_jungle.features import deep_features, plain_features
from engine.games.manifest_jungle.state import State


def _predict(features: Sequence[float], fitted: Sequence[float]) -> float:
    odds: float = sum(map(mul, features, fitted)) + fitted[-1]
    return 1 / (1 + exp(-max(-30.0, odds)))


def chances(state: State, insight: bool) -> float:
    """For the seat whose turn is beginning."""
    if insight:
        return _predict(deep_features(state), weights.DEEP)
    return _predict(plain_features(state), weights.PLAIN)

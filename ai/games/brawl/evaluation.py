"""Expert's knowledge: the chance of winning a round, from a small network fitted to self-play.

One layer judges each open Base in the light of the cards that both decks still hold, and a second
weighs the sum of those judgements. `python -m ai.training.brawl` fits it.
"""

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from math import tanh
from operator import add, mul

from ai.games.brawl.features import features
from engine.games.brawl.cards import COLOURS, STANDARD
from engine.games.brawl.state import State
from engine.setup import Seat

Layer = Sequence[Sequence[float]]
"""A row of weights for each output."""


def winning_chance(state: State, seat: Seat, pace: float) -> float:
    """For the seat that has just moved, against one `pace` times as slow. A draw counts half."""
    colours = state.rules.colours
    layers = _layers(colours)
    table, open_bases = features(state, seat, pace)
    setting = _through(layers["table_to_base"], table)
    summed = [0.0] * len(setting)
    for row in open_bases:
        judged = map(add, setting, _base_part(colours, row))
        summed = [total + x if x > 0 else total for total, x in zip(summed, judged, strict=True)]
    weighed = [x if x > 0 else 0.0 for x in _through(layers["round"], [*summed, *table])]
    return 0.5 + 0.5 * tanh(_through(layers["result"], weighed)[0] / 2)


def _through(layer: Layer, values: Sequence[float]) -> list[float]:
    return [sum(map(mul, weights, values)) for weights in layer]


@lru_cache(maxsize=1024)
def _base_part(colours: bool, row: tuple[int, ...]) -> list[float]:
    return _through(_layers(colours)["base"], row)


def weights_file(rules: str) -> str:
    return f"weights-{rules}.json"


@cache
def _layers(colours: bool) -> dict[str, Layer]:
    file = files("ai.games.brawl") / weights_file(COLOURS if colours else STANDARD)
    layers: dict[str, Layer] = json.loads(file.read_text("utf-8"))
    return layers

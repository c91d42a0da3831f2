"""The ready-made strong map halves. `make halves` designs them, and ranks them by self-play."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from random import Random
from typing import NamedTuple

from engine.chance import Chance
from engine.games.manifest_jungle.mapmaker import refit, upside_down
from engine.games.manifest_jungle.maps import (
    BORDER,
    MIN_CROSSINGS,
    Half,
    check_half,
    crossings,
    from_rows,
)

GATES, LOOP, LONG_WAY = KINDS = "gates", "loop", "long way"
"""The three types of ready-made design for a seat's half of the map.

`LOOP` has a path that encloses a gap. Of the others, `GATES` has at most three spaces next to the
opponent's half, and `LONG_WAY` has more.
"""
FILE, LONG_FILE = "stock.json", "long_halves.json"


class StockHalf(NamedTuple):
    """A ready-made half of the map, and its kind of shape: `GATES`, `LOOP` or `LONG_WAY`."""

    kind: str
    half: Half


@cache
def stock_halves() -> list[StockHalf]:
    """Return the ready-made map halves that ship with the game, the strongest first."""
    entries = json.loads((files(__package__) / FILE).read_bytes())
    return [StockHalf(entry["kind"], from_rows(entry["rows"])) for entry in entries]


@cache
def long_halves() -> list[Half]:
    """Return the ready-made halves that give an enemy the longest way in, the strongest first."""
    entries = json.loads((files(__package__) / LONG_FILE).read_bytes())
    return [from_rows(entry["rows"]) for entry in entries]


def fit_long_half(size: int, rng: Random, other: Half | None) -> Half:
    """Return a random long half, either way up, with `size` spaces and joining `other`.

    Unlike `fit_half`, it makes the same choice from a seed in every version of Python.
    """
    legal = legal_halves(long_halves(), size, other)
    halves = legal or _either_way_up(long_halves())
    half = halves[Chance(rng).pick(len(halves))]
    if legal:
        return half
    if len(crossings(half, other)) < MIN_CROSSINGS:
        # A way between the two crossings through the whole corridor could need too many spaces.
        half |= BORDER
    return refit(half, size, rng, other)


def legal_halves(designs: Iterable[Half], size: int, other: Half | None) -> list[Half]:
    """Return those of the map halves, and of their upside-down forms, that are legal unchanged.

    A legal half has `size` spaces, and connects to the opponent's half `other` if that is built.
    """
    return [half for half in _either_way_up(designs) if not check_half(half, size, other).faults]


def fit_half(designs: Sequence[Half], size: int, rng: Random, other: Half | None) -> Half:
    """Return a random one of the map halves, either way up, with `size` spaces and joining `other`.

    If none is legal unchanged, one is altered as little as is needed.
    """
    if halves := legal_halves(designs, size, other):
        return Chance(rng).choose(halves)
    return refit(Chance(rng).choose(_either_way_up(designs)), size, rng, other)


def _either_way_up(designs: Iterable[Half]) -> list[Half]:
    """Return each map half followed by its upside-down form."""
    return [half for upright in designs for half in (upright, upside_down(upright))]

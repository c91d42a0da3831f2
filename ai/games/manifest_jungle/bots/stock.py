"""The stock of strong halves. `make halves` designs them, and ranks them by self-play."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from importlib.resources import files
from random import Random
from typing import NamedTuple

from engine.games.manifest_jungle.mapmaker import refit, upside_down
from engine.games.manifest_jungle.maps import Half, check_half, from_rows

GATES, LOOP, LONG_WAY = KINDS = "gates", "loop", "long way"
FILE = "stock.json"


class Design(NamedTuple):
    kind: str
    half: Half


@cache
def stock() -> list[Design]:
    """The strongest first."""
    entries = json.loads((files(__package__) / FILE).read_bytes())
    return [Design(entry["kind"], from_rows(entry["rows"])) for entry in entries]


def fitting(designs: Iterable[Half], size: int, other: Half | None) -> list[Half]:
    """Those of the halves, either way up, that are legal as they stand."""
    return [half for half in _either_way_up(designs) if not check_half(half, size, other).faults]


def fitted(designs: Sequence[Half], size: int, rng: Random, other: Half | None) -> Half:
    """One of those halves, either way up: as it is if any fits, or else with a few changes."""
    if halves := fitting(designs, size, other):
        return rng.choice(halves)
    return refit(rng.choice(_either_way_up(designs)), size, rng, other)


def _either_way_up(designs: Iterable[Half]) -> list[Half]:
    return [half for drawn in designs for half in (drawn, upside_down(drawn))]

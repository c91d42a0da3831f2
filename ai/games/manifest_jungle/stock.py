"""The stock of strong halves. `make halves` designs them, and ranks them by self-play."""

import json
from collections.abc import Iterable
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


def fitted(designs: Iterable[Half], size: int, rng: Random, other: Half | None) -> Half:
    """One of those halves, either way up: as it is if any fits, or else with a few changes."""
    halves = [half for drawn in designs for half in (drawn, upside_down(drawn))]
    fitting = [half for half in halves if not check_half(half, size, other).faults]
    return rng.choice(fitting) if fitting else refit(rng.choice(halves), size, rng, other)

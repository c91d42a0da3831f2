"""Designs a half of the map to answer an opponent's long half, which no ready-made one matches."""

from math import inf
from random import Random

from ai.games.manifest_jungle.bots.stock import stock_halves
from engine.chance import Chance
from engine.games.manifest_jungle.board import depth, flood
from engine.games.manifest_jungle.mapmaker import refit
from engine.games.manifest_jungle.maps import AREA, BORDER, MIN_CROSSINGS, Half, crossings

_CHANGES = 1500
"""How many times the search tries moving one space."""
_FIRST_UNITS = 3
_WAY_OUT_WEIGHT, _GUARD_WEIGHT = 2.0, 0.25
"""What one of the owner's steps costs, out of the half or to the portal, in the enemy's steps."""


def is_long(half: Half) -> bool:
    """Return whether the half has a longer way in than any in the stock."""
    return _way_in(half) > max(_way_in(design.half) for design in stock_halves())


def answering_half(other: Half, size: int, rng: Random) -> Half:
    """Return a half of `size` spaces that is quick to leave and slow to enter from `other`.

    A ready-made half is designed for an enemy that may cross anywhere. This one starts as one of
    them, and is improved a space at a time for the few crossings that `other` leaves.
    """
    chance, stock = Chance(rng), stock_halves()
    half = refit(stock[chance.pick(len(stock))].half, size, rng, other)
    best = _advantage(half, other)
    for _ in range(_CHANGES if half != AREA else 0):
        moved = {sorted(spaces)[chance.pick(len(spaces))] for spaces in (half, AREA - half)}
        if (advantage := _advantage(half ^ moved, other)) >= best:
            half, best = half ^ moved, advantage
    return half


def _advantage(half: Half, other: Half) -> float:
    """Return the enemy's steps into the half less its owner's steps out; -inf if illegal."""
    gates = crossings(half, other)
    if len(gates) < MIN_CROSSINGS or len(flood([min(half)], half)) < len(half):
        return -inf
    from_gates = flood(gates, half)
    starts = sorted(half, key=lambda space: (-depth(space), from_gates[space]))
    from_back = flood([space for space in half if depth(space) == depth(starts[0])], half)
    way_in = max([from_gates[space] - _GUARD_WEIGHT * from_back[space] for space in half])
    way_out = sum([from_gates[space] for space in starts[:_FIRST_UNITS]]) / _FIRST_UNITS
    return way_in - _WAY_OUT_WEIGHT * way_out


def _way_in(half: Half) -> int:
    """Return the steps from the border to the half's furthest space."""
    return max(flood(half & BORDER, half).values())

"""Prints the benchmarks' figures in columns."""

from collections.abc import Sequence
from math import ceil


def check(what, figure, target, met):
    """Print a figure beside its target and whether it was met, and return `met`."""
    print(f"{what:<46} {figure:<28} {target:<18} {'ok' if met else 'MISSED'}", flush=True)
    return met


def note(what, figure):
    """Print a figure that has no target."""
    print(f"{what:<46} {figure}", flush=True)


def percentile(values: Sequence[float], share: float) -> float:
    """Return the least value that `share` of the values do not exceed, or 0 if there is none."""
    return sorted(values)[max(0, ceil(share * len(values)) - 1)] if values else 0.0

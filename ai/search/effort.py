"""Limits a search to a number of iterations and, optionally, a time."""

import time
from collections.abc import Iterator
from math import inf


def iterations_within(iterations: int, seconds: float | None) -> Iterator[int]:
    """Yield iteration numbers from 0 until the iterations or the seconds run out.

    The first is yielded even if there is no time.
    """
    deadline = inf if seconds is None else time.perf_counter() + seconds
    for number in range(iterations):
        if number and time.perf_counter() > deadline:
            return
        yield number

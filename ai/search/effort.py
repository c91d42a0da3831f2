"""How much work a search gets: a number of iterations, and perhaps a time limit."""

import time
from collections.abc import Iterator
from math import inf


def counting(iterations: int, seconds: float | None) -> Iterator[int]:
    """Counts from 0, for as long as the time lasts. There is always a first iteration."""
    deadline = inf if seconds is None else time.perf_counter() + seconds
    for number in range(iterations):
        if number and time.perf_counter() > deadline:
            return
        yield number

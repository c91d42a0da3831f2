import signal
from functools import partial
from multiprocessing import active_children
from operator import truediv

import pytest

from ai.processes import in_order, signals_deferred


def test_results_come_in_order_and_an_error_in_its_place():
    results = in_order(partial(pow, 2), 10**12, jobs=3)
    assert [next(results) for _ in range(200)] == [2**n for n in range(200)]
    results.close()
    with pytest.raises(ZeroDivisionError):
        next(in_order(partial(truediv, 1), 5, jobs=2))
    assert active_children() == []


def test_a_deferred_signal_arrives_after_the_block():
    steps = []
    before = signal.signal(signal.SIGTERM, lambda *_: steps.append("signal"))
    try:
        with signals_deferred():
            signal.raise_signal(signal.SIGTERM)
            steps.append("block")
    finally:
        signal.signal(signal.SIGTERM, before)
    assert steps == ["block", "signal"]

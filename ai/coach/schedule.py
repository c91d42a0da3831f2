"""Shares a review's time among its questions, and says how far it has come."""

import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import Any, TypeVar

from ai.search.effort import Effort

Task = TypeVar("Task")
Run = Callable[..., Awaitable[Any]]
"""`await run(function, *arguments)` calls the function: in a worker process, for example."""

_LONGEST_JOB = 1.0
"""In seconds. An opponent's search may be waiting for the same process."""
_STAGES = {
    "plot": 0.1,
    "swings": 0.05,
    "grade": 0.16,
    "scout": 0.18,
    "judge": 0.11,
    "deal": 0.02,
    "probe": 0.07,
    "luck": 0.31,
}
"""Each one's share of the time, in their order."""


class Schedule:
    def __init__(self, effort: Effort, on_progress: Callable[[float], None]) -> None:
        """The effort's samples are for each question, and its seconds for all of them."""
        self.effort = effort
        self._on_progress = on_progress
        self.start()

    def start(self) -> None:
        self._began = time.perf_counter()

    def share_out(
        self, stage: str, tasks: Sequence[Task], weights: Sequence[float] = ()
    ) -> Iterator[tuple[Task, Effort]]:
        """Shares the time that is left until the stage is due: equally, or by those weights."""
        weights = weights or [1.0] * len(tasks)
        shares = list(_STAGES.values())
        due = sum(shares[: list(_STAGES).index(stage) + 1])
        for number, task in enumerate(tasks):
            waiting = sum(weights[number:])
            self._on_progress(due - _STAGES[stage] * waiting / sum(weights))
            seconds = self.effort.seconds
            if seconds is not None:
                left = self._began + due * seconds - time.perf_counter()
                seconds = min(_LONGEST_JOB, left * weights[number] / waiting)
            seed = self.effort.part(1, (stage, number)).seed
            yield task, Effort(self.effort.samples, seconds, seed)

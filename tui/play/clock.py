"""The clock of a game, which runs only while it is being played."""

import time
from collections.abc import Callable


class Clock:
    """Counts the milliseconds of play. It starts stopped."""

    def __init__(self, ms: int = 0, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._counted_ms = float(ms)
        self._started_at: float | None = None

    @property
    def running(self) -> bool:
        return self._started_at is not None

    @property
    def ms(self) -> int:
        return round(
            self._counted_ms
            + (0 if self._started_at is None else 1000 * (self._now() - self._started_at))
        )

    def start(self) -> None:
        if self._started_at is None:
            self._started_at = self._now()

    def stop(self) -> None:
        self._counted_ms, self._started_at = self.ms, None

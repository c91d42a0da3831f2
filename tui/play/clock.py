"""The clock of a game, which runs only during play, and the source of time that it reads."""

import asyncio
import time
from collections.abc import Callable

_POLL_SECONDS = 0.25
_STALL_SECONDS = 1.25
"""A longer gap than this between two readings of the time means that the process froze."""


class PlayTime:
    """A source of time that leaves out periods when the app was suspended, asleep or frozen."""

    def __init__(self, now: Callable[[], float], wall: Callable[[], float] = time.time) -> None:
        self._now, self._wall = now, wall
        self._read_at, self._wall_read_at = now(), wall()
        self._excluded_seconds = 0.0
        self._running = True
        self._on_stall: Callable[[], object] | None = None

    def now(self) -> float:
        """Return the seconds since an arbitrary origin, less those spent suspended or frozen.

        Every call checks for a freeze, so that no timer sees the time jump before `watch` does.
        """
        now, wall = self._now(), self._wall()
        passed = now - self._read_at
        # On Linux and macOS, a laptop's sleep shows only on the wall clock.
        stalled = max(passed, wall - self._wall_read_at) > _STALL_SECONDS
        self._read_at, self._wall_read_at = now, wall
        if not self._running:
            self._excluded_seconds += passed
        elif stalled and self._on_stall:
            self._excluded_seconds += passed
            asyncio.get_running_loop().call_soon(self._report_stall)
        return now - self._excluded_seconds

    def stop(self) -> None:
        """Make `now` stand still until `start` is called."""
        self.now()
        self._running = False

    def start(self) -> None:
        """Let `now` advance again after `stop`."""
        self.now()
        self._running = True

    async def watch(self, on_stall: Callable[[], object]) -> None:
        """Call `on_stall` after each freeze of the process, until this is cancelled.

        It reads the time often, so that a long gap between readings can only be a freeze.
        """
        self.now()
        self._on_stall = on_stall
        try:
            while True:
                await asyncio.sleep(_POLL_SECONDS)
                self.now()
        finally:
            self._on_stall = None

    def _report_stall(self) -> None:
        """Tell the callback given to `watch` that the process hung or the computer slept.

        Do nothing if `stop` has been called, or the watch cancelled, since that was noticed.
        """
        if self._running and self._on_stall:
            self._on_stall()


class Clock:
    """A stopwatch of playing time, which counts milliseconds on from `ms`. It starts stopped."""

    def __init__(self, ms: int = 0, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._counted_ms = float(ms)
        self._started_at: float | None = None

    @property
    def running(self) -> bool:
        return self._started_at is not None

    @property
    def ms(self) -> int:
        """The playing time counted so far, in milliseconds."""
        return round(
            self._counted_ms
            + (0 if self._started_at is None else 1000 * (self._now() - self._started_at))
        )

    def start(self) -> None:
        if self._started_at is None:
            self._started_at = self._now()

    def stop(self) -> None:
        self._counted_ms, self._started_at = self.ms, None

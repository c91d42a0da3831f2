"""Tells taps from a held key's repeats, and keeps keys from a screen that has just appeared.

A terminal reports no releases. A held key is one press, the keyboard's delay, and then a stream of
repeats, so its first repeat looks like a second tap until the next one comes, or does not.
"""

from collections import deque
from dataclasses import dataclass, field
from enum import Enum, auto

LONGEST_DELAY = 0.8
"""Seconds before a held key first repeats, at most. After that, a press is a new one."""
REPEAT_GAP = 0.24
"""Seconds between repeats, at most. Brawl's cards cannot be played faster than this anyway."""
GUARD = 0.8
"""Seconds that a player needs to notice a new screen."""
STILL = 0.5
"""Seconds without a key, which show that a player who was busy typing has noticed it too."""
_SHORTEST_DELAY = 0.13
_FASTEST_TAP = 0.1
_MOST_TAPS = 5
_SAME_READ = 0.005
_BATCH_GAP = 0.5
"""Seconds between batches of repeats, at most, on a link that delivers them in batches."""


class WhenHeld(Enum):
    REPEATS = auto()
    """Moves a cursor, turns pages or edits text."""
    ACTS_ONCE = auto()
    """A press that may be a repeat waits until that is known."""
    PLAYS_TWICE = auto()
    """Plays a card, which cannot wait, so the first repeat gets through."""


@dataclass(slots=True)
class _Run:
    """Presses of one key, with no other key and no long pause between them."""

    key: str
    time: float
    gaps: deque[float] = field(default_factory=lambda: deque(maxlen=3))
    """The seconds before each of the latest presses."""
    waiting: list[float] = field(default_factory=list)
    """The seconds before each press that is yet to be judged."""
    repeats: int = 0
    """How many presses have been dropped since the last tap."""

    @property
    def is_batched(self) -> bool:
        return any(gap < _SAME_READ for gap in self.gaps)


class KeyGate:
    """Call `release` for the presses that were kept waiting, and then `admit` for each new one."""

    def __init__(self) -> None:
        self._run = _Run("", 0.0)
        self._guarded_until = float("-inf")

    @property
    def is_waiting(self) -> bool:
        return bool(self._run.waiting)

    @property
    def is_held(self) -> bool:
        return self._run.repeats > 1 or _look_held(self._run.waiting)

    def guard(self, now: float) -> None:
        """The screen has changed by itself, so keys on their way were meant for the one before."""
        self._guarded_until = now + GUARD
        self._run.waiting.clear()

    def is_guarded(self, now: float) -> bool:
        return now < self._guarded_until

    def admit(self, key: str, now: float, when_held: WhenHeld) -> bool:
        """Whether the press acts at once. If not, it is dropped or kept waiting."""
        run, gap, pause = self._run, now - self._run.time, self._pause
        if key != run.key or gap > LONGEST_DELAY:
            run = self._run = _Run(key, now)
        else:
            run.time = now
            run.gaps.append(gap)
        if self.is_guarded(now) and "ctrl+" not in key:
            self._guarded_until = max(self._guarded_until, now + STILL)
            return False
        if not run.gaps or when_held is WhenHeld.REPEATS:
            return True
        if when_held is WhenHeld.PLAYS_TWICE:
            if len(run.gaps) == 1:
                return True
            if gap <= pause:
                run.repeats += 1 + len(run.waiting)
                run.waiting.clear()
                return False
            if not (self.is_held or run.is_batched):
                run.repeats = 0
                return True
        run.waiting.append(gap)
        return False

    def release(self, now: float, key: str | None = None) -> int:
        """How many waiting presses have proved to be taps by now. `key` is arriving, if any."""
        run = self._run
        if not run.waiting or (key in (None, run.key) and now - run.time <= self._pause):
            return 0
        waiting, run.waiting = run.waiting, []
        run.repeats = len(waiting) if _look_held(waiting) else 0
        return len(waiting) - run.repeats

    @property
    def _pause(self) -> float:
        """The seconds of silence that show the key to be up."""
        return _BATCH_GAP if self.is_held and self._run.is_batched else REPEAT_GAP


def _look_held(gaps: list[float]) -> bool:
    """Whether presses are too many to be taps, or are a keyboard's delay and then its repeats."""
    if len(gaps) < 2 or len(gaps) > _MOST_TAPS:
        return len(gaps) > _MOST_TAPS
    delay, period = gaps[0], sum(gaps[1:]) / (len(gaps) - 1)
    machine_like = period < _FASTEST_TAP or (len(gaps) > 2 and delay > 2 * period)
    return delay >= _SHORTEST_DELAY and machine_like

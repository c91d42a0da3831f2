"""Filters key presses: it drops a held key's repeats, and keys meant for the previous screen.

A terminal does not report when a key is released. A held key is one press, the keyboard's
delay, and then a stream of repeats. So its first repeat looks like a second tap, and only what
follows can tell them apart.

Where two people have keys of their own, each is a *typist*, whose presses are judged apart.
"""

from collections import defaultdict, deque
from dataclasses import dataclass, field
from enum import Enum, auto

ANYONE = -1
"""The typist of a key that is not one person's own."""
LONGEST_REPEAT_DELAY = 0.8
"""The most seconds that a keyboard waits before it starts to repeat a held key."""
REPEAT_GAP = 0.24
"""The longest gap, in seconds, between the auto-repeats of a key that is held down.

The real-time game does not let cards be played faster than this anyway.
"""
GUARD_SECONDS = 0.8
"""The seconds for which keys are ignored after a screen appears, so that the player notices it."""
QUIET_SECONDS = 0.5
"""The seconds for which a player must stop typing before a new screen starts to accept keys."""
_SHORTEST_DELAY = 0.13
"""The fewest seconds that a keyboard waits before it starts to repeat a held key."""
_FASTEST_TAP = 0.1
"""The shortest time, in seconds, in which a person can press the same key twice."""
_MOST_TAPS = 5
"""The most rapid presses of a key, after the first, that are believed to be deliberate.

Any more are taken for the auto-repeat of a key that is held down.
"""
_SAME_READ = 0.005
"""Presses that are fewer seconds apart than this arrived together, in one batch."""
_BATCH_GAP = 0.5
"""The longest gap, in seconds, between bursts of a held key's auto-repeats on a slow connection."""


class WhenHeld(Enum):
    """What a key does when it is held down."""

    REPEATS = auto()
    """Every repeat acts. This suits keys that move a cursor, turn pages or edit text."""
    ACTS_ONCE = auto()
    """Holding the key acts once. A further press waits until it is known not to be auto-repeat."""
    PLAYS_TWICE = auto()
    """Holding the key acts twice: on the press, and on the first auto-repeat.

    That repeat looks like a second press, and a real-time game cannot wait to find out.
    """


@dataclass(slots=True)
class _PressSeries:
    """A series of presses of one key, with no long pause or other key of the typist's between."""

    key: str = ""
    time: float = 0.0
    """The time of the latest press."""
    gaps: deque[float] = field(default_factory=lambda: deque(maxlen=3))
    """The seconds between each of the last three presses and the press before it."""
    waiting: list[float] = field(default_factory=list)
    """The gap in seconds before each press that is put off because it may be auto-repeat."""
    repeats: int = 0
    """How many presses have been dropped as auto-repeat since the last deliberate one."""

    @property
    def is_batched(self) -> bool:
        """Whether recent presses arrived together, as they do over a slow connection."""
        return any(gap < _SAME_READ for gap in self.gaps)

    @property
    def is_held(self) -> bool:
        return self.repeats > 1 or _looks_like_held_key(self.waiting)

    @property
    def pause(self) -> float:
        """The seconds without a press after which the key is taken to have been released."""
        return _BATCH_GAP if self.is_held and self.is_batched else REPEAT_GAP


class KeyGate:
    """Filters out unintended key presses, such as the auto-repeat of a key that is held down.

    A doubtful press is postponed until its cause is clear. For each new press, call `release` to
    collect the postponed presses that should now act, and then `admit`.
    """

    def __init__(self) -> None:
        self._series: defaultdict[int, _PressSeries] = defaultdict(_PressSeries)
        """Each typist's latest series."""
        self._guarded_until = float("-inf")
        self._quiet_seconds = QUIET_SECONDS

    @property
    def is_waiting(self) -> bool:
        """Whether any key press is put off until it is known to be deliberate or auto-repeat."""
        return any(series.waiting for series in self._series.values())

    def is_held(self, typist: int = ANYONE) -> bool:
        """Return whether the typist's latest key is being dropped because it is held down."""
        series = self._series[typist]
        return series.is_held and not series.waiting

    def guard(self, now: float, until_quiet: bool = True) -> None:
        """Ignore keys for a moment, because the screen has just changed by itself.

        With `until_quiet`, the moment lasts until the player has stopped typing.
        """
        self._quiet_seconds = QUIET_SECONDS * until_quiet
        self._guarded_until = now + GUARD_SECONDS
        for series in self._series.values():
            series.waiting.clear()

    def is_guarded(self, now: float) -> bool:
        """Return whether input is still being ignored after a change of screen."""
        return now < self._guarded_until

    def admit(self, key: str, now: float, when_held: WhenHeld, typist: int = ANYONE) -> bool:
        """Record a key press at `now` seconds, and return whether it should act at once.

        If not, it is dropped, or put off until `release` finds whether it was only auto-repeat.
        """
        series = self._series[typist]
        gap, pause = now - series.time, series.pause
        if key != series.key or gap > LONGEST_REPEAT_DELAY:
            series = self._series[typist] = _PressSeries(key, now)
        else:
            series.time = now
            series.gaps.append(gap)
        if self.is_guarded(now) and "ctrl+" not in key:
            self._guarded_until = max(self._guarded_until, now + self._quiet_seconds)
            return False
        if not series.gaps or when_held is WhenHeld.REPEATS:
            return True
        if when_held is WhenHeld.PLAYS_TWICE:
            if len(series.gaps) == 1:
                return True
            if gap <= pause:
                series.repeats += 1 + len(series.waiting)
                series.waiting.clear()
                return False
            if not (series.is_held or series.is_batched):
                series.repeats = 0
                return True
        series.waiting.append(gap)
        return False

    def release(self, now: float, key: str | None = None, typist: int = ANYONE) -> int:
        """Return how many of the typist's postponed presses proved deliberate, and should act now.

        A press is postponed while it may be the auto-repeat of a key that is held down. The wait
        ends after a pause, or when `key`, the key that has just arrived, is a different one.
        """
        series = self._series[typist]
        if not series.waiting or (key in (None, series.key) and now - series.time <= series.pause):
            return 0
        waiting, series.waiting = series.waiting, []
        series.repeats = len(waiting) if _looks_like_held_key(waiting) else 0
        return len(waiting) - series.repeats


def _looks_like_held_key(gaps: list[float]) -> bool:
    """Return whether key presses this many seconds apart are auto-repeat, and not deliberate."""
    if len(gaps) < 2 or len(gaps) > _MOST_TAPS:
        return len(gaps) > _MOST_TAPS
    delay, period = gaps[0], sum(gaps[1:]) / (len(gaps) - 1)
    machine_like = period < _FASTEST_TAP or (len(gaps) > 2 and delay > 2 * period)
    return delay >= _SHORTEST_DELAY and machine_like

"""How the player has done at each practice position, and when it is due again."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from saves.envelope import Envelope
from saves.kept_file import KeptFile
from saves.store import Store

PRACTICE = Envelope("practice file", magic="cardjungle practice", version=1)
_HOUR = 60 * 60
_WAITS = (_HOUR / 6, 20 * _HOUR, 68 * _HOUR, 164 * _HOUR, 500 * _HOUR)
"""After a miss, and after each success since. A little under whole days, for a daily habit."""


@dataclass(frozen=True, slots=True)
class Standing:
    right: int
    """How often it has been answered rightly since it was last missed."""
    due: float | None
    """Seconds since the epoch; None once it is learnt."""


@dataclass(frozen=True, slots=True)
class _Contents:
    positions: Mapping[str, Standing] = field(default_factory=dict)


def after_a_try(before: Standing | None, is_right: bool, now: float) -> Standing:
    """A position is learnt if it was never missed, or has come back at every interval."""
    if not is_right:
        return Standing(0, now + _WAITS[0])
    if before is None or before.due is None or before.right + 1 >= len(_WAITS):
        return Standing(before.right + 1 if before else 1, None)
    if now < before.due:  # Cramming proves nothing.
        return before
    return Standing(before.right + 1, now + _WAITS[before.right + 1])


class PracticeFile:
    """Raises `SaveError` if it cannot be used."""

    def __init__(self, store: Store) -> None:
        self._file = KeptFile(store.home / "practice.msgpack", PRACTICE, _Contents)
        self.path = self._file.path

    def read(self) -> Mapping[str, Standing]:
        return self._file.read().positions

    def note(self, key: str, is_right: bool, now: float) -> Standing:
        def with_the_try(contents: _Contents) -> _Contents:
            before = contents.positions
            return _Contents({**before, key: after_a_try(before.get(key), is_right, now)})

        return self._file.update(with_the_try).positions[key]

"""Stores how the player has done at each practice position, and when it is due again."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.modes.practice import PracticeHistory, after_a_try
from saves.data_file import DataFile
from saves.envelope import Envelope
from saves.store import Store

PRACTICE = Envelope("practice file", magic="cardjungle practice", version=1)


@dataclass(frozen=True, slots=True)
class _Contents:
    """The contents of the practice file: the player's history at each position, by its key."""

    positions: Mapping[str, PracticeHistory] = field(default_factory=dict)

    def joined(self, other: "_Contents") -> "_Contents":
        """Return these contents, with the positions that only `other` has."""
        return _Contents({**other.positions, **self.positions})


class PracticeFile:
    """The player's practice history on disk. Its methods raise `SaveError` if it is unusable."""

    def __init__(self, store: Store) -> None:
        self._file = DataFile(
            store.home / "practice.msgpack", PRACTICE, _Contents, _Contents.joined
        )
        self.path = self._file.path

    def read(self) -> Mapping[str, PracticeHistory]:
        """Return the history of every position that the player has tried, by the position's key."""
        return self._file.read().positions

    def record_try(self, key: str, is_right: bool, now: float) -> PracticeHistory:
        """Record a try at the position `key`, made at time `now`, and return its new history."""

        def with_the_try(contents: _Contents) -> _Contents:
            before = contents.positions
            return _Contents({**before, key: after_a_try(before.get(key), is_right, now)})

        return self._file.update(with_the_try).positions[key]

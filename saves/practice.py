"""How the player has done at each practice position, and when it is due again."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path

from saves import disk
from saves.envelope import MAX_BYTES, Envelope
from saves.errors import DamagedError, SaveError, file_errors
from saves.store import Store
from saves.validation import validated

PRACTICE = Envelope("practice file", magic="cardjungle practice", version=1)
_HOUR = 60 * 60
_WAITS = (_HOUR / 6, 20 * _HOUR, 68 * _HOUR, 164 * _HOUR, 500 * _HOUR)
"""After a miss, and after each success since. A little under whole days, for a daily habit."""
_LOCK_SECONDS = 2.0


@dataclass(frozen=True, slots=True)
class Standing:
    right: int
    """How often it has been answered rightly since it was last missed."""
    due: float | None
    """Seconds since the epoch; None once it is learnt."""


@dataclass(frozen=True, slots=True)
class _Contents:
    positions: Mapping[str, Standing]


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
    """Raises `SaveError` if it cannot be used. A previous copy stands in for a damaged file."""

    def __init__(self, store: Store) -> None:
        self.path = store.home / "practice.msgpack"
        self._previous = self.path.with_suffix(".msgpack.bak")

    def read(self) -> Mapping[str, Standing]:
        with file_errors(self.path, "open"):
            return self._read()

    def note(self, key: str, is_right: bool, now: float) -> Standing:
        """Adds a try to the file as it is on disk, so that two running copies lose nothing."""
        with file_errors(self.path, "write"):
            release = disk.lock(self.path.with_suffix(".lock"), _LOCK_SECONDS)
            if release is None:
                raise SaveError("another running copy holds it")
            try:
                before = self._read_or_set_aside()
                after = {**before, key: after_a_try(before.get(key), is_right, now)}
                disk.write(self._previous, _packed(before or after))
                disk.write(self.path, _packed(after))
            finally:
                release()
        return after[key]

    def _read(self) -> Mapping[str, Standing]:
        try:
            return _unpacked(self.path)
        except (FileNotFoundError, NotADirectoryError):
            return _unpacked(self._previous) if self._previous.exists() else {}
        except DamagedError:
            if not self._previous.exists():
                raise
            return _unpacked(self._previous)

    def _read_or_set_aside(self) -> Mapping[str, Standing]:
        try:
            return self._read()
        except DamagedError:
            for path in filter(Path.exists, (self.path, self._previous)):
                disk.move(path, path.with_name(f"{path.name}.damaged"))
            return {}


def _packed(positions: Mapping[str, Standing]) -> bytes:
    return PRACTICE.pack(asdict(_Contents(positions)))


def _unpacked(path: Path) -> Mapping[str, Standing]:
    return validated(PRACTICE.unpack(disk.read(path, MAX_BYTES)), _Contents).positions

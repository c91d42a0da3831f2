"""The player's settings, shared safely between running copies."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import reduce
from typing import Any

from engine.setup import LEVELS, BotSettings, Data
from saves import disk
from saves.envelope import MAX_BYTES, Envelope
from saves.errors import DamagedError, SaveError, damaged, file_errors
from saves.store import Store
from saves.validation import checked_bot, clean_text, storable_copy, validated

PACES = ("slow", "normal", "fast", "instant")
DRAWINGS = ("auto", "unicode", "ascii")
DIFFICULTIES = (*LEVELS, "adaptive", "custom")

SETTINGS = Envelope("settings file", magic="cardjungle settings", version=1)
_LOCK_SECONDS = 2.0


@dataclass(frozen=True, slots=True)
class GameSettings:
    """The settings that each game has for itself."""

    level: str = "normal"
    custom: BotSettings | None = None
    tutorial_offered: bool = False
    remembered: Data = field(default_factory=dict)
    """The screens' own plain data: the last table, the last map, the lane keys."""


@dataclass(frozen=True, slots=True)
class Settings:
    """All that the player has chosen. The fields are the entries of the settings file."""

    name: str = "You"
    theme: str = "jungle"
    pace: str = "normal"
    drawing: str = "auto"
    reduced_motion: bool = False
    warnings: bool = False
    games: Mapping[str, GameSettings] = field(default_factory=dict)

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", clean_text(self.name) or "You")

    def game(self, name: str) -> GameSettings:
        return self.games.get(name, GameSettings())

    def with_game(self, name: str, **changes: Any) -> "Settings":
        return replace(self, games={**self.games, name: replace(self.game(name), **changes)})

    def remembering(self, game: str, key: str, value: object) -> "Settings":
        """These settings, with one more entry in a game's `remembered`."""
        return self.with_game(game, remembered={**self.game(game).remembered, key: value})


Edit = Callable[[Settings], Settings]
"""Makes the new settings from the old."""


def remembering(game: str, key: str, value: object) -> Edit:
    """Return the edit that stores some plain data of a game's own in the settings."""
    return lambda settings: settings.remembering(game, key, value)


class SettingsFile:
    """Reads and writes the settings. It never raises: what went wrong is in `notice`."""

    def __init__(self, store: Store) -> None:
        self.path = store.config / "settings.msgpack"
        self.current = Settings()
        self.notice: str | None = None
        self._unsaved: list[Edit] = []
        try:
            with file_errors(self.path, "open"):
                self.current = self._read() or self.current
        except SaveError as error:
            self.notice = f"Using the default settings: {error}"

    def update(self, change: Edit) -> Settings:
        """Applies the change to the settings as they are on disk, so two copies lose nothing.

        A change that cannot be written holds in memory, and is tried again with the next one,
        so `change` must give the same answer however late and often it is called.
        """
        try:
            # What we write must never be what we would refuse to read.
            changed = _unpacked(_packed(change(self.current)))
        except SaveError as error:
            self.notice = f"That setting cannot be kept: {error}"
            return self.current
        self._unsaved.append(change)
        try:
            with file_errors(self.path, "write"):
                changed = self._write(changed)
        except SaveError as error:
            self.notice = f"Settings last only until you quit: {error}"
        else:
            self._unsaved.clear()
            self.notice = None
        self.current = changed
        return changed

    def _read(self) -> Settings | None:
        try:
            return _unpacked(disk.read(self.path, MAX_BYTES))
        except (FileNotFoundError, NotADirectoryError):
            return None

    def _write(self, in_memory: Settings) -> Settings:
        release = disk.lock(self.path.with_suffix(".lock"), _LOCK_SECONDS)
        if release is None:
            raise SaveError("another running copy holds it")
        try:
            stored = None
            try:
                stored = self._read()
            except DamagedError:
                disk.write(self.path.with_suffix(".damaged"), self.path.read_bytes())
            merged = stored and reduce(lambda each, change: change(each), self._unsaved, stored)
            raw = _packed(merged or in_memory)
            disk.write(self.path, raw)
            return _unpacked(raw)
        finally:
            release()


def _packed(settings: Settings) -> bytes:
    return SETTINGS.pack(storable_copy(asdict(settings)))


def _unpacked(raw: bytes) -> Settings:
    """A setting that the file predates takes its default."""
    settings = validated(SETTINGS.unpack(raw), Settings)
    _check_choice("pace", settings.pace, PACES)
    _check_choice("drawing", settings.drawing, DRAWINGS)
    games = {name: _checked_game(game) for name, game in settings.games.items()}
    return replace(settings, theme=clean_text(settings.theme), games=games)


def _checked_game(game: GameSettings) -> GameSettings:
    _check_choice("level", game.level, DIFFICULTIES)
    custom = game.custom and checked_bot(game.custom)
    return replace(game, custom=custom, remembered=storable_copy(game.remembered))


def _check_choice(key: str, value: str, options: Collection[str]) -> None:
    if value not in options:
        raise damaged(f"'{key}' is none of {', '.join(options)}")

"""The player's settings, shared safely between running copies."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import reduce
from typing import Any

from engine.setup import LEVELS, BotSettings, Data
from engine.text import printable
from saves import disk, envelope
from saves.envelope import MAX_BYTES, MAX_NAME, Envelope, plain, read_bot
from saves.errors import DamagedError, SaveError
from saves.store import Store

PACES = ("slow", "normal", "fast", "instant")
DRAWINGS = ("auto", "unicode", "ascii")
DIFFICULTIES = (*LEVELS, "adaptive", "custom")

SETTINGS = Envelope("settings file", magic="cardjungle settings", version=1)
_LOCK_SECONDS = 2.0


@dataclass(frozen=True, slots=True)
class GameSettings:
    level: str = "normal"
    custom: BotSettings | None = None
    tutorial_offered: bool = False
    remembered: Data = field(default_factory=dict)
    """The screens' own plain data: the last table, the last map, the lane keys."""


@dataclass(frozen=True, slots=True)
class Settings:
    name: str = "You"
    theme: str = "jungle"
    pace: str = "normal"
    drawing: str = "auto"
    reduced_motion: bool = False
    warnings: bool = False
    games: Mapping[str, GameSettings] = field(default_factory=dict)

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", printable(self.name)[:MAX_NAME] or "You")

    def game(self, name: str) -> GameSettings:
        return self.games.get(name, GameSettings())

    def with_game(self, name: str, **changes: Any) -> "Settings":
        return replace(self, games={**self.games, name: replace(self.game(name), **changes)})

    def remembering(self, game: str, key: str, value: object) -> "Settings":
        return self.with_game(game, remembered={**self.game(game).remembered, key: value})


Change = Callable[[Settings], Settings]


class SettingsFile:
    """Never raises over the file: what is wrong with it is in `notice`."""

    def __init__(self, store: Store) -> None:
        self.path = store.config / "settings.msgpack"
        self.current = Settings()
        self.notice: str | None = None
        self._unsaved: list[Change] = []
        try:
            with disk.naming(self.path, "open"):
                self.current = self._read() or self.current
        except SaveError as error:
            self.notice = f"Using the default settings: {error}"

    def update(self, change: Change) -> Settings:
        """Applies the change to the settings as they are on disk, so two copies lose nothing.

        A change that cannot be written holds in memory, and is tried again with the next one,
        so `change` must give the same answer however late and often it is called.
        """
        try:
            # What we write must never be what we would refuse to read.
            changed = _settings(SETTINGS.open(_sealed(change(self.current))))
        except SaveError as error:
            self.notice = f"That setting cannot be kept: {error}"
            return self.current
        self._unsaved.append(change)
        try:
            with disk.naming(self.path, "write"):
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
            return _settings(SETTINGS.open(disk.read(self.path, MAX_BYTES)))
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
                disk.move(self.path, self.path.with_suffix(".damaged"))
            merged = stored and reduce(lambda each, change: change(each), self._unsaved, stored)
            raw = _sealed(merged or in_memory)
            disk.write(self.path, raw)
            return _settings(SETTINGS.open(raw))
        finally:
            release()


def _sealed(settings: Settings) -> bytes:
    return SETTINGS.seal(plain(asdict(settings)))


def _settings(data: Data) -> Settings:
    """A setting that the file predates takes its default."""
    read, data = envelope.field, {**asdict(Settings()), **data}
    return Settings(
        name=read(data, "name", str),
        theme=read(data, "theme", str),
        pace=_choice(data, "pace", PACES),
        drawing=_choice(data, "drawing", DRAWINGS),
        reduced_motion=read(data, "reduced_motion", bool),
        warnings=read(data, "warnings", bool),
        games={str(name): _game_settings(game) for name, game in read(data, "games", dict).items()},
    )


def _game_settings(stored: object) -> GameSettings:
    if not isinstance(stored, dict):
        raise envelope.malformed("a game's settings are not a map")
    data = asdict(GameSettings()) | stored
    return GameSettings(
        level=_choice(data, "level", DIFFICULTIES),
        custom=read_bot(data.get("custom")),
        tutorial_offered=envelope.field(data, "tutorial_offered", bool),
        remembered=plain(envelope.field(data, "remembered", dict)),
    )


def _choice(data: Data, key: str, options: Collection[str]) -> str:
    value = envelope.field(data, key, str)
    if value not in options:
        raise envelope.malformed(f"'{key}' is none of {', '.join(options)}")
    return value

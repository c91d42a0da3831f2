"""The player's settings, shared safely between running copies."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from engine.setup import LEVELS, BotSettings, Data
from saves import disk
from saves.data_file import DataFile
from saves.envelope import MAX_BYTES, Envelope
from saves.errors import DamagedError, SaveError, damaged, file_errors
from saves.store import Store
from saves.validation import checked_bot, clean_text, storable_copy

PACES = ("slow", "normal", "fast", "instant")
DRAWINGS = ("auto", "unicode", "ascii")
DIFFICULTIES = (*LEVELS, "adaptive", "custom")

SETTINGS = Envelope("settings file", magic="cardjungle settings", version=1)


@dataclass(frozen=True, slots=True)
class GameSettings:
    """The player's settings for one of the games."""

    level: str = "normal"
    """The level of the bots that the player faces, as one of `DIFFICULTIES`."""
    custom: BotSettings | None = None
    """The bot that the player set up for the Custom level."""
    tutorial_offered: bool = False
    """Whether the player has already been offered the tutorial for the game's first rule set."""
    remembered: Data = field(default_factory=dict)
    """Free-form data that screens store by key, such as the last game's setup or key bindings."""
    also_offered: tuple[str, ...] = ()
    """The rule sets after the first whose tutorials the player has been offered."""


@dataclass(frozen=True, slots=True)
class Settings:
    """All of the player's settings. The fields are the entries of the settings file."""

    name: str = "You"
    """The player's name."""
    theme: str = "jungle"
    pace: str = "normal"
    """How fast moves are shown, as one of `PACES`."""
    drawing: str = "auto"
    """Whether the screen is drawn in "unicode" or "ascii", or in whichever suits it ("auto")."""
    reduced_motion: bool = False
    warnings: bool = False
    """Whether the coach warns the player of a blunder."""
    games: Mapping[str, GameSettings] = field(default_factory=dict)
    has_gentle_start: bool = False
    """Whether each game starts as a duel on Adaptive, at its easy end.

    It does for a player who had no settings file. A file that lacks this entry keeps the Normal
    level and the table that it always meant.
    """

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", clean_text(self.name) or "You")

    def game(self, name: str) -> GameSettings:
        """Return the settings for the named game, or the defaults if it has none yet."""
        first = GameSettings("adaptive") if self.has_gentle_start else GameSettings()
        return self.games.get(name, first)

    def with_game(self, name: str, **changes: Any) -> "Settings":
        """Return a copy in which the given fields of the named game's settings are changed."""
        return replace(self, games={**self.games, name: replace(self.game(name), **changes)})

    def remembering(self, game: str, key: str, value: object) -> "Settings":
        """Return a copy in which the value is stored under `key` in the game's `remembered`."""
        return self.with_game(game, remembered={**self.game(game).remembered, key: value})


Edit = Callable[[Settings], Settings]
"""A function that returns a changed copy of the settings."""


def remembering(game: str, key: str, value: object) -> Edit:
    """Return an edit that stores the value under `key` in the game's `remembered` settings."""
    return lambda settings: settings.remembering(game, key, value)


class SettingsFile:
    """Reads and writes the settings. It never raises: what went wrong is in `notice`."""

    def __init__(self, store: Store) -> None:
        self.path = store.config / "settings.msgpack"
        self._file = _CheckedFile(self.path, SETTINGS, Settings)
        self.notice: str | None = None
        """A message for the player, if the settings could not be read or the last change saved."""
        self._saved = Settings()
        """The settings as last read or written, in case the file is then lost or damaged."""
        self._unsaved: list[Edit] = []
        try:
            self._saved = self._file.read()
        except SaveError as error:
            self.notice = f"Using the default settings: {error}"
            if isinstance(error, DamagedError):
                with suppress(OSError, SaveError):
                    copy = disk.read(disk.backup_of(self.path), MAX_BYTES)
                    self._saved = self._file.unpack(copy)
                    self.notice = f"Using the second copy of the settings: {error}"
        self.current = self._saved
        """The settings in force, including any changes that could not be written."""

    def update(self, change: Edit) -> Settings:
        """Apply the change to the settings as they are on disk, and return the new settings.

        A change that cannot be written holds in memory, and is tried again by the next `flush`,
        so `change` must give the same answer however late and often it is called.
        """
        try:
            self.current = self._edited(self.current, [change])
        except SaveError as error:
            self.notice = f"That setting cannot be kept: {error}"
            return self.current
        self._unsaved.append(change)
        self.flush()
        return self.current

    def flush(self) -> None:
        """Write any changes that are not on disk yet, or else set `notice`."""
        if not self._unsaved:
            return
        try:
            saved = self._file.update(lambda old: self._edited(old, self._unsaved), self._saved)
        except SaveError as error:
            self.notice = f"The settings are not saved yet: {error}"
        else:
            self.current, self._saved, self._unsaved, self.notice = saved, saved, [], None
            with suppress(OSError):  # The settings hold work that is hard to redo, such as maps.
                disk.write(disk.backup_of(self.path), self._file.pack(saved))

    def _edited(self, settings: Settings, edits: list[Edit]) -> Settings:
        """Return the settings after the edits. Raise `SaveError` if they could not be read back."""
        for edit in edits:
            settings = edit(settings)
        return self._file.unpack(self._file.pack(settings))


class _CheckedFile(DataFile[Settings]):
    """The settings file on disk, in which a value that no screen could use counts as damage."""

    has_backup = False
    """`SettingsFile` keeps an exact copy instead, which never stands in for a deleted file."""

    def read(self) -> Settings:
        with file_errors(self.path, "open"):
            return self._read() or Settings(has_gentle_start=True)

    def pack(self, contents: Settings) -> bytes:
        return SETTINGS.pack(storable_copy(asdict(contents)))

    def unpack(self, raw: bytes) -> Settings:
        settings = super().unpack(raw)
        _check_choice("pace", settings.pace, PACES)
        _check_choice("drawing", settings.drawing, DRAWINGS)
        games = {name: _checked_game(game) for name, game in settings.games.items()}
        return replace(settings, theme=clean_text(settings.theme), games=games)


def _checked_game(game: GameSettings) -> GameSettings:
    """Return one game's stored settings, cleaned. Raise `DamagedError` for an invalid value."""
    _check_choice("level", game.level, DIFFICULTIES)
    custom = game.custom and checked_bot(game.custom)
    return replace(game, custom=custom, remembered=storable_copy(game.remembered))


def _check_choice(key: str, value: str, options: Collection[str]) -> None:
    """Raise `DamagedError` unless the value of the setting `key` is one of `options`."""
    if value not in options:
        raise damaged(f"'{key}' is none of {', '.join(options)}")

"""Expert's game from the player's seat. It is kept in the cache, since it can be played again."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path

from ai.arena import play_match
from ai.catalog import strategy_for
from ai.strength.rating import PERSONS_SPEED
from engine.match import AnyMatch
from engine.setup import Player
from saves.errors import SaveError
from saves.folder import SUFFIX
from saves.paths import system_folders
from saves.record import Record
from saves.store import Store, export


def experts_seat(game: str) -> Player:
    """In real time it is no quicker than a person, so that only its play is compared."""
    return Player("Expert", replace(strategy_for(game).levels["expert"], speed=PERSONS_SPEED))


def played_out(match: AnyMatch) -> AnyMatch:
    """A job for a process of its own, since it takes up to a minute."""
    play_match(match)
    return match


def remembered(store: Store, game: str, day: date) -> Record | None:
    with suppress(SaveError):
        record = store.read(_path(game, day))
        return record if record.match.outcome else None
    return None


def remember(record: Record, day: date) -> None:
    with suppress(SaveError):
        export(record, _path(record.match.game.name, day))


def _path(game: str, day: date) -> Path:
    return system_folders().cache / "daily" / f"{game}-{day}{SUFFIX}"

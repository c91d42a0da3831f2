"""Has the strongest bot play the daily deal in the player's seat, to compare their results."""

from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path

from ai.arena import play_match
from ai.catalog import strategy_for
from ai.strength.rating import HUMAN_SPEED
from engine.match import AnyMatch
from engine.modes.streaks import GameResult
from engine.setup import Player
from saves.errors import SaveError
from saves.folder import SUFFIX
from saves.paths import system_folders
from saves.record import Record
from saves.store import Store, export
from tui.play.daily_calendar import ending_of
from tui.play.tables import deal_for
from tui.play.worker import SearchWorker


async def experts_game(store: Store, worker: SearchWorker, game: str, day: date) -> Record:
    """Return the Expert bot's finished game on that day's deal, from the cache or by playing it.

    Playing takes up to a minute, so the worker should be one that nothing else is waiting for.
    """
    with suppress(SaveError):
        if (record := store.read(_path(game, day))).match.outcome:
            return record
    match = await worker.run(_played_out, deal_for(game, day).match(expert_player(game)))
    cache_game(record := Record.new(match, "arena"), day)
    return record


def experts_result(record: Record) -> GameResult:
    """Return the Expert bot's result in a finished game that it played in the player's seat."""
    assert record.match.outcome is not None
    return GameResult(record.id, record.match.outcome.score(0), ending_of(record.summary()))


def expert_player(game: str) -> Player:
    """Return the Expert bot, slowed to a person's speed so that a real-time comparison is fair."""
    return Player("Expert", replace(strategy_for(game).levels["expert"], speed=HUMAN_SPEED))


def _played_out(match: AnyMatch) -> AnyMatch:
    """Play a match between bots to its end and return it, so that a worker can send it back."""
    play_match(match)
    return match


def cache_game(record: Record, day: date) -> None:
    """Store the Expert bot's game on that day's deal in the cache, ignoring any failure."""
    with suppress(SaveError):
        export(record, _path(record.match.game.name, day))


def _path(game: str, day: date) -> Path:
    """Return the cache file for the Expert bot's game on that day's deal."""
    return system_folders().cache / "daily" / f"{game}-{day}{SUFFIX}"

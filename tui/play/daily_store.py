"""Keeps the file of daily deal results consistent with the saves of those games."""

from collections.abc import Callable
from datetime import date
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from engine.modes.daily_deal import Deal
from engine.modes.streaks import Day, Days, GameResult
from engine.setup import Player
from saves.dailies import Dailies, daily_file
from saves.record import Record, new_id
from saves.store import Store
from tui.play.saved_attempt import SavedAttempt, result_of

_OCCASION = "daily/"


def retry_record(day: date, deal: Deal, name: str) -> Record:
    """Return a new game on a day's deal that does not count towards the streak of days.

    `name` is the player's name.
    """
    return Record(deal.match(Player(name)), new_id(), kind="branch", occasion=f"{_OCCASION}{day}")


class DailyStore:
    """Reads and changes one game's daily results. A file that cannot be used raises `SaveError`."""

    def __init__(self, store: Store, game: str) -> None:
        self._store, self._game, self._file = store, game, daily_file(store)

    def days(self) -> Days:
        """Return the player's results by date, first storing those of games that have ended."""
        days: Days = self._file.read().games.get(self._game, {})
        for day in [day for day, known in days.items() if known.is_begun and not known.attempt]:
            if result := self.attempt(day).result():
                days = self._record_attempt(day, result)
        return days

    def attempt(self, day: date) -> SavedAttempt:
        """Return a handle on the save of the one game that counts for that day's deal."""
        return SavedAttempt(self._store, self._game, f"{_OCCASION}{day}")

    def begin(self, day: date, deal: Deal, name: str) -> Path | None:
        """Return the path of the save of that day's game that counts, or None if the game is over.

        The first call deals and saves the game, for the player called `name`.
        """
        attempt = self.attempt(day)

        def begun(known: Day) -> Day:
            if not known.is_begun:
                attempt.deal("play", partial(deal.match, Player(name)))
            return replace(known, is_begun=True)

        self._update(day, begun)
        return None if self.days()[day].attempt else attempt.path_to_play()

    def note_result(self, day: date, record: Record) -> None:
        """Record the result of a game that has just ended, whose save may not be on disk."""
        result = result_of(record.summary())
        if record.is_attempt:
            self._record_attempt(day, result)
        else:
            self._update(day, partial(replace, retry=result))

    def note_grade(self, day: date, match_id: str, grade: str) -> Days:
        """Add the coach's grade to the result of that match, and return every day's results."""

        def graded(result: GameResult | None) -> GameResult | None:
            if result and result.match_id == match_id:
                return replace(result, grade=grade)
            return result

        return self._update(day, lambda d: Day(d.is_begun, graded(d.attempt), graded(d.retry)))

    def _record_attempt(self, day: date, result: GameResult) -> Days:
        """Store the result of the day's game that counts, unless it has one. Return all days."""
        return self._update(day, lambda known: Day(True, known.attempt or result, known.retry))

    def _update(self, day: date, change: Callable[[Day], Day]) -> Days:
        """Apply `change` to one day's stored results, and return the results of every day."""

        def changed(old: Dailies) -> Dailies:
            days = old.games.get(self._game, {})
            return Dailies({**old.games, self._game: {**days, day: change(days.get(day, Day()))}})

        return self._file.update(changed).games[self._game]

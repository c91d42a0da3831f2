"""Deals a game's daily attempts, and gives the player's results at them."""

from datetime import date
from functools import partial

from engine.modes.daily_deal import Deal
from engine.modes.streaks import Days
from engine.setup import Player
from saves.dailies import daily_file
from saves.errors import SaveError
from saves.record import Record, new_id
from saves.results import Grade
from saves.store import Store
from tui.play.daily_calendar import calendar_of
from tui.play.results import read_history, seen_deal
from tui.play.saved_attempt import SavedAttempt

_OCCASION = "daily/"


def retry_record(day: date, deal: Deal, name: str) -> Record:
    """Return a new game on a day's deal that does not count towards the streak of days.

    `name` is the player's name.
    """
    return Record(deal.match(Player(name)), new_id(), kind="branch", occasion=f"{_OCCASION}{day}")


class DailyStore:
    """Reads and changes one game's daily results. A file that cannot be used raises `SaveError`."""

    def __init__(self, store: Store, game: str) -> None:
        self._store, self._game = store, game
        self.problem: str | None = None
        """The reason that `days` could not read some of the results, if it could not."""

    def days(self) -> Days:
        """Return the player's results by date, as far as they can be read."""
        history, old_days = read_history(self._store), {}
        self.problem = self._store.results.problem
        try:
            old_days = daily_file(self._store).read().games.get(self._game, {})
        except SaveError as error:
            self.problem = str(error)
        return calendar_of(history, self._game, old_days)

    def attempt(self, day: date) -> SavedAttempt:
        """Return a handle on the one game that counts for that day's deal."""
        return SavedAttempt(self._store, self._game, "play", f"{_OCCASION}{day}")

    def earlier_day_under_way(self, day: date) -> date | None:
        """Return another date whose attempt the player must settle before beginning this day's.

        Otherwise they could avoid every loss by leaving those games unfinished.
        """
        days, stakes = self.days(), self._store.results.read_occasions().under_way
        return next((d for d in days if d != day and self.attempt(d).id in stakes), None)

    def begin(self, day: date, deal: Deal, name: str) -> SavedAttempt:
        """Return that day's attempt, dealing it for the player called `name` if it is not begun."""
        attempt, known = self.attempt(day), self.days().get(day)
        if not (known and known.is_begun):
            self._store.results.check_reachable()  # Or the day may have been played already.
            attempt.deal(partial(deal.match, Player(name)), self.is_rated(day, deal))
        return attempt

    def note_grade(self, match_id: str, grade: str) -> Days:
        """Record the coach's grade for that match, and return every day's results."""
        self._store.results.add(Grade(match_id, grade))
        return self.days()

    def is_rated(self, day: date, deal: Deal) -> bool:
        """Return whether the day's attempt is rated, or would be if it were begun now.

        It is, unless the player has been dealt the same cards before, as from a friend's code.
        """
        history = self._store.results.read_occasions()
        if stake := history.under_way.get(self.attempt(day).id):
            return stake.is_rated
        return seen_deal(self._game, deal.setup, deal.seed) not in history.seen_deals

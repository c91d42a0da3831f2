"""The modes for the day's shared deal: one scored attempt, and any number of unscored retries."""

from datetime import date

from saves.record import Record
from saves.store import Store
from tui.play.destinations import ToDailyDeal
from tui.play.modes.mode import Mode, NextStep


class DailyMode(Mode):
    """The base of the modes for a daily deal, whose result is shown on the daily deal's page."""

    allows_level_change = False

    def __init__(self, day: date) -> None:
        self.day = day

    def note_result(self, store: Store, record: Record) -> None:
        from tui.play.daily_store import DailyStore  # The first frame does not need it.

        DailyStore(store, record.match.game.name).note_result(self.day, record)

    def next_steps(self, record: Record, next_level: str | None) -> list[NextStep]:
        back = NextStep("Back to the daily deal", ToDailyDeal(record.match.game.name, self.day))
        return [back, *super().next_steps(record, next_level)]


class DailyAttemptMode(DailyMode):
    """The one game on a day's deal that counts, for the streak and the rating."""

    label = "Daily"
    allows_help = False
    is_only_chance = True
    is_counted = True
    is_studied = True


class DailyRetryMode(DailyMode):
    """A game on a daily deal that does not count, as the day has passed or has been played."""

    label = "Practice"

"""The modes for the day's shared deal: one scored attempt, and any number of unscored retries."""

from datetime import date

from engine.match import AnyMatch
from saves.record import Record
from tui.play.destinations import NextStep, ToDailyDeal
from tui.play.modes.mode import FEWEST_MOVES, MenuLabels, Mode, has_hardly_begun


class DailyMode(Mode):
    """The base of the modes for a daily deal, whose result is shown on the daily deal's page."""

    allows_level_change = False

    def __init__(self, day: date) -> None:
        self.day = day

    def next_steps(self, record: Record, next_level: str | None) -> list[NextStep]:
        back = NextStep("Back to the daily deal", ToDailyDeal(record.match.game.name, self.day))
        return [back, *super().next_steps(record, next_level)]


class DailyAttemptMode(DailyMode):
    """The one game on a day's deal that counts, for the streak and the rating."""

    label = "Daily"
    menu = MenuLabels(title="Paused: the daily attempt")
    allows_help = False
    is_only_chance = True
    is_counted = True
    is_studied = True
    cost_of_abandoning = "counts as a loss, and that day does not keep your streak"

    def cost_of_resigning(self, match: AnyMatch) -> str:
        if has_hardly_begun(match):
            return f"It {self.cost_of_abandoning}. To keep it, make {FEWEST_MOVES} moves first."
        return "It counts as a loss, but keeps your streak."


class DailyRetryMode(DailyMode):
    """A game on a daily deal that does not count, as the day has passed or has been played."""

    label = "Practice"

"""The mode for a game in an expedition, which is a series of games that leads to a boss."""

from saves.record import Record
from tui.play.destinations import NextStep, ToExpedition
from tui.play.modes.mode import Mode


class ExpeditionMode(Mode):
    """The mode for one game of an expedition, a series of games that leads to a boss.

    The game has no hints or undo, and is left out of the statistics.
    """

    label = "Expedition"
    allows_help = False
    allows_level_change = False
    is_only_chance = True
    is_studied = True
    cost_of_abandoning = "counts as a loss, and costs a life"

    def consequence(self, score: float) -> str:
        if score == 1:
            return "The stop is yours."
        return "A draw costs no life." if score else "It costs you a life."

    def next_steps(self, record: Record, next_level: str | None) -> list[NextStep]:
        trail = ToExpedition(record.match.game.name, after_a_game=True)
        return [NextStep("Back to the trail", trail), *super().next_steps(record, next_level)]

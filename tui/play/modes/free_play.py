"""Free play: a casual or rated game, with the decks and opponents that the player chooses."""

from dataclasses import replace

from saves.record import Record
from tui.play.destinations import NextStep, ToRematch, ToTableSetup
from tui.play.modes.mode import MenuLabels, Mode


class FreePlayMode(Mode):
    """A casual game, which allows hints and undo, and counts in the statistics."""

    is_counted = True
    is_studied = True
    cost_of_abandoning = "counts as a loss"

    def next_steps(self, record: Record, next_level: str | None) -> list[NextStep]:
        from tui.play.rated_tables import why_not_rated  # The first frame does not need it.

        game, setup = record.match.game.name, replace(record.match.setup, players=record.players)
        can_be_rated = why_not_rated(game, setup) is None
        is_rated = self.is_only_chance and can_be_rated
        steps = [
            NextStep("Rated rematch" if is_rated else "Rematch", ToRematch(game, setup, is_rated))
        ]
        if can_be_rated:
            label = "Play a casual game" if is_rated else "Play a rated game, with no hints or undo"
            steps.append(NextStep(label, ToRematch(game, setup, not is_rated)))
        if next_level:
            label = f"You are ready for {next_level.title()}: play it"
            steps.insert(1, NextStep(label, ToRematch(game, setup, is_rated, next_level)))
        steps += super().next_steps(record, next_level)
        return [*steps, NextStep("Change the table", ToTableSetup(game))]


class RatedMode(FreePlayMode):
    """Free play for the rating, which has no help of any kind."""

    label = "Rated"
    menu = MenuLabels(title="Paused: a rated game")
    allows_help = False
    allows_level_change = False
    is_only_chance = True
    cost_of_abandoning = "counts as a loss in your rating"


class OwnBotMode(FreePlayMode):
    """Free play against a bot that the player wrote, whose strength is unknown."""

    is_counted = False
    is_studied = False
    cost_of_abandoning = Mode.cost_of_abandoning

    def consequence(self, score: float) -> str:
        return "A game against your own bot does not count."


class BranchMode(FreePlayMode):
    """Free play that goes on from a position of another game, and so does not count."""

    label = "Copy"
    is_counted = False
    is_studied = False
    cost_of_abandoning = Mode.cost_of_abandoning

    def consequence(self, score: float) -> str:
        return "It was a copy, so it does not count."

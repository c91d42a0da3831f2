"""Free play: an ordinary game, with the decks and opponents that the player chooses."""

from dataclasses import replace

from saves.record import Record
from tui.play.destinations import ToRematch, ToTableSetup
from tui.play.modes.mode import Mode, NextStep


class FreePlayMode(Mode):
    """An ordinary game, which allows hints and undo, and counts in the statistics."""

    is_counted = True
    is_studied = True

    def next_steps(self, record: Record, next_level: str | None) -> list[NextStep]:
        game, setup = record.match.game.name, replace(record.match.setup, players=record.players)
        steps = [NextStep("Rematch", ToRematch(game, setup))]
        if next_level:
            label = f"You are ready for {next_level.title()}: play it"
            steps.append(NextStep(label, ToRematch(game, setup, next_level)))
        steps += super().next_steps(record, next_level)
        return [*steps, NextStep("Change the table", ToTableSetup(game))]


class BranchMode(FreePlayMode):
    """Free play that goes on from a position of another game, and so does not count."""

    is_counted = False
    is_studied = False

"""A game among friends: two or more people share the keyboard, with or without bots."""

from engine.events import ROLL
from engine.match import AnyMatch
from saves.record import Record
from tui.play.destinations import NextStep, ToRematch, ToTableSetup
from tui.play.modes.mode import Mode


class FriendsMode(Mode):
    """A casual game that is saved, but is no part of the solo player's record."""

    label = "Friends"
    allows_warnings = False  # The wait for one would tell the others that there was a choice.

    def can_undo(self, record: Record, seat: int) -> bool:
        """Allow it only while nobody else has moved, and no die or hidden card has been seen."""
        match = record.match
        if match.outcome or (index := match.last_manual_move(seat)) is None:
            return False
        return all(entry.seat == seat for entry in match.log[index:]) and not any(
            event.kind == ROLL or event.secret_of is not None
            for event in match.events(None, since=index + 1)
        )

    def cost_of_resigning(self, match: AnyMatch) -> str:
        return "It ends the game for everyone."

    def next_steps(self, record: Record, next_level: str | None) -> list[NextStep]:
        game = record.match.game.name
        return [
            NextStep("Rematch", ToRematch(game, record.match.setup)),
            *super().next_steps(record, next_level),
            NextStep("Change the table", ToTableSetup(game)),
        ]

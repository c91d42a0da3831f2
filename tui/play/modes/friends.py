"""A game among friends: two or more people share the keyboard, with or without bots."""

from dataclasses import replace

from engine.events import REVEAL, ROLL
from engine.game import AnyGame
from engine.match import AnyMatch
from engine.text import ordinal
from saves.record import Record
from tui.play.destinations import NextStep, ToRematch, ToTableSetup
from tui.play.modes.mode import Mode
from tui.play.seat_view import AnySeatView


class FriendsMode(Mode):
    """A casual game that is saved, but is no part of the solo player's record."""

    label = "Friends"
    allows_warnings = False  # The wait for one would tell the others that there was a choice.

    @property
    def is_sealed(self) -> bool:
        return True  # A replay, a review or the deal code would show one person another's cards.

    def can_undo(self, record: Record, seat: int) -> bool:
        """Allow it only while nobody else has moved, and no die or hidden card has been seen."""
        match = record.match
        if match.outcome or (index := match.last_manual_move(seat)) is None:
            return False
        return all(entry.seat == seat for entry in match.log[index:]) and not any(
            event.kind in (ROLL, REVEAL) or event.secret_of is not None
            for event in match.events(None, since=index + 1)
        )

    def cost_of_resigning(self, match: AnyMatch) -> str:
        return "It ends the game for everyone."

    def ending(self, game: AnyGame, seat_view: AnySeatView) -> str:
        """Tell how a duel ended, or give everyone's place at a larger table."""
        outcome, seats = seat_view.outcome, len(seat_view.players)
        if outcome is None or seats == 2:
            return seat_view.ending(game)
        ranked = sorted(zip(game.places(seat_view.view, outcome, seats), range(seats), strict=True))
        places = (f"{ordinal(place)} {seat_view.name(seat)}" for place, seat in ranked)
        return f"{outcome.reason} {', '.join(places)}."

    def next_steps(self, record: Record, next_level: str | None) -> list[NextStep]:
        game, setup = record.match.game.name, record.match.setup
        seated = zip(setup.players, record.players, strict=True)
        setup = replace(setup, players=tuple(now if dealt.bot else dealt for dealt, now in seated))
        return [
            NextStep("Rematch", ToRematch(game, setup)),
            *super().next_steps(record, next_level),
            NextStep("Change the table", ToTableSetup(game)),
        ]

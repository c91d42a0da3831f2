"""The base class of the modes of play, such as free play, a tutorial or the daily deal."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from engine.game import AnyGame
from engine.match import RESIGN, AnyMatch, Command
from saves.record import Record
from tui.play.destinations import Destination, NextStep, ToGame, ToHome, ToReplay, ToReview
from tui.play.seat_view import AnySeatView

FEWEST_MOVES = 5
"""A player who resigns before making this many moves of their own has given up, and not played."""


def has_hardly_begun(match: AnyMatch) -> bool:
    """Return whether the player has made fewer than `FEWEST_MOVES` moves of their own choosing."""
    own = (each for each in match.log if each.seat == match.setup.human and each.move != RESIGN)
    return sum(not each.automatic for each in own) < FEWEST_MOVES


class ScriptedMove(NamedTuple):
    """One move of a script, in the game's notation."""

    move: str
    instruction: str = ""
    """The words that ask the player to make the move. If empty, the move is made for them."""


class MenuLabels(NamedTuple):
    """The words of the Escape menu that differ between modes."""

    title: str = "Paused"
    back: str = "Back to the game"
    hint: str = "Hint"
    undo: str = "Undo"
    leave: str = "Save and leave"


class Mode:
    """Says what the player may do in a game, how it is kept, and what follows its result.

    The defaults describe a game that has every kind of help and is saved, but is not counted.
    """

    label = ""
    """The word that marks a game of this mode in lists of saves, and at the table."""
    menu = MenuLabels()
    """The labels in the menu that Escape opens during the game."""

    # What the player may do

    allows_help = True
    """Whether the player may have hints and undo."""
    allows_warnings = True
    """Whether the coach may warn of a blunder, when help is allowed and the settings ask for it."""
    allows_resigning = True
    allows_level_change = True
    """Whether choosing a level in the settings changes the opponents of the game in play."""
    is_only_chance = False
    """Whether this is the player's one try at a deal, so that they must not rehearse it.

    Until it is over, it is sealed. Abandoning it is a loss.
    """

    @property
    def is_sealed(self) -> bool:
        """Whether the game has no named save, replay, review or deal code until it is over."""
        return self.is_only_chance

    # How the game is kept

    is_saved = True
    """Whether the game is written to disk after every move."""
    is_counted = False
    """Whether the result counts in the statistics and the adaptive bot's strength."""
    is_studied = False
    """Whether the coach looks through the finished game for habits and practice positions."""

    # How the game is played

    script: Sequence[ScriptedMove] = ()
    """Every move of a tutorial, for all seats and in order. It is empty in other modes."""
    is_whole_game = True
    """Whether play goes on to a result. It does not in practice, where the opponents never move."""
    has_stopped = False
    """Whether no more moves are accepted although the game is not over, as after a practice try."""
    caption = ""
    """A sentence that is shown before the game's own prompt."""

    def submit(self, match: AnyMatch, command: Command[Any], ms: int) -> None:
        """Make a move in the match, `ms` milliseconds into play. A mode may react to it here."""
        match.submit(command, ms)

    def can_undo(self, record: Record, seat: int) -> bool:
        """Return whether the mode lets the player in that seat take back a move now."""
        return self.allows_help and record.match.can_undo(seat)

    def instead_of_undo(self, record: Record, seat: int) -> Destination | None:
        """Return the place that the undo key opens, or None if it simply takes the move back.

        By default, undo in a finished game opens a copy of it from before the seat's last decision.
        """
        if not record.match.outcome:
            return None
        branch = record.fork("branch")  # A game's first result stands, so play goes on in a copy.
        branch.match.undo(seat)
        branch.undos += 1
        return ToGame(branch)

    def instead_of_hint(self) -> Destination | None:
        """Return the place that the hint key opens, or None if it shows the usual hint."""
        return None

    def after_leaving(self, game: str) -> Destination:
        """Return where the player goes on leaving the game."""
        return ToHome()

    # What follows the result

    closing_words = ""
    """A text that the result dialog shows in place of the usual report and the deal code."""
    cost_of_abandoning = "ends this game, which does not count in your results"
    """What abandoning or deleting the unfinished game does, as words that can follow "It"."""

    def cost_of_resigning(self, match: AnyMatch) -> str:
        """Return the sentence that warns the player before they resign the match."""
        return f"It {self.cost_of_abandoning}."

    def ending(self, game: AnyGame, seat_view: AnySeatView) -> str:
        """Return the sentences that tell the player how the game ended."""
        return seat_view.ending(game)

    def consequence(self, score: float) -> str:
        """Return a sentence on what the result means for the player in this mode, or "".

        `score` is 1 for a win, 0 for a loss, and in between for a draw.
        """
        return ""

    def next_steps(self, record: Record, next_level: str | None) -> list[NextStep]:
        """Return the menu choices, such as a review, for the dialog that shows the game's result.

        `next_level` is the harder level that the player has shown they are ready for, if any.
        """
        return [
            NextStep("Review the game", ToReview(record)),
            NextStep("Watch the replay", ToReplay(record)),
        ]

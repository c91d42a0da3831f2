"""Practice: the player makes one decision on the game's own screen, and the coach judges it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from ai.catalog import strategy_for
from ai.futures import Plan
from engine.match import AnyMatch, Command
from saves.record import Record
from tui.play.destinations import Destination
from tui.play.modes.mode import MenuLabels, Mode


class PracticeMode(Mode):
    """One try at a practice position. The opponents do not move, and nothing is saved."""

    menu = MenuLabels(
        "Practice", "Back to the position", "Show the answer", "Start it again", "Stop practising"
    )
    allows_warnings = False
    allows_resigning = False
    is_saved = False
    is_whole_game = False

    def __init__(
        self,
        game: str,
        caption: str,
        judge: Callable[[Plan], None],
        restart: Callable[[], None],
        leave: Callable[[], None],
    ) -> None:
        """Create the mode for one try, with the functions that open the screens that follow it.

        `judge` is called with the player's moves, or with none if they give up. `restart` is called
        when they undo, and `leave` when they stop practising.
        """
        self.caption = caption
        self._strategy = strategy_for(game)
        self._judge, self._restart, self._leave = judge, restart, leave
        self._moves: Plan = ()

    def submit(self, match: AnyMatch, command: Command[Any], ms: int) -> None:
        """Make the player's move, and have the decision judged once this move completes it."""
        if self.has_stopped:
            return
        before = match.view(command.seat)
        super().submit(match, command, ms)
        self._moves, self.caption = (*self._moves, command.move), ""
        if not self._strategy.decision_continues(before, command.move, match.view(command.seat)):
            self.has_stopped = True
            self._judge(self._moves)

    def can_undo(self, record: Record, seat: int) -> bool:
        return bool(self._moves)

    def instead_of_undo(self, record: Record, seat: int) -> Destination:
        """Return the callback that the undo key runs, which restarts the practice position."""
        return self._restart

    def instead_of_hint(self) -> Destination:
        """Return the callback that the hint key runs, which gets a verdict with no move made."""
        return partial(self._judge, ())

    def after_leaving(self, game: str) -> Destination:
        return self._leave

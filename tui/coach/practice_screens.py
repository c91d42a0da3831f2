"""Shows each practice position on its game's own screen, with a verdict on each try."""

import time
from collections.abc import Sequence
from functools import partial
from typing import Any

from ai.futures import Plan
from tui.catalog import ui_for
from tui.coach.verdict import VerdictDialog
from tui.host import Host
from tui.play.destinations import NextStep, ToPractice, ViaTutorial
from tui.play.exercises import Exercise
from tui.play.modes.practice import PracticeMode
from tui.play.practice_session import PracticeSession
from tui.play.session import Session
from tui.screens.coach_panel import CoachScene
from tui.screens.dialogs import Dialog
from tui.screens.match import MatchScreen
from tui.widgets.menu import MenuItem


class PracticeScreens:
    """Opens the screens of a practice session over the page from which it was begun."""

    def __init__(self, host: Host, exercises: Sequence[Exercise]) -> None:
        self._host, self._beneath = host, host.screen
        self._practice = PracticeSession(host.store, exercises, host.warn)

    def show_next(self) -> None:
        """Show the next position, or the summary if there is none left."""
        if not self._practice.advance():
            self._end()
            return
        match = self._practice.new_record().match
        rule_set = match.setup.options.get("rules", "")
        resume = NextStep("On to the practice", self._resume)
        self._host.show_over(self._beneath)
        self._host.go(ViaTutorial(match.game.name, rule_set, self._show_position, resume))

    def _resume(self) -> None:
        """Show the current position after a tutorial, which has closed every page."""
        self._host.go_home()
        self._host.go(ToPractice())
        self._beneath = self._host.screen
        self._show_position()

    def _show_position(self) -> None:
        """Show the current practice position from its start, for a fresh try."""
        self._host.show_over(self._beneath, self._new_screen())

    def _new_screen(self) -> MatchScreen[Any, Any]:
        """Return the game's own screen, set up for one try at the current practice position."""
        host, record = self._host, self._practice.new_record()
        game, caption = self._practice.position().game, self._practice.caption
        mode = PracticeMode(game, caption, self._show_verdict, self._show_position, self._end)
        screen = ui_for(game).screen(Session(record, host.store, host.worker, time.monotonic, mode))
        assert isinstance(screen, MatchScreen)
        return screen

    def _show_verdict(self, plan: Plan) -> None:
        """Show the coach's verdict on the player's moves, over the table as it was before them."""
        practice, screen = self._practice, self._new_screen()
        note = partial(practice.note_try, practice.number)
        verdict = VerdictDialog(
            CoachScene(screen.table, screen.seat.view(), practice.position()),
            plan,
            note,
            self.show_next,
            self._end,
            practice.is_last,
        )
        self._host.show_over(self._beneath, screen, verdict)

    def _end(self) -> None:
        """Close the practice screens, and show a summary if the player tried any position."""
        text = self._practice.summary()
        summary = [Dialog("Practice is over", text, [MenuItem("Go on")])] if text else []
        self._host.show_over(self._beneath, *summary)

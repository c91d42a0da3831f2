"""A run of practice positions, each on its game's own screen, with a verdict on every try."""

import time
from collections.abc import Sequence
from functools import partial
from typing import Any

from ai.analyst import Plan
from ai.coach.analysis import Position
from engine.errors import CardJungleError
from engine.match import Match
from saves.practice import PracticeFile
from saves.record import Record
from tui.catalog import ui_for
from tui.coach.exercises import Exercise
from tui.coach.verdict import VerdictDialog
from tui.host import Host
from tui.play.drill import Drill
from tui.play.session import Session
from tui.screens.dialogs import Dialog
from tui.screens.match import MatchScreen
from tui.widgets.menu import MenuItem


class Sitting:
    """Its screens lie on top of the one that it began from."""

    def __init__(self, host: Host, exercises: Sequence[Exercise]) -> None:
        self._host, self._exercises = host, exercises
        self._beneath = host.screen
        self._number = -1
        self._first_tries: dict[int, bool] = {}

    def begin(self) -> None:
        self._next()

    def _next(self) -> None:
        self._number += 1
        if self._number == len(self._exercises):
            self._end()
            return
        try:
            self._start = self._exercises[self._number].load()
        except CardJungleError as error:
            self._host.warn(str(error))
            self._next()
        else:
            self._restart()

    def _restart(self) -> None:
        self._host.show_over(self._beneath, self._table())

    def _table(self) -> MatchScreen[Any, Any]:
        start, exercise = self._start, self._exercises[self._number]
        caption = f"Practice {self._number + 1} of {len(self._exercises)}, {exercise.source}."
        drill = Drill(caption, self._answer, self._restart, self._end)
        record = Record.new(Match(start.game, start.setup, start.seed, start.log), "branch")
        screen = ui_for(start.game.name).screen(
            Session(record, self._host.store, time.monotonic, drill)
        )
        assert isinstance(screen, MatchScreen)
        return screen

    def _answer(self, plan: Plan) -> None:
        """The verdict is given over the table as it was before the try."""
        screen, position = self._table(), Position.of(self._start, self._start.setup.human or 0)
        is_last = self._number + 1 == len(self._exercises)
        note = partial(self._note, self._number)
        verdict = VerdictDialog(screen.table, position, plan, note, self._next, self._end, is_last)
        self._host.show_over(self._beneath, screen, verdict)

    def _note(self, number: int, is_right: bool) -> None:
        if number in self._first_tries:
            return
        self._first_tries[number] = is_right
        if key := self._exercises[number].key:
            try:
                PracticeFile(self._host.store).note(key, is_right, time.time())
            except CardJungleError as error:
                self._host.warn(f"That try was not recorded: {error}")

    def _end(self) -> None:
        tries = list(self._first_tries.values())
        if not tries:
            self._host.show_over(self._beneath)
            return
        text = f"You found {sum(tries)} of {len(tries)} at the first try."
        if not all(tries) and self._exercises[0].key:
            text += " Those that you missed will come back: soon, then tomorrow, then less often."
        self._host.show_over(self._beneath, Dialog("Practice is over", text, [MenuItem("Go on")]))

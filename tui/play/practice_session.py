"""A series of practice positions, with the player's first try at each."""

import time
from collections.abc import Callable, Sequence

from ai.coach.analysis import Position
from engine.errors import CardJungleError
from engine.match import Match
from saves.practice import PracticeFile
from saves.record import Record
from saves.store import Store
from tui.play.exercises import Exercise


class PracticeSession:
    """Moves through the positions, and records whether each was answered at the first try."""

    def __init__(
        self, store: Store, exercises: Sequence[Exercise], warn: Callable[[str], None]
    ) -> None:
        self._store, self._exercises, self._warn = store, exercises, warn
        self.number = -1
        """The index of the current position."""
        self._first_tries: dict[int, bool] = {}

    def advance(self) -> bool:
        """Move to the next practice position that can be loaded. Return False if none is left."""
        while not self.is_last:
            self.number += 1
            try:
                self._start = self._exercises[self.number].load()
            except CardJungleError as error:
                self._warn(str(error))
            else:
                return True
        return False

    @property
    def is_last(self) -> bool:
        return self.number + 1 == len(self._exercises)

    @property
    def caption(self) -> str:
        """A sentence that gives the current position's number, and where it comes from."""
        source = self._exercises[self.number].source
        return f"Practice {self.number + 1} of {len(self._exercises)}, {source}."

    def new_record(self) -> Record:
        """Return a fresh copy of the current position, for one try."""
        start = self._start
        return Record.new(Match(start.game, start.setup, start.seed, start.log), "branch")

    def position(self) -> Position:
        """Return the current position from the player's side, for the coach to analyse."""
        return Position.of(self._start, self._start.setup.human or 0)

    def note_try(self, number: int, is_right: bool) -> None:
        """Record a try at the position with that index, if it is the first try there."""
        if number in self._first_tries:
            return
        self._first_tries[number] = is_right
        if key := self._exercises[number].key:
            try:
                PracticeFile(self._store).record_try(key, is_right, time.time())
            except CardJungleError as error:
                self._warn(f"That try was not recorded: {error}")

    def summary(self) -> str:
        """Return a few sentences on how the player did, or nothing if they tried no position."""
        if not (tries := list(self._first_tries.values())):
            return ""
        text = f"You found {sum(tries)} of {len(tries)} at the first try."
        if not all(tries) and self._exercises[0].key:
            text += " Those that you missed will come back: soon, then tomorrow, then less often."
        return text

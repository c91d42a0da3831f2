"""Finds the save of a game that may be played only once: a daily deal or an expedition game."""

from collections.abc import Callable
from pathlib import Path

from engine.match import AnyMatch
from saves.record import Record, id_for
from saves.results import Result
from saves.store import Store
from tui.play.results import abandon, note_opening, read_history


class SavedAttempt:
    """A handle on a game with only one try: a daily deal or an expedition game.

    Its id is derived from `occasion`, a text that names the day or the expedition's game. So there
    can be only one result, and it can be found even after the program has been killed.
    """

    def __init__(self, store: Store, game: str, kind: str, occasion: str) -> None:
        """`kind` is stored with the game to say what it is played as, such as "expedition"."""
        self.id = id_for(game, occasion)
        self._store, self._game, self._kind, self._occasion = store, game, kind, occasion

    @property
    def is_dealt(self) -> bool:
        """Whether the game has been dealt, even if its save cannot be found now."""
        history = self._store.results.read()
        is_recorded = self.id in history.under_way or self.id in history.results
        return is_recorded or self._store.find(self.id) is not None

    def deal(self, new_match: Callable[[], AnyMatch], is_rated: bool = False) -> None:
        """Create the game with `new_match` and save it, unless it has been dealt already."""
        if not self.is_dealt:
            record = Record.attempt(new_match(), self._kind, self._occasion)
            record.is_rated = is_rated
            self._store.add(record)
            note_opening(self._store, record)

    def path_to_play(self) -> Path | None:
        """Return the path of the save, or None if the game is over or its save cannot be found."""
        found = None if self.result() else self._store.find(self.id)
        return found.path if found else None

    def result(self) -> Result | None:
        """Return how the game ended, or None if it has not. A missing save is no result."""
        return read_history(self._store).results.get(self.id)

    def stake(self) -> Result:
        """Return the loss that abandoning the game would be."""
        # An earlier release noted no stake, and so left nothing to rate the loss by.
        unrated = Result(
            id=self.id,
            game=self._game,
            kind=self._kind,
            occasion=self._occasion,
            updated=0,
            order=0,
            score=0,
            is_given_up=True,
        )
        return self._store.results.read().under_way.get(self.id, unrated)

    def abandon(self) -> None:
        """Record the game as lost and delete its save, if it is under way."""
        if self.is_dealt:
            abandon(self._store, self.stake())

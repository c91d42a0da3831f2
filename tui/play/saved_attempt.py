"""Finds the save of a game that may be played only once: a daily deal or an expedition game."""

from collections.abc import Callable
from pathlib import Path

from engine.match import AnyMatch
from engine.modes.streaks import GameResult
from engine.text import count
from saves.folder import Listing
from saves.record import Record, Summary, id_for
from saves.store import Store


class SavedAttempt:
    """A handle on the save of a game with only one try: a daily deal or an expedition game.

    The save's id is derived from `occasion`, a text that names the day or the expedition's game. So
    there can be only one result, and it can be found even after the program has been killed.
    """

    def __init__(self, store: Store, game: str, occasion: str) -> None:
        self.id = id_for(game, occasion)
        self._store, self._occasion = store, occasion

    def find(self) -> Listing | None:
        """Return the save, or None if it has not been dealt or has been deleted."""
        return self._store.find(self.id)

    def deal(self, kind: str, new_match: Callable[[], AnyMatch]) -> None:
        """Create the game with `new_match` and save it, unless its save already exists.

        `kind` is stored with it to say what it is played for, such as "expedition".
        """
        if not self.find():
            self._store.add(Record.attempt(new_match(), kind, self._occasion))

    def path_to_play(self) -> Path | None:
        """Return the path of the save, or None if it is missing or its game is over."""
        found = self.find()
        is_over = found and found.summary and found.summary.finished
        return found.path if found and not is_over else None

    def result(self) -> GameResult | None:
        """Return how the game ended, or None if it is still being played.

        A missing save counts as a loss, so call this only after the game has been dealt.
        """
        if not (found := self.find()):
            return GameResult(self.id, 0.0, "by giving up", grade="")
        return result_of(found.summary) if found.summary and found.summary.finished else None

    def delete(self) -> None:
        """Delete the save of this daily deal or expedition game, if there is one."""
        if found := self.find():
            self._store.delete(found.path)


def result_of(summary: Summary) -> GameResult:
    """Return the player's score in a finished game, with a few words on how the game ended."""
    progress = f"after {count(summary.moves, 'move')} ({summary.progress})"
    return GameResult(summary.id, summary.score or 0.0, progress)

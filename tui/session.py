"""A game being played: its record, its clock and its saving."""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Generic

import anyio

from engine.game import Move, View
from engine.match import Command, Match
from engine.setup import Player, Seat
from saves.autosave import Autosaver
from saves.record import Record
from saves.store import Store


class Clock:
    """Counts the milliseconds of play. It starts stopped."""

    def __init__(self, ms: int = 0, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._banked = float(ms)
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def ms(self) -> int:
        return round(
            self._banked + (0 if self._since is None else 1000 * (self._now() - self._since))
        )

    def start(self) -> None:
        if self._since is None:
            self._since = self._now()

    def stop(self) -> None:
        self._banked, self._since = self.ms, None


class Session(Generic[Move, View]):
    """Every change is saved as it happens, since a closed terminal gives no last chance."""

    def __init__(self, record: Record, store: Store, now: Callable[[], float]) -> None:
        self.record = record
        self.match: Match[Any, Move, View] = record.match
        self.seat: Seat = self.match.setup.human or 0
        self.now = now
        """Seconds, running on while the game's clock is stopped."""
        self.clock = Clock(record.elapsed_ms, now)
        self.trouble: str | None = None
        """Why the game is not being saved. Set from the saver's thread."""
        self.on_trouble: Callable[[], object] = lambda: None
        keep = record.kind != "tutorial"
        self._saver = Autosaver(store, record, self._note_trouble) if keep else None
        self.match.subscribe(self.save)
        self.save()

    @property
    def players(self) -> tuple[Player, ...]:
        """With the bots' settings as they now stand."""
        seated = enumerate(self.match.setup.players)
        return tuple(replace(player, bot=self.record.bot(seat)) for seat, player in seated)

    def submit(self, seat: Seat, move: Move, automatic: bool = False) -> None:
        self._catch_up()
        self.match.submit(Command(seat, move, automatic), self.clock.ms)

    def undo(self) -> None:
        self._catch_up()
        self.record.undos += self.match.can_undo(self.seat)
        self.match.undo(self.seat)

    def resign(self) -> None:
        self._catch_up()
        self.match.resign(self.seat, self.clock.ms)

    def save(self) -> None:
        if self._saver:
            self.record.elapsed_ms = self.clock.ms
            self._saver.save()

    async def saved(self) -> None:
        """Returns once the last move is on disk, or cannot be, so that a kill loses one at most."""
        while self._saver and self._saver.busy:
            await anyio.sleep(0.002)

    def close(self) -> bool:
        """Says whether everything is on disk."""
        self.clock.stop()
        self.save()
        saver, self._saver = self._saver, None
        return saver is None or saver.close()

    def _catch_up(self) -> None:
        """A key may follow a move within milliseconds, and a kill would then lose both."""
        if self._saver:
            self._saver.catch_up(0.03 if self.match.game.real_time else 0.5)

    def _note_trouble(self, cause: str | None) -> None:
        self.trouble = cause
        self.on_trouble()


AnySession = Session[Any, Any]

"""A game being played: its record, its clock and its saving."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Generic

import anyio

from ai.catalog import strategy_for
from engine.game import Move, View
from engine.match import Command, Match
from engine.setup import Player, Seat
from saves.autosave import Autosaver
from saves.record import Record
from saves.store import Store
from tui.play.clock import Clock
from tui.play.drill import Drill


class Session(Generic[Move, View]):
    """Every change is saved as it happens, since a closed terminal gives no last chance."""

    def __init__(
        self, record: Record, store: Store, now: Callable[[], float], drill: Drill | None = None
    ) -> None:
        self.record = record
        self.drill = drill
        """In practice, where the player makes one decision and nothing is saved."""
        self.match: Match[Any, Move, View] = record.match
        self.seat: Seat = self.match.setup.human or 0
        self.now = now
        """The source of time, in seconds. Unlike `clock`, it runs in menus and countdowns too."""
        self.clock = Clock(record.elapsed_ms, now)
        self.save_error: str | None = None
        """Why the game is not being saved. Set from the saver's thread."""
        self.on_save_error: Callable[[], object] = lambda: None
        keep = record.kind != "tutorial" and drill is None
        self._saver = Autosaver(store, record, self._set_save_error) if keep else None
        self.match.subscribe(self.save)
        self.save()

    @property
    def players(self) -> tuple[Player, ...]:
        """The players, with any changes made to the bots during the game."""
        seated = enumerate(self.match.setup.players)
        return tuple(replace(player, bot=self.record.bot(seat)) for seat, player in seated)

    def submit(self, seat: Seat, move: Move, automatic: bool = False) -> None:
        self._wait_for_last_save()
        if self.drill is None:
            self.match.submit(Command(seat, move, automatic), self.clock.ms)
        elif not self.drill.is_over:
            self._try(self.drill, Command(seat, move, automatic))

    def _try(self, drill: Drill, command: Command[Move]) -> None:
        before = self.match.view(self.seat)
        self.match.submit(command)
        drill.made.append(command.move)
        strategy = strategy_for(self.match.game.name)
        if not strategy.decision_goes_on(before, command.move, self.match.view(self.seat)):
            drill.is_over = True
            drill.answer(tuple(drill.made))

    def undo(self) -> None:
        self._wait_for_last_save()
        self.record.undos += self.match.can_undo(self.seat)
        self.match.undo(self.seat)

    def resign(self) -> None:
        self._wait_for_last_save()
        self.match.resign(self.seat, self.clock.ms)

    def save(self) -> None:
        if self._saver:
            self.record.elapsed_ms = self.clock.ms
            self._saver.save()

    async def saved(self) -> None:
        """Waits until the last move is on disk or saving has failed, so a kill loses one move."""
        while self._saver and self._saver.busy:
            await anyio.sleep(0.002)

    def close(self) -> bool:
        """Stops the clock and the saving. Returns whether everything is on disk."""
        self.clock.stop()
        self.save()
        saver, self._saver = self._saver, None
        return saver is None or saver.close()

    def _wait_for_last_save(self) -> None:
        """Without this, a kill could lose two moves made within milliseconds of each other."""
        if self._saver:
            self._saver.catch_up(0.03 if self.match.game.real_time else 0.5)

    def _set_save_error(self, cause: str | None) -> None:
        self.save_error = cause
        self.on_save_error()


AnySession = Session[Any, Any]

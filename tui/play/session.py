"""A game being played: its record, mode, controllers, clock and saving."""

from collections.abc import Callable
from typing import Any, Generic

import anyio

from ai.levels import bot_named
from engine.game import Move, View
from engine.match import Command, Match
from engine.setup import OWN, Seat
from saves.autosave import Autosaver
from saves.record import Record
from saves.results import Result
from saves.store import Store
from tui.play.clock import Clock
from tui.play.controllers import Bot, Controller, OwnBot, Person, Script
from tui.play.modes.lookup import mode_of
from tui.play.modes.mode import Mode
from tui.play.people import check_can_share
from tui.play.results import note_opening, note_result
from tui.play.worker import SearchWorker


class Session(Generic[Move, View]):
    """One open game, with its saved record, its mode, each seat's controller and its clock.

    Every change is saved as it happens, because a closed terminal gives no last chance. The loops
    work on the session itself, and a screen reaches it only through a `PlayerSeat`.
    """

    def __init__(
        self,
        record: Record,
        store: Store,
        worker: SearchWorker,
        now: Callable[[], float],
        mode: Mode | None = None,
    ) -> None:
        """Open the game in `record`, and start saving it. `now` gives the time in seconds.

        A `mode` is needed only for a game that is never saved, such as a tutorial.
        """
        check_can_share(record.match.game, record.match.setup)
        self.record, self.store, self.worker = record, store, worker
        self._stake = None if mode else note_opening(store, record)
        self.mode = mode or mode_of(record)
        self.result: Result | None = None
        """The result that the game put on record as it ended here. It is None until then, and if
        the game had one already."""
        self.match: Match[Any, Move, View] = record.match
        people = tuple(seat for seat in self.match.seats if not record.bot(seat))
        self.people: tuple[Seat, ...] = people or (0,)
        """The seats of the people at the keyboard, less any who have left theirs to a bot."""
        self.controllers = [self._controller_for(seat) for seat in self.match.seats]
        self.now = now
        """The source of time, in seconds. Unlike `clock`, it runs in menus and countdowns too."""
        self.clock = Clock(record.elapsed_ms, now)
        self.save_error: str | None = None
        """The reason that the game is not being saved, if any. The saver's thread sets it."""
        self.on_save_error: Callable[[], object] = lambda: None
        self._saver = Autosaver(store, record, self._set_save_error) if self.mode.is_saved else None
        self.match.subscribe(self._changed)
        self._changed()

    def submit(self, seat: Seat, move: Move, automatic: bool = False) -> None:
        """Make the seat's move.

        An `automatic` move needed no decision, so undo takes it back with the decision before it.
        """
        self._wait_for_last_save()
        self.mode.submit(self.match, Command(seat, move, automatic), self.clock.ms)

    def undo(self, seat: Seat) -> None:
        """Take back the seat's last decision and every move after it, and count that as help."""
        self._wait_for_last_save()
        self.forget_plans()
        self.record.undos += self.match.can_undo(seat)
        self.match.undo(seat)

    @property
    def plays_on_after_resigning(self) -> bool:
        """Whether a resignation would leave a person at the table with someone else to beat."""
        return len(self.people) > 1 and len(self.match.seats) > 2

    def resign(self, seat: Seat) -> None:
        """End the game, or give the seat to a Normal bot if the others can play on."""
        self._wait_for_last_save()
        if not self.plays_on_after_resigning:
            self.match.resign(seat, self.clock.ms)
            return
        self.record.change_bot(seat, bot_named(self.match.game.name, "normal"))
        self.people = tuple(other for other in self.people if other != seat)
        self.controllers[seat] = self._controller_for(seat)
        self.match.revision += 1  # So that a move about to be made for the person is dropped.
        self.save()

    @property
    def failed_bots(self) -> dict[Seat, str]:
        """The error of each of the player's own bots for which Normal is standing in, by seat."""
        return {seat: x.failure for seat, x in enumerate(self.controllers) if x.failure}

    def forget_plans(self) -> None:
        """Make the bots drop the moves they meant to make next, after an undo or a level change."""
        for controller in self.controllers:
            controller.remember_plan(None)

    def save(self) -> None:
        """Start writing the game and its clock to disk in the background, if the mode is saved."""
        if self._saver:
            self.record.elapsed_ms = self.clock.ms
            self._saver.save()

    async def saved(self) -> None:
        """Wait until the last move is on disk, or until saving it has failed."""
        while self._saver and self._saver.busy:
            await anyio.sleep(0.002)

    @property
    def is_on_disk(self) -> bool:
        """Whether all of the game that needs saving has been saved."""
        return self._saver is None or self._saver.is_up_to_date

    def leave(self) -> bool:
        """Stop the clock and save the game. Return whether that worked, and if so close it.

        Otherwise saving is tried again in the background, until `close` is called.
        """
        self.clock.stop()
        self.save()
        self.on_save_error = lambda: None
        return (self._saver is None or self._saver.flush()) and self.close()

    def close(self) -> bool:
        """Stop the clock, try once more to save, and release the file. Return whether it saved."""
        self.clock.stop()
        saver, self._saver = self._saver, None
        return saver is None or saver.close()

    def _changed(self) -> None:
        """Save the game after a move or an undo, and first record its result if it has ended."""
        if self._saver and self.match.outcome and not self.match.setup.is_among_friends:
            self.result = note_result(self.store, self.record, self._stake)
        self.save()

    def _controller_for(self, seat: Seat) -> Controller:
        if self.mode.script or not (self.mode.is_whole_game or seat in self.people):
            return Script(self.match, self.mode.script)
        if (bot := self.record.bot(seat)) is None:
            return Person()
        if bot.kind == OWN:
            return OwnBot(self.record, seat, self.worker, self.store)
        return Bot(self.record, seat, self.worker)

    def _wait_for_last_save(self) -> None:
        """Block briefly until the previous move is on disk."""
        # Otherwise a kill could lose two moves that were made within milliseconds of each other.
        if self._saver:
            self._saver.wait_until_written(0.03 if self.match.game.real_time else 0.5)

    def _set_save_error(self, cause: str | None) -> None:
        """Record why saving has failed, or None if it works again, and tell the screen."""
        self.save_error = cause
        self.on_save_error()


AnySession = Session[Any, Any]

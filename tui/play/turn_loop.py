"""Runs a game that is played in turns, by asking each seat's controller for its moves."""

import asyncio
from typing import Any, Generic, Protocol

import anyio

from ai.bot import bot_seed
from engine.game import Move, View
from engine.setup import Seat
from tui.play.controllers import MoveRequest
from tui.play.session import Session

_DISK_TIMEOUT = 2.0
"""The seconds after which a disk that does not answer stops holding the game up."""


class Pacing(Protocol):
    """Tells the turn loop when it may make a move, and how fast. A game's screen provides it."""

    @property
    def is_active(self) -> bool:
        """Whether the player can see the game. No move is made while they cannot."""

    def delay(self, seat: Seat, move: Any) -> float:
        """Return the least number of seconds before the seat's move is made, thinking included."""

    def time_to_think(self, seat: Seat) -> float:
        """Return the number of seconds after which that seat's search is cut short."""


class TurnLoop(Generic[Move, View]):
    """Asks the controller whose turn it is for a move, pauses, and submits it.

    It runs on the event loop, as the person's own moves do, so it needs no lock.
    """

    def __init__(self, session: Session[Move, View]) -> None:
        self._session = session
        self._woken = asyncio.Event()
        self._hurried = False
        self._searching = True
        session.match.subscribe(self.wake)

    def wake(self) -> None:
        """Make the loop check again for a move to make, as when the screen comes back into view."""
        self._woken.set()

    def hurry(self, search: bool = True) -> None:
        """Skip the pauses between moves until the player's next decision.

        If `search` is False, the bots also make rule-based moves instead of searching.
        """
        self._hurried, self._searching = True, search
        self.wake()

    async def run(self, pacing: Pacing) -> None:
        """Keep the game moving until this task is cancelled."""
        while True:
            self._woken.clear()
            if not (pacing.is_active and await self._step(pacing)):
                await self._woken.wait()

    async def _step(self, pacing: Pacing) -> bool:
        """Try to make one move. Return False if the loop should wait until it is woken."""
        session, match = self._session, self._session.match
        if session.mode.has_stopped or not (movers := match.movers()):
            return False
        revision, started = match.revision, anyio.current_time()
        seat = next((seat for seat in movers if seat in session.people), movers[0])
        controller = session.controllers[seat]
        seconds = pacing.time_to_think(seat) if controller.searches else None
        seed = bot_seed(match, seat, len(match.log))
        request = MoveRequest(match.view(seat), seed, seconds, is_skipped=not self._searching)
        answer = await controller.answer(request)
        if answer.move is None:
            self._hurried, self._searching = False, True
            return False
        with anyio.CancelScope(deadline=started + pacing.delay(seat, answer.move)):
            while not self._hurried and match.revision == revision:
                self._woken.clear()
                await self._woken.wait()
        with anyio.move_on_after(_DISK_TIMEOUT):
            await session.saved()  # So that a kill loses at most one move.
        await anyio.sleep(0)
        if match.revision == revision and pacing.is_active:  # Otherwise the answer is stale.
            controller.remember_plan(answer.plan)
            session.record.note_stand_in(seat, answer.is_stand_in)
            session.submit(seat, answer.move, automatic=seat in session.people)
        return True

"""Makes the moves of a turn-based game that the player does not make."""

import asyncio
from collections.abc import Hashable
from typing import Generic, Protocol

import anyio

from ai.bot import Answer, Question, bot_seed, think_quickly
from engine.game import Move, View
from engine.setup import Seat
from tui.lesson import Lesson
from tui.session import Session
from tui.worker import Worker

_DISK_PATIENCE = 2.0
"""Seconds after which a disk that does not answer stops holding the game up."""


class Host(Protocol[Move]):
    """What the driver asks of the screen."""

    @property
    def is_active(self) -> bool: ...

    def automatic_move(self) -> Move | None: ...

    def delay(self, seat: Seat, move: Move) -> float: ...

    def time_to_think(self, seat: Seat) -> float: ...


class Driver(Generic[Move, View]):
    def __init__(
        self, session: Session[Move, View], worker: Worker, host: Host[Move], lesson: Lesson | None
    ) -> None:
        self._session = session
        self._match = session.match
        self._worker = worker
        self._host = host
        self._lesson = lesson
        self._plans: dict[Seat, Hashable] = {}
        self._woken = asyncio.Event()
        self._hurried = False
        self._searching = True

    def wake(self) -> None:
        """Something changed: the match, or what the host would answer."""
        self._woken.set()

    def hurry(self, search: bool = True) -> None:
        """Drops the pauses until the player has a decision; without `search`, the searches too."""
        self._hurried, self._searching = True, search
        self.wake()

    def forget(self) -> None:
        """After an undo or a change of level, the bots' plans no longer stand."""
        self._plans.clear()

    async def run(self) -> None:
        while True:
            self._woken.clear()
            if not (self._host.is_active and await self._step()):
                await self._woken.wait()

    async def _step(self) -> bool:
        """Tries for one move. Says whether there was any to try for."""
        session, match = self._session, self._match
        if not (movers := match.movers()):
            return False
        revision, started = match.revision, anyio.current_time()
        seat = session.seat if session.seat in movers else movers[0]
        answer = await self._decide(seat)
        if answer.move is None:
            self._hurried, self._searching = False, True
            return False
        with anyio.CancelScope(deadline=started + self._host.delay(seat, answer.move)):
            while not self._hurried and match.revision == revision:
                self._woken.clear()
                await self._woken.wait()
        with anyio.move_on_after(_DISK_PATIENCE):
            await session.saved()
        await anyio.sleep(0)
        if match.revision == revision and self._host.is_active:
            self._plans[seat] = answer.plan
            session.submit(seat, answer.move, automatic=seat == session.seat)
        return True

    async def _decide(self, seat: Seat) -> Answer:
        session, match = self._session, self._match
        if self._lesson and (step := self._lesson.step(match)):
            return Answer(None if step.say else match.parse(step.move))
        settings = session.record.bot(seat)
        if seat == session.seat or settings is None:
            return Answer(self._host.automatic_move())
        question = Question(
            game=match.game.name,
            seat=seat,
            view=match.view(seat),
            settings=settings,
            seed=bot_seed(match, seat, len(match.log)),
            plan=self._plans.get(seat),
            seconds=self._host.time_to_think(seat),
        )
        return await self._worker.think(question) if self._searching else think_quickly(question)

"""Makes the opponents' moves in a turn-based game, and the player's automatic ones."""

import asyncio
from collections.abc import Hashable
from typing import Generic, Protocol

import anyio

from ai.bot import Answer, Question, bot_seed, think_quickly
from engine.game import Move, View
from engine.setup import Seat
from tui.play.session import Session
from tui.play.tutorial import Tutorial
from tui.play.worker import SearchWorker

_DISK_TIMEOUT = 2.0
"""Seconds after which a disk that does not answer stops holding the game up."""


class TurnScreen(Protocol[Move]):
    """What the loop asks of the game's screen. `MatchScreen` explains each method."""

    @property
    def is_active(self) -> bool: ...

    def automatic_move(self) -> Move | None: ...

    def delay(self, seat: Seat, move: Move) -> float: ...

    def time_to_think(self, seat: Seat) -> float: ...


class TurnLoop(Generic[Move, View]):
    """Waits until a move is due, gets it from a bot or a script, pauses, and submits it."""

    def __init__(
        self,
        session: Session[Move, View],
        worker: SearchWorker,
        screen: TurnScreen[Move],
        tutorial: Tutorial | None,
    ) -> None:
        self._session = session
        self._match = session.match
        self._worker = worker
        self._screen = screen
        self._tutorial = tutorial
        self._plans: dict[Seat, Hashable] = {}
        self._woken = asyncio.Event()
        self._hurried = False
        self._searching = True

    def wake(self) -> None:
        """Call this when the match has changed, or what the screen would answer."""
        self._woken.set()

    def hurry(self, search: bool = True) -> None:
        """Skips the pauses until the player's next decision; without `search`, searches too."""
        self._hurried, self._searching = True, search
        self.wake()

    def forget_plans(self) -> None:
        """Drops the bots' plans, which an undo or a change of level makes stale."""
        self._plans.clear()

    async def run(self) -> None:
        while True:
            self._woken.clear()
            if not (self._screen.is_active and await self._step()):
                await self._woken.wait()

    async def _step(self) -> bool:
        """Tries to make one move. Returns False if the loop should wait to be woken."""
        session, match = self._session, self._match
        if not (movers := match.movers()):
            return False
        revision, started = match.revision, anyio.current_time()
        seat = session.seat if session.seat in movers else movers[0]
        if session.drill and (session.drill.is_over or seat != session.seat):
            return False
        answer = await self._decide(seat)
        if answer.move is None:
            self._hurried, self._searching = False, True
            return False
        with anyio.CancelScope(deadline=started + self._screen.delay(seat, answer.move)):
            while not self._hurried and match.revision == revision:
                self._woken.clear()
                await self._woken.wait()
        with anyio.move_on_after(_DISK_TIMEOUT):
            await session.saved()
        await anyio.sleep(0)
        if match.revision == revision and self._screen.is_active:
            self._plans[seat] = answer.plan
            session.submit(seat, answer.move, automatic=seat == session.seat)
        return True

    async def _decide(self, seat: Seat) -> Answer:
        session, match = self._session, self._match
        if self._tutorial and (step := self._tutorial.step(match)):
            return Answer(None if step.instruction else match.parse(step.move))
        settings = session.record.bot(seat)
        if seat == session.seat or settings is None:
            return Answer(self._screen.automatic_move())
        question = Question(
            game=match.game.name,
            seat=seat,
            view=match.view(seat),
            settings=settings,
            seed=bot_seed(match, seat, len(match.log)),
            plan=self._plans.get(seat),
            seconds=self._screen.time_to_think(seat),
        )
        return await self._worker.think(question) if self._searching else think_quickly(question)

"""The optional warning before a move that throws the game away."""

import asyncio
from collections.abc import Callable
from typing import Generic, TypeVar, TypeVarTuple

from ai.coach.analysis import Position, Verdict, safe_moves, warning
from ai.futures import Plan
from ai.processes import JobTimeoutError, WorkerError
from engine.game import Move, View
from engine.setup import Seat
from tui.play.jobs import run_job
from tui.play.session import Session

Result = TypeVar("Result")
Arguments = TypeVarTuple("Arguments")


class BlunderChecker(Generic[Move, View]):
    """Checks the player's moves for blunders before they are made.

    It finds the safe moves while the player thinks, so that those need no wait.
    """

    def __init__(self, session: Session[Move, View], seat: Seat) -> None:
        self._match, self._seat, self._worker = session.match, seat, session.worker
        self._revision: int | None = None
        self._search: asyncio.Task[list[Move] | None] | None = None
        self._last_check_failed = self._is_too_slow = False

    async def prepare(self, position: Position) -> None:
        """Work out in advance which of the player's moves need no warning in the present position.

        It is safe to call this again, or to cancel it.
        """
        await self._safe_moves(position)

    async def warning_for(self, position: Position, plan: Plan) -> Verdict | None:
        """Return the coach's verdict if the plan would throw the game away in the present position.

        Return None if it would not, if the game changed during the check, or if the check failed.
        """
        match, (move, *later_moves) = self._match, plan
        revision = match.revision
        if move not in match.moves(self._seat):
            return None
        if (safe := await self._safe_moves(position)) is None or (move in safe and not later_moves):
            return None
        verdict = await self._ask_coach(warning, position, plan)
        return verdict if match.revision == revision else None

    async def _safe_moves(self, position: Position) -> list[Move] | None:
        """Return the moves that need no warning, or None if the search for them failed."""
        if self._search is None or self._revision != self._match.revision:
            self._revision = self._match.revision
            self._search = asyncio.create_task(self._ask_coach(safe_moves, position))
        return await asyncio.shield(self._search)

    async def _ask_coach(
        self, job: Callable[[*Arguments], Result], *arguments: *Arguments
    ) -> Result | None:
        """Return the result of a job in the worker process, or tell the player why there is none.

        Once a job has taken too long, no more are tried, because every move would wait for one.
        """
        if self._is_too_slow:
            return None
        try:
            result = await run_job(self._worker, job, *arguments)
        except JobTimeoutError as error:
            self._is_too_slow = True
            self._worker.warn(f"The coach will give no more warnings in this game: {error}.")
            return None
        except WorkerError as error:
            if not self._last_check_failed:
                self._worker.warn(f"The coach cannot check your moves: {error}.")
            self._last_check_failed = True
            return None
        self._last_check_failed = False
        return result

"""The optional warning before a move that throws the game away."""

import asyncio
from typing import Generic

from ai.catalog import strategy_for
from ai.coach.analysis import Position, judge, safe_moves
from ai.coach.wording import percent, percent_after
from engine.game import Move, View
from engine.text import printable
from tui.play.jobs import run_job
from tui.play.session import Session
from tui.play.worker import WorkerLostError


class BlunderChecker(Generic[Move, View]):
    """Finds the sound moves while the player thinks, so that those go through at once."""

    def __init__(self, session: Session[Move, View]) -> None:
        self._match, self._seat, self._worker = session.match, session.seat, session.worker
        self._revision: int | None = None
        self._finding: asyncio.Task[list[Move] | None] | None = None

    async def prepare(self) -> None:
        """Starts on the position while the player thinks. It may be called again, or cancelled."""
        await self._safe_moves()

    async def warning_for(self, move: Move, *onward: Move) -> str | None:
        """The warning against a plan, if it is ruinous and the position still stands."""
        match = self._match
        revision, position = match.revision, Position.of(match, self._seat)
        if move not in match.moves(self._seat):
            return None
        if (safe := await self._safe_moves()) is None or (move in safe and not onward):
            return None
        try:
            verdict = await run_job(self._worker, judge, position, (move, *onward))
        except WorkerLostError:
            return None
        if match.revision != revision or not verdict.deserves_warning:
            return None
        before, after = percent(verdict.chance), percent_after(verdict.chance, verdict.loss)
        stake = strategy_for(position.game).stake
        drop = f"This takes your chance to win the {stake} from {before} to {after}."
        return printable(f"{drop} {verdict.con} Better: {verdict.best}.")

    async def _safe_moves(self) -> list[Move] | None:
        if self._finding is None or self._revision != self._match.revision:
            self._revision = self._match.revision
            self._finding = asyncio.create_task(self._find(Position.of(self._match, self._seat)))
        return await asyncio.shield(self._finding)

    async def _find(self, position: Position) -> list[Move] | None:
        try:
            return await run_job(self._worker, safe_moves, position)
        except WorkerLostError:
            return None

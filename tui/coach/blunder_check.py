"""The optional warning before a move that throws the game away."""

import asyncio
from typing import Generic

from ai.catalog import strategy_for
from ai.coach.analysis import Decision, Option, Verdict, advise, compare
from ai.search.effort import Effort
from engine.game import Move, View
from tui.coach.jobs import run_job
from tui.coach.wording import describe_move, percent
from tui.play.session import Session
from tui.play.worker import SearchWorker, WorkerLostError

_FIRST_ESTIMATE = Effort(400, 0.3, seed=0)
_SECOND_ESTIMATE = Effort(600, 0.2, seed=1_000_000)
_HARMLESS = 0.03
"""A move that loses less than this by the first estimate passes without a second one."""


class BlunderChecker(Generic[Move, View]):
    """Estimates every move while the player thinks, and takes a second look at a bad one."""

    def __init__(self, session: Session[Move, View], worker: SearchWorker) -> None:
        self._match, self._seat, self._worker = session.match, session.seat, worker
        self._revision: int | None = None
        self._estimating: asyncio.Task[list[Option]] | None = None

    async def prepare(self) -> None:
        """Starts on the position while the player thinks. It may be called again, or cancelled."""
        await self._options()

    async def warning_for(self, move: Move) -> str | None:
        """The warning against a move, if it is clearly ruinous and the position still stands."""
        revision, decision = self._match.revision, Decision.facing(self._match, self._seat)
        if move not in decision.moves or not (options := await self._options()):
            return None
        if any(each.move == move and each.loss.mean < _HARMLESS for each in options):
            return None
        try:
            verdict = await run_job(
                self._worker, compare, decision, move, options[0].move, _SECOND_ESTIMATE
            )
        except WorkerLostError:
            return None
        unchanged = self._match.revision == revision
        return _warning(decision, verdict) if unchanged and verdict.throws_the_game else None

    async def _options(self) -> list[Option]:
        if self._estimating is None or self._revision != self._match.revision:
            self._revision = self._match.revision
            decision = Decision.facing(self._match, self._seat)
            self._estimating = asyncio.create_task(self._estimate(decision))
        return await asyncio.shield(self._estimating)

    async def _estimate(self, decision: Decision) -> list[Option]:
        if len(decision.moves) < 2:
            return []
        try:
            return await run_job(self._worker, advise, decision, _FIRST_ESTIMATE)
        except WorkerLostError:
            return []


def _warning(decision: Decision, verdict: Verdict) -> str:
    game, view = decision.game, decision.view
    played, better = (describe_move(game, view, o.move) for o in (verdict.played, verdict.better))
    return (
        f'"{played}" leaves you {percent(verdict.played.chance.mean)} to win '
        f'the {strategy_for(game).stake}. "{better}" keeps {percent(verdict.better.chance.mean)}.'
    )

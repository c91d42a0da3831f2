"""The optional warning before a move that throws the game away."""

import asyncio
from typing import Generic

from ai.catalog import strategy_for
from ai.coach.analysis import Decision, Option, Verdict, advise, compare
from ai.search.effort import Effort
from engine.game import Move, View
from tui.coach.asking import ask, described, percent
from tui.session import Session
from tui.worker import Worker, WorkerLostError

_IN_ADVANCE = Effort(400, 0.3, seed=0)
_TO_BE_SURE = Effort(600, 0.2, seed=1_000_000)
_HARMLESS = 0.03
"""A loss, by the look in advance, that is let through without a second one."""


class Lookout(Generic[Move, View]):
    def __init__(self, session: Session[Move, View], worker: Worker) -> None:
        self._match, self._seat, self._worker = session.match, session.seat, worker
        self._revision: int | None = None
        self._weighing: asyncio.Task[list[Option]] | None = None

    async def prepare(self) -> None:
        """Weighs the position while the player thinks. It may be called again, or cancelled."""
        await self._options()

    async def objection(self, move: Move) -> str | None:
        """The warning against a move, if it is clearly ruinous and the position still stands."""
        revision, decision = self._match.revision, Decision.facing(self._match, self._seat)
        if move not in decision.moves or not (options := await self._options()):
            return None
        if any(each.move == move and each.loss.mean < _HARMLESS for each in options):
            return None
        try:
            verdict = await ask(self._worker, compare, decision, move, options[0].move, _TO_BE_SURE)
        except WorkerLostError:
            return None
        stands = self._match.revision == revision
        return _warning(decision, verdict) if stands and verdict.throws_the_game else None

    async def _options(self) -> list[Option]:
        if self._weighing is None or self._revision != self._match.revision:
            self._revision = self._match.revision
            decision = Decision.facing(self._match, self._seat)
            self._weighing = asyncio.create_task(self._weigh(decision))
        return await asyncio.shield(self._weighing)

    async def _weigh(self, decision: Decision) -> list[Option]:
        if len(decision.moves) < 2:
            return []
        try:
            return await ask(self._worker, advise, decision, _IN_ADVANCE)
        except WorkerLostError:
            return []


def _warning(decision: Decision, verdict: Verdict) -> str:
    game, view, played, better = decision.game, decision.view, verdict.played, verdict.better
    return (
        f'"{described(game, view, played.move)}" leaves you {percent(played.chance.mean)} to win '
        f'the {strategy_for(game).stake}. "{described(game, view, better.move)}" keeps '
        f"{percent(better.chance.mean)}."
    )

"""The bot in real time: it looks at the table, thinks, and acts after its reaction time."""

import asyncio
from collections.abc import Hashable
from dataclasses import dataclass, replace
from random import Random

from ai.bot import Answer, Question, bot_seed, think, think_quickly
from ai.games.brawl.bots.reflexes import Reflexes
from engine.games.brawl.state import Move, View
from engine.setup import BotSettings
from tui.play.session import Session
from tui.play.worker import SearchWorker

_SEARCH_SHARE = 0.65
"""The search's share of the reaction time left. The rest lets its answer get back in time."""


@dataclass
class _Decision:
    """A question that the bot is thinking about, and the search's answer once it has come."""

    question: Question
    answer: Answer | None = None


class RealTimeOpponent:
    def __init__(self, session: Session[Move, View], worker: SearchWorker) -> None:
        self.searched = self.late = 0
        """How many of its decisions the search made in time, and how many it did not."""
        self._session, self._match, self._worker = session, session.match, worker
        self._seat = 1 - session.seat
        self._looks = 0
        self._decision: _Decision | None = None
        self._plan: Hashable = None
        self._asked = asyncio.Event()
        rng = Random(bot_seed(self._match, self._seat, -len(self._match.log) - 1))
        self._reflexes = Reflexes(self._match, self._seat, self._settings(), rng)

    @property
    def due(self) -> int:
        return self._reflexes.due

    def tick(self, now: int) -> None:
        """Acts if it is due, then looks again, without ever waiting.

        A pause does not restart a reaction, or a player could keep the bot from moving by pausing.
        """
        if self._decision and now >= self.due:
            decision, self._decision = self._decision, None
            self._reflexes.act(self._decide(decision), now)
        if self._decision is None and self._can_play():
            self._look(now)

    def forget(self) -> None:
        """Drops the decision in hand, when its round is over."""
        self._decision = None

    async def search(self) -> None:
        """Sends the newest question to the worker, for ever. An answer that is late goes unused."""
        while True:
            await self._asked.wait()
            self._asked.clear()
            if decision := self._decision:
                seconds = _SEARCH_SHARE * max(0, self.due - self._session.clock.ms) / 1000
                question = replace(decision.question, seconds=seconds)
                decision.answer = await self._worker.think(question)

    def _settings(self) -> BotSettings:
        return self._session.record.bot(self._seat) or BotSettings()

    def _can_play(self) -> bool:
        return bool(self._match.moves(self._seat)) and not self._match.view(self._seat).round_over

    def _look(self, now: int) -> None:
        match, seat = self._match, self._seat
        self._looks += 1
        settings = self._reflexes.settings = self._settings()
        seed = bot_seed(match, seat, len(match.log)) + self._looks
        view = self._reflexes.look(now)
        self._decision = _Decision(
            Question(match.game.name, seat, view, settings, seed, self._plan)
        )
        if settings.kind == "search":
            self._asked.set()

    def _decide(self, decision: _Decision) -> Move | None:
        if decision.question.settings.kind != "search":
            answer = think(decision.question)
        elif decision.answer:
            answer = decision.answer
            self.searched += 1
        else:
            answer = think_quickly(decision.question)
            self.late += 1
        self._plan = answer.plan
        move: Move | None = answer.move
        return move

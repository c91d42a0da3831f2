"""The opponent in real time: it looks, thinks in the worker, and acts when its reaction is up."""

import asyncio
from dataclasses import dataclass, replace
from random import Random

from ai.bot import Answer, Question, bot_seed, think, think_quickly
from ai.games.brawl.reflexes import Reflexes
from engine.games.brawl.state import Move, View
from engine.setup import BotSettings
from tui.session import Session
from tui.worker import Worker

_SEARCH_SHARE = 0.65
"""Of the time left in a reaction. The rest is for the answer's way back on a busy machine."""


@dataclass
class _Thought:
    question: Question
    answer: Answer | None = None


class Opponent:
    def __init__(self, session: Session[Move, View], worker: Worker) -> None:
        self.searched = self.late = 0
        """How many of its decisions the search made in time, and how many it did not."""
        self._session, self._match, self._worker = session, session.match, worker
        self._seat = 1 - session.seat
        self._looks = 0
        self._thought: _Thought | None = None
        self._asked = asyncio.Event()
        rng = Random(bot_seed(self._match, self._seat, -len(self._match.log) - 1))
        self._reflexes = Reflexes(self._match, self._seat, self._settings(), rng)

    @property
    def due(self) -> int:
        return self._reflexes.due

    def tick(self, now: int) -> None:
        """Never waits. A pause leaves a reaction running, or pausing would starve the bot."""
        if self._thought and now >= self.due:
            thought, self._thought = self._thought, None
            self._reflexes.act(self._decide(thought), now)
        if self._thought is None and self._can_play():
            self._look(now)

    def forget(self) -> None:
        """The round is over, and what it saw with it."""
        self._thought = None

    async def search(self) -> None:
        """Takes the newest question to the worker. A late answer is left to finish, and unused."""
        while True:
            await self._asked.wait()
            self._asked.clear()
            if thought := self._thought:
                seconds = _SEARCH_SHARE * max(0, self.due - self._session.clock.ms) / 1000
                question = replace(thought.question, seconds=seconds)
                thought.answer = await self._worker.think(question)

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
        self._thought = _Thought(Question(match.game.name, seat, view, settings, seed))
        if settings.kind == "search":
            self._asked.set()

    def _decide(self, thought: _Thought) -> Move | None:
        if thought.question.settings.kind != "search":
            answer = think(thought.question)
        elif thought.answer:
            answer = thought.answer
            self.searched += 1
        else:
            answer = think_quickly(thought.question)
            self.late += 1
        move: Move | None = answer.move
        return move

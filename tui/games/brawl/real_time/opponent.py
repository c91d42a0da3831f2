"""Times the opponent's seat in real time: it looks, thinks, and acts after its reaction time."""

import asyncio
from dataclasses import dataclass
from random import Random

from ai.bot import Answer, bot_seed
from ai.games.brawl.bots.reflexes import Reflexes
from engine.games.brawl.state import Move, View
from engine.setup import BotSettings
from tui.play.controllers import MoveRequest
from tui.play.session import Session

_SEARCH_SHARE = 0.65
"""The share of the remaining reaction time that a search gets, leaving time for its answer."""


@dataclass
class _Decision:
    """A request that the controller is thinking about, and its search's answer once it has come."""

    request: MoveRequest
    answer: Answer | None = None


class RealTimeOpponent:
    """Asks the opponent's controller for moves, and makes each one when its reaction is due."""

    def __init__(self, session: Session[Move, View]) -> None:
        self.searched = self.late = 0
        """The numbers of decisions for which the search answered in time, and too late."""
        self._session, self._match = session, session.match
        self._seat = 1 - session.seat
        self._controller = session.controllers[self._seat]
        self._looks = 0
        self._decision: _Decision | None = None
        self._asked = asyncio.Event()
        rng = Random(bot_seed(self._match, self._seat, -len(self._match.log) - 1))
        self._reflexes = Reflexes(self._match, self._seat, self._settings(), rng)

    @property
    def due(self) -> int:
        """The time on the game's clock, in milliseconds, at which the opponent next acts."""
        return self._reflexes.due

    def tick(self, now: int) -> None:
        """Act if a reaction is due, then look at the table again. This never waits.

        A pause does not restart a reaction, or a player could keep the bot from moving by pausing.
        """
        if self._decision and now >= self.due:
            decision, self._decision = self._decision, None
            self._reflexes.act(self._decide(decision), now)
        if self._decision is None and self._can_play():
            self._look(now)

    def forget(self) -> None:
        """Drop the decision in hand, when its round is over."""
        self._decision = None

    async def search(self) -> None:
        """Keep the controller searching on the newest request, until this task is cancelled."""
        while True:
            await self._asked.wait()
            self._asked.clear()
            if decision := self._decision:
                seconds = _SEARCH_SHARE * max(0, self.due - self._session.clock.ms) / 1000
                request = decision.request._replace(seconds=seconds)
                decision.answer = await self._controller.answer(request)

    def _settings(self) -> BotSettings:
        return self._session.record.bot(self._seat) or BotSettings()

    def _can_play(self) -> bool:
        return bool(self._match.moves(self._seat)) and not self._match.view(self._seat).round_over

    def _look(self, now: int) -> None:
        self._looks += 1
        self._reflexes.settings = self._settings()
        seed = bot_seed(self._match, self._seat, len(self._match.log)) + self._looks
        self._decision = _Decision(MoveRequest(self._reflexes.start_reaction(now), seed))
        if self._controller.searches:
            self._asked.set()

    def _decide(self, decision: _Decision) -> Move | None:
        if self._controller.searches:
            self.searched += decision.answer is not None
            self.late += decision.answer is None
        answer = decision.answer or self._controller.answer_at_once(decision.request)
        self._controller.remember_plan(answer.plan)
        move: Move | None = answer.move
        return move

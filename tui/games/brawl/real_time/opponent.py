"""Times the computer's moves in real time, so that each follows a human-like reaction time."""

import asyncio
from dataclasses import dataclass, replace
from random import Random

from ai.bot import Answer, Question, bot_seed, think_quickly
from ai.games.brawl.bots.reflexes import Reflexes
from engine.games.brawl.state import STOP, Move, View
from engine.match import Command
from engine.setup import BotSettings
from tui.play.controllers import MoveRequest
from tui.play.session import Session

_SEARCH_SHARE = 0.65
"""The fraction of the time until the bot must move that its search may use.

The remainder lets the answer arrive from the worker in time.
"""
_EXCUSED_LATE = 5
"""The number of late searches that never lower a game's level, such as while the worker starts."""
_HURRIED_SPEED = 0.4
"""The most seconds that a bot takes over a card while the player has none that they can play."""


@dataclass
class _Decision:
    """One pending decision of the bot: the request for a move, and the answer once it arrives."""

    request: MoveRequest
    answer: Answer | None = None


class RealTimeOpponent:
    """The computer player of a real-time match, which moves after a human-like reaction time."""

    def __init__(self, session: Session[Move, View]) -> None:
        self.searched = self.late = 0
        """The numbers of decisions for which the search answered in time, and too late."""
        self._session, self._match = session, session.match
        self._seat = 1 - session.people[0]
        self._controller = session.controllers[self._seat]
        self._decisions_started = 0
        self._decision: _Decision | None = None
        self._asked = asyncio.Event()
        rng = Random(bot_seed(self._match, self._seat, -len(self._match.log) - 1))
        self._reflexes = Reflexes(self._match, self._seat, self._settings(), rng)

    @property
    def due(self) -> int:
        """The time on the game's clock, in milliseconds, at which the opponent next acts."""
        return self._reflexes.due

    def tick(self, now: int) -> None:
        """Make the opponent's move if it is due, then start its next decision. Never wait.

        `now` is the time on the game's clock, in milliseconds. A pause does not restart the
        reaction time, or a player could keep the bot from moving by pausing.
        """
        if self._decision and now >= self.due:
            if self._controller.is_waited_for and not self._decision.answer:
                return
            decision, self._decision = self._decision, None
            if self._agrees_to_stop(decision.request.seed):
                self._match.submit(Command(self._seat, STOP), now)
            else:
                self._reflexes.act(self._decide(decision), now)
        if self._decision is None and self._can_play():
            self._start_decision(now)

    def drop_decision(self) -> None:
        """Drop the decision that the opponent is working on, because its round is over."""
        self._decision = None

    async def search(self) -> None:
        """Run the bot's search for each new decision and store its answer, until cancelled."""
        while True:
            await self._asked.wait()
            self._asked.clear()
            if decision := self._decision:
                seconds = _SEARCH_SHARE * max(0, self.due - self._session.clock.ms) / 1000
                request = decision.request._replace(seconds=seconds)
                decision.answer = await self._controller.answer(request)
                # A failure that comes late counts too, since a rule-based move was made by then.
                if decision.answer.is_stand_in and not self._match.outcome:
                    self._session.record.note_stand_in(self._seat)

    def _settings(self) -> BotSettings:
        """Return the opponent bot's current settings, which the player may change mid-game."""
        return self._session.record.bot(self._seat) or BotSettings()

    def _can_play(self) -> bool:
        """Return whether the round is in progress and the opponent has a legal move."""
        return bool(self._match.moves(self._seat)) and not self._match.view(self._seat).round_over

    def _start_decision(self, now: int) -> None:
        """Start the opponent's reaction time, and have it think about the table as it is now."""
        self._decisions_started += 1
        settings = self._settings()
        # Its pace cannot matter to a player with no move, who would only wait. A search needs time.
        if not (self._match.moves(1 - self._seat) or self._controller.searches):
            settings = replace(settings, speed=min(settings.speed, _HURRIED_SPEED))
        self._reflexes.settings = settings
        seed = bot_seed(self._match, self._seat, len(self._match.log)) + self._decisions_started
        self._decision = _Decision(MoveRequest(self._reflexes.start_reaction(now), seed))
        if self._controller.searches:
            self._asked.set()

    def _agrees_to_stop(self, seed: int) -> bool:
        """Return whether the player has offered to stop, and the bot would agree as things stand.

        The bot has usually chosen its card before the offer, and playing it would withdraw the
        offer unseen. It thinks again without a search and otherwise keeps its choice, so an offer
        neither delays nor weakens it. A player's own bot has no such quick answer.
        """
        view = self._match.view(self._seat)
        if not view.offers[1 - self._seat] or self._controller.is_waited_for:
            return False
        careful = replace(self._settings(), mistakes=0)  # A weak bot would overlook most offers.
        question = Question(self._match.game.name, self._seat, view, careful, seed)
        return bool(think_quickly(question).move == STOP)

    def _decide(self, decision: _Decision) -> Move | None:
        """Return the move that the bot's search chose, or a quick one if it was too slow."""
        if self._controller.searches:
            self.searched += decision.answer is not None
            self.late += decision.answer is None
            if self.late > max(_EXCUSED_LATE, self.searched / 4):
                self._session.record.note_stand_in(self._seat)
        answer = decision.answer or self._controller.answer_at_once(decision.request)
        self._controller.remember_plan(answer.plan)
        move: Move | None = answer.move
        return move

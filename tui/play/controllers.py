"""A controller chooses the moves of one seat. It is a person, a bot or a script."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ai.bot import Answer, Question, check_kind, think, think_quickly
from ai.levels import bot_named
from engine.match import AnyMatch
from engine.setup import BotSettings, Seat
from saves.record import Record
from saves.store import Store
from tui.play.modes.mode import ScriptedMove
from tui.play.worker import SearchWorker


class MoveRequest(NamedTuple):
    """What the game's loop tells a controller, such as a bot, when it asks for a move."""

    view: Any
    """The game as the seat that is to move sees it."""
    seed: int
    """The seed of a bot's random choices for this move."""
    seconds: float | None = None
    """The time limit for a search."""
    is_skipped: bool = False
    """Whether the player is skipping to the end, so that every bot makes its rule-based move."""


class Controller(ABC):
    """Chooses the moves of one seat. An `Answer` whose move is None means that it is waiting."""

    is_waited_for = False
    """Whether a real-time game waits for a late `answer`, and never calls `answer_at_once`."""

    @property
    def searches(self) -> bool:
        """Whether this is a bot whose `answer` takes time to find, as a search does."""
        return False

    @property
    def failure(self) -> str:
        """The error after which Normal took this seat from a player's own bot, if any."""
        return ""

    @abstractmethod
    def answer_at_once(self, request: MoveRequest) -> Answer:
        """Return the seat's move without waiting for a search."""

    async def answer(self, request: MoveRequest) -> Answer:
        """Return the seat's move, searching for it first if this is a bot that searches."""
        return self.answer_at_once(request)

    def remember_plan(self, plan: Hashable) -> None:  # noqa: B027
        """Keep the series of moves that a bot has begun, so that it can go on with them next time.

        A `plan` of None drops the one that was kept.
        """


class Person(Controller):
    """The person at the keyboard, who submits their own moves through a `PlayerSeat`."""

    def __init__(self) -> None:
        self.automatic_move: Callable[[], Any] = lambda: None
        """A function that returns a move needing no decision, such as a forced pass, or None."""

    def answer_at_once(self, request: MoveRequest) -> Answer:
        """Return a move that needs no decision, such as a forced pass, or else an empty answer.

        An empty answer means that the game must wait for the person to move.
        """
        return Answer(self.automatic_move())


class Bot(Controller):
    """A computer opponent. It reads its settings from the saved game, where they may change."""

    def __init__(self, record: Record, seat: Seat, worker: SearchWorker) -> None:
        """Create the seat's bot. Raise `SetupError` if the game has no such kind of bot."""
        self._record, self._seat, self._worker = record, seat, worker
        self._game = record.match.game.name
        self._plan: Hashable = None
        check_kind(self._game, self.settings)

    @property
    def settings(self) -> BotSettings:
        settings = self._record.bot(self._seat)
        assert settings is not None
        return settings

    @property
    def searches(self) -> bool:
        return self.settings.kind == "search"

    def answer_at_once(self, request: MoveRequest) -> Answer:
        return (think_quickly if self.searches else think)(self._question(request))

    async def answer(self, request: MoveRequest) -> Answer:
        question = self._question(request)
        return think_quickly(question) if request.is_skipped else await self._worker.think(question)

    def remember_plan(self, plan: Hashable) -> None:
        self._plan = plan

    def _question(self, request: MoveRequest) -> Question:
        """Return all that the bot needs to choose a move, in a form to send to the worker."""
        view, seed, seconds, _ = request
        return Question(self._game, self._seat, view, self.settings, seed, self._plan, seconds)


class OwnBot(Controller):
    """A bot that the player wrote, which is looked up by name in their `bots` folder."""

    is_waited_for = True

    def __init__(self, record: Record, seat: Seat, worker: SearchWorker, store: Store) -> None:
        self._match, self._seat, self._bots = record.match, seat, worker.own_bots
        settings = record.bot(seat)
        assert settings is not None
        self._name = settings.level
        self._store = store
        self._bots.begin_game()

    @property
    def searches(self) -> bool:
        return True

    @property
    def failure(self) -> str:
        return self._bots.failures.get(self._name, "")

    def answer_at_once(self, request: MoveRequest) -> Answer:
        """Return the move of Normal, which stands in. The player's code never runs here."""
        return replace(think_quickly(self._question(request)), is_stand_in=True)

    async def answer(self, request: MoveRequest) -> Answer:
        may_wait = self._match.game.is_timed(self._match.setup.options)
        answer = await self._bots.think(self._store, self._name, self._question(request), may_wait)
        return answer or self.answer_at_once(request)

    def _question(self, request: MoveRequest) -> Question:
        game = self._match.game.name
        return Question(game, self._seat, request.view, bot_named(game, "normal"), request.seed)


class Script(Controller):
    """Makes the moves of a script, and waits at those that the player is told to make.

    It also waits once the script has run out, so an empty script is a seat that never moves.
    """

    def __init__(self, match: AnyMatch, moves: Sequence[ScriptedMove]) -> None:
        self._match, self._moves = match, moves

    @property
    def next_move(self) -> ScriptedMove | None:
        """The script's entry for the next move of the game, or None if the script has run out."""
        made = len(self._match.log)
        return self._moves[made] if made < len(self._moves) else None

    def answer_at_once(self, request: MoveRequest) -> Answer:
        """Return the next scripted move, or no move if the player must make it or none is left."""
        step = self.next_move
        return Answer(self._match.parse(step.move) if step and not step.instruction else None)

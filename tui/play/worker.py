"""Runs the bots' searches in another process, since in a thread they would delay every key."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from importlib import import_module

from ai.bot import Answer, Question, think, think_quickly
from ai.catalog import strategy_for
from ai.timed_worker import TimedWorker
from engine.errors import CardJungleError
from tui.play.own_bots import OwnBots

_GRACE_SECONDS = 10.0
"""How long a search may run past its own time limit before it is stopped."""
_WARM_UP_SECONDS = 20.0


class SearchWorker(TimedWorker):
    """The worker for searches and the coach. It also keeps the processes of the player's bots."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        """Create the worker, whose process starts when needed. `warn` shows a warning."""
        super().__init__()
        self.warn = warn
        self._last_search_failed = False
        self.own_bots = OwnBots(warn)

    async def close(self) -> None:
        await super().close()
        await self.own_bots.close()

    async def warm_up(self, game: str) -> None:
        """Start the process and import the game's bots, so that the first search is not slow."""
        with suppress(CardJungleError):  # The first search reports the failure.
            await self.run(_import_bots, game, seconds=_WARM_UP_SECONDS)

    async def think(self, question: Question) -> Answer:
        """Return a bot's choice of move, using the worker process if the bot searches.

        If the search fails, tell the player why, and return the rule-based move as a stand-in.
        """
        if question.settings.kind != "search":
            return think(question)
        try:
            answer = await self.run(
                think, question, seconds=(question.seconds or 0) + _GRACE_SECONDS
            )
        except CardJungleError as error:
            if not self._last_search_failed:
                self.warn(f"The opponent could not search, so it made a rule-based move: {error}.")
            self._last_search_failed = True
            return replace(think_quickly(question), is_stand_in=True)
        self._last_search_failed = False
        return answer


def _import_bots(game: str) -> None:
    strategy_for(game)
    import_module("ai.evaluator.network")  # It imports numpy, which is slow to load.

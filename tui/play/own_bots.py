"""Runs the bots in the player's `bots` folder for the game that is open."""

from collections.abc import Callable
from pathlib import Path

from ai.bot import Answer, Question
from ai.own_bot import BotProcess
from engine.errors import CardJungleError
from saves.bots import find_bot
from saves.store import Store


class OwnBots:
    """Keeps a process for each of the player's bots, and reports a bot's failure once a game."""

    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._processes: dict[Path, BotProcess] = {}
        self._in_play: dict[str, BotProcess] = {}
        self.failures: dict[str, str] = {}
        """The error of each bot that has failed in this game, by its name."""

    def begin_game(self) -> None:
        """Have every bot looked up and loaded afresh, so that a mended one plays again."""
        self._in_play.clear()
        self.failures.clear()

    async def think(
        self, store: Store, name: str, question: Question, may_wait: bool
    ) -> Answer | None:
        """Return the named bot's answer, or None if it is missing or has failed in this game."""
        if name in self.failures:
            return None
        try:
            if name not in self._in_play:
                file = find_bot(store, name)
                self._in_play[name] = self._processes.setdefault(file, BotProcess(file, name))
                self._in_play[name].begin_game()
            return await self._in_play[name].think(question, may_wait)
        except CardJungleError as error:
            self.failures[name] = str(error)
            self._warn(f"{error}. Normal plays in its place.")
            return None

    async def close(self) -> None:
        for process in self._processes.values():
            await process.close()

"""Asks a player's own bot for its moves. docs/bots.md says how to write one.

Each file runs in a worker process that does nothing else, and is sent only views and moves. So
whatever the bot changes, prints or breaks, it cannot touch the game or learn a hidden card from it.
"""

from collections.abc import Callable
from pathlib import Path
from random import Random
from typing import Any

from ai import bot_file
from ai.bot import Answer, Question
from ai.processes import JobTimeoutError, WorkerError
from ai.timed_worker import TimedWorker
from engine.catalog import game_named
from engine.errors import CardJungleError
from engine.setup import Seat

SECONDS_TO_ANSWER = 10.0
"""How long a bot may take to load, and then over each move."""


class BotError(CardJungleError):
    """A player's own bot has failed. The message names its file and the cause."""


class BotProcess:
    """The process in which one file plays, in any number of seats."""

    def __init__(self, file: Path, name: str, show: Callable[[str], object] | None = None) -> None:
        """`name` stands for the file in errors, and `show` is given whatever the bot prints."""
        self._file, self._name, self._show = file.absolute(), name, show
        self._worker = TimedWorker()
        self._loaded: set[Seat] = set()
        self.moved: set[Seat] = set()
        """The seats in which the bot has chosen a move in this game, and not only waited."""

    def begin_game(self) -> None:
        """Have the file read and run again, so that the bot remembers nothing of another game."""
        self._loaded.clear()
        self.moved.clear()

    async def think(self, question: Question, may_wait: bool) -> Answer:
        """Return the bot's answer, which may be to wait only if `may_wait`, or raise `BotError`."""
        game, seat, seed = game_named(question.game), question.seat, question.seed
        moves = game.moves(game.guess(question.view, Random(0)), seat)
        if game.between_rounds(question.view):  # The only move is to deal.
            return Answer(moves[0])
        if seat not in self._loaded:
            await self._call("loading it", bot_file.load, seat, seed)
            self._loaded.add(seat)
        choice = await self._call(
            "choose", bot_file.ask, seat, seed, question.view, moves, may_wait
        )
        if choice is None:
            return Answer(None)
        self.moved.add(seat)
        return Answer(moves[choice])

    async def close(self) -> None:
        await self._worker.close()

    async def _call(self, what: str, job: Callable[..., bot_file.Reply], *rest: Any) -> int | None:
        """Run a job on the file, and return the index of any move that it chose."""
        try:
            reply = await self._worker.run(job, self._file, *rest, seconds=SECONDS_TO_ANSWER)
        except JobTimeoutError:
            reply = bot_file.Reply(fault=f"{what} took more than {SECONDS_TO_ANSWER:g} seconds")
        except WorkerError as error:
            reply = bot_file.Reply(fault=str(error))
        if reply.printed and self._show:
            self._show(reply.printed)
        if reply.fault:
            place = f"{self._name}, line {reply.line}" if reply.line else self._name
            raise BotError(f"{place}: {reply.fault}")
        return reply.choice

"""Goes through the player's finished games in the background, for the statistics and practice."""

import pickle
from collections import defaultdict
from collections.abc import Awaitable, Callable
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import anyio
from anyio import to_thread

from ai.coach.exercises import diagnose
from ai.coach.marks import SERIOUS_MARKS
from ai.coach.review import edition, error_rate, grade_of, review_positions_in_steps
from engine.catalog import GAMES
from engine.errors import CardJungleError
from saves import digests
from saves.digests import Digest, Error
from saves.record import Summary
from saves.store import Store
from tui.play.jobs import run_job
from tui.play.modes.lookup import mode_of
from tui.play.worker import SearchWorker, WorkerLostError


class Studied(NamedTuple):
    path: Path
    summary: Summary
    digest: Digest


class Habit(NamedTuple):
    name: str
    times: int
    loss: float
    """Each time, on average."""


class Study:
    def __init__(
        self,
        store: Store,
        worker: SearchWorker,
        is_playing: Callable[[], bool],
        spawn: Callable[[Callable[[], Awaitable[None]]], object],
    ) -> None:
        """`spawn` runs a job in the background, cancelling the one that it was last given."""
        self.store, self._worker, self._is_playing, self._spawn = store, worker, is_playing, spawn
        self._studied: list[Studied] = []
        self.waiting: int | None = None
        """How many games are still to be gone through; None until they are counted."""

    @property
    def status(self) -> str:
        if self.waiting is None:
            return "Looking for your games…"
        return f"Going through your games: {self.waiting} to go." if self.waiting else ""

    def games(self, game: str) -> list[Studied]:
        """The oldest first."""
        found = (each for each in self._studied if each.summary.game == game)
        return sorted(found, key=lambda each: each.summary.order)

    def habits(self, game: str) -> list[Habit]:
        """The dearest first, by what each has cost in all."""
        losses = defaultdict(list)
        for each in self.games(game):
            for error in each.digest.errors:
                losses[error.habit].append(error.loss)
        habits = [Habit(name, len(found), fmean(found)) for name, found in losses.items()]
        return sorted(habits, key=lambda habit: -habit.times * habit.loss)

    def start(self) -> None:
        """Start on any finished games that the coach has not been through."""
        self.waiting = None
        self._spawn(self.catch_up)

    async def catch_up(self) -> None:
        """The newest game first. It gives way to a game in play, and can be cancelled."""
        self._studied, waiting = await to_thread.run_sync(self._sort_out)
        for number, (path, summary) in enumerate(waiting):
            self.waiting = len(waiting) - number
            try:
                digest = await self._digest(path, summary)
            except CardJungleError:  # The list of saves says what is wrong with it.
                continue
            except WorkerLostError:
                break
            await to_thread.run_sync(digests.store, summary, digest)
            self._studied.append(Studied(path, summary, digest))
        self.waiting = 0

    def _sort_out(self) -> tuple[list[Studied], list[tuple[Path, Summary]]]:
        studied, waiting, seen = [], [], set()
        for listing in self.store.finished():
            summary = listing.summary
            if not summary or not mode_of(summary).is_studied or summary.score is None:
                continue
            if summary.id in seen or summary.game not in GAMES:
                continue
            seen.add(summary.id)
            if digest := digests.load(summary, edition()):
                studied.append(Studied(listing.path, summary, digest))
            else:
                waiting.append((listing.path, summary))
        return studied, waiting

    async def _digest(self, path: Path, summary: Summary) -> Digest:
        packed, seat = await self._run(_read, path)
        found = await review_positions_in_steps(packed, seat, self._run)
        decisions, errors = [each.decision for each in found if each.decision], []
        for each in decisions:
            if each.mark in SERIOUS_MARKS:
                diagnosis = await self._run(diagnose, packed, seat, each)
                errors.append(Error(each.position, each.loss, *diagnosis))
        grade = grade_of(summary.game, decisions)
        return Digest(edition(), error_rate(decisions), grade, tuple(errors))

    async def _run(self, job: Callable[..., Any], *arguments: object) -> Any:
        while self._is_playing():
            await anyio.sleep(1)
        return await run_job(self._worker, job, *arguments)


def _read(path: Path) -> tuple[bytes, int]:
    """In the worker, since playing a long game through would hold up the screen."""
    match = Store().read(path).match
    return pickle.dumps(match), match.setup.human or 0

"""Reviews the player's finished games in the background, for the statistics and practice."""

import pickle
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import cached_property
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

import anyio
from anyio import to_thread

from ai.coach.exercises import diagnose
from ai.coach.marks import SERIOUS_MARKS
from ai.coach.review import edition, error_rate, grade_of, review_positions_in_steps
from ai.processes import WorkerLostError
from engine.catalog import GAMES
from engine.errors import CardJungleError
from saves.ledger import Ledger
from saves.results import Result
from saves.review_cache import Mistake, ReviewSummary, review_cache
from saves.store import Store
from tui.play.jobs import run_job
from tui.play.modes.lookup import mode_of
from tui.play.results import read_history
from tui.play.worker import SearchWorker

_POLL_SECONDS = 0.3


class StudiedGame(NamedTuple):
    """A finished game that the coach has reviewed, with a summary of what it found."""

    result: Result
    review: ReviewSummary


class Habit(NamedTuple):
    """A kind of mistake that the player makes, with how often they have made it."""

    name: str
    times: int
    loss: float
    """The mean chance to win, from 0 to 1, that the player gave up each time."""


class Study:
    """Has the coach review each finished game in the background, and collects its findings."""

    def __init__(
        self,
        store: Store,
        worker: SearchWorker,
        is_playing: Callable[[], bool],
        spawn: Callable[[Callable[[], Awaitable[None]]], object],
    ) -> None:
        """Prepare to have the coach review the finished games in `store` in the background.

        Reviewing pauses while `is_playing` returns True. `spawn` must run a job in the background,
        cancelling the last job that it was given.
        """
        self.store, self._worker, self._is_playing, self._spawn = store, worker, is_playing, spawn
        self._studied: list[StudiedGame] = []
        self.waiting: int | None = None
        """The number of games that are still to be reviewed, or None until they are counted."""
        self._problem = ""
        self._has_failed: set[str] = set()
        """The ids of the games whose review has failed since the program started."""

    @property
    def status(self) -> str:
        """A sentence on how far the reviewing has got. It is empty once all is done and well."""
        if self.waiting is None:
            return "Looking for your games…"
        return f"Going through your games: {self.waiting} to go." if self.waiting else self._problem

    def games(self, game: str) -> list[StudiedGame]:
        """Return the matches of that game that have been reviewed so far, the oldest first."""
        found = (each for each in self._studied if each.result.game == game)
        return sorted(found, key=lambda each: each.result.order)

    def habits(self, game: str) -> list[Habit]:
        """Return the player's kinds of mistake in that game, by total winning chance lost."""
        losses = defaultdict(list)
        for each in self.games(game):
            for error in each.review.errors:
                losses[error.habit].append(error.loss)
        habits = [Habit(name, len(found), fmean(found)) for name, found in losses.items()]
        return sorted(habits, key=lambda habit: -habit.times * habit.loss)

    def start(self) -> None:
        """Start reviewing, in the background, any finished games that have no review yet."""
        self.waiting = None
        self._spawn(self.catch_up)

    async def watch(self, on_progress: Callable[[], object]) -> None:
        """Call `on_progress` whenever `status` changes, until every game has been reviewed."""
        reported = None
        while True:
            await anyio.sleep(_POLL_SECONDS)
            if self.status != reported:
                reported = self.status
                on_progress()
            if self.waiting == 0:
                return

    async def catch_up(self) -> None:
        """Review each finished game that has no cached review, the newest first.

        It waits while a game is being played, and can be cancelled.
        """
        self._problem = ""
        self._studied, waiting = await to_thread.run_sync(self._split_by_cached)
        for number, (result, path) in enumerate(waiting):
            self.waiting = len(waiting) - number
            try:
                review = await self._review(result, path)
            except WorkerLostError as error:
                self._problem = f"The coach has stopped: {error}."
                break
            except CardJungleError:  # The game takes too long, or its file is damaged.
                self._has_failed.add(result.id)
                review = ReviewSummary(result.id, has_failed=True)
            else:
                self._studied.append(StudiedGame(result, review))
            await to_thread.run_sync(self._cache.add, [review])
        self.waiting = 0

    @cached_property
    def _cache(self) -> Ledger[ReviewSummary]:
        return review_cache(self.store.cache, edition())

    def _split_by_cached(self) -> tuple[list[StudiedGame], list[tuple[Result, Path]]]:
        """Return the finished games that have a cached review, and those that still need one.

        A game whose review failed in an earlier run of the program is tried after all the others.
        """
        cached = self._cache.entries()
        reviews = {each.id: each for each in cached if not each.has_failed}
        failed_before = {each.id for each in cached if each.has_failed}
        studied, waiting = [], []
        for result in reversed(read_history(self.store).since_fresh_start()):
            if result.id in reviews:
                studied.append(StudiedGame(result, reviews[result.id]))
            elif self._is_to_be_studied(result) and (path := self.store.path_of_moves(result.id)):
                waiting.append((result, path))
        return studied, sorted(waiting, key=lambda each: each[0].id in failed_before)

    def _is_to_be_studied(self, result: Result) -> bool:
        """Return whether the coach should review the game, which has no review yet."""
        is_wanted = mode_of(result).is_studied and result.game in GAMES
        return is_wanted and result.id not in self._has_failed

    async def _review(self, result: Result, path: Path) -> ReviewSummary:
        """Review one stored game, and return the player's grade, error rate and serious errors."""
        packed, seat = await self._run(_read_pickled_match, path)
        found = await review_positions_in_steps(packed, seat, self._run)
        decisions, errors = [each.decision for each in found if each.decision], []
        for each in decisions:
            if each.mark in SERIOUS_MARKS:
                diagnosis = await self._run(diagnose, packed, seat, each)
                errors.append(Mistake(each.position, each.loss, *diagnosis))
        grade = grade_of(result.game, decisions)
        return ReviewSummary(result.id, error_rate(decisions), grade, tuple(errors))

    async def _run(self, job: Callable[..., Any], *arguments: object) -> Any:
        """Run a job in the worker process, first waiting until no game is being played."""
        while self._is_playing():
            await anyio.sleep(1)
        return await run_job(self._worker, job, *arguments)


def _read_pickled_match(path: Path) -> tuple[bytes, int]:
    """Return a stored game's pickled match, and the player's seat.

    This runs in the worker process, because replaying a long game would hold up the screen.
    """
    match = Store().read(path).match
    return pickle.dumps(match), match.setup.human or 0

"""Reviews the player's finished games in the background, for the statistics and practice."""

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
from ai.processes import WorkerLostError
from engine.catalog import GAMES
from engine.errors import CardJungleError
from saves import review_cache
from saves.record import Summary
from saves.review_cache import Mistake, ReviewSummary
from saves.store import Store
from tui.play.jobs import run_job
from tui.play.modes.lookup import mode_of
from tui.play.worker import SearchWorker

_POLL_SECONDS = 0.3


class StudiedGame(NamedTuple):
    """A finished game that the coach has reviewed, with a summary of what it found."""

    path: Path
    summary: Summary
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

    @property
    def status(self) -> str:
        """A sentence on how far the reviewing has got. It is empty once all is done."""
        if self.waiting is None:
            return "Looking for your games…"
        return f"Going through your games: {self.waiting} to go." if self.waiting else ""

    def games(self, game: str) -> list[StudiedGame]:
        """Return the matches of that game that have been reviewed so far, the oldest first."""
        found = (each for each in self._studied if each.summary.game == game)
        return sorted(found, key=lambda each: each.summary.order)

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
        while reported != "":
            await anyio.sleep(_POLL_SECONDS)
            if self.status != reported:
                reported = self.status
                on_progress()

    async def catch_up(self) -> None:
        """Review each finished game that has no cached review, the newest first.

        It waits while a game is being played, and can be cancelled.
        """
        self._studied, waiting = await to_thread.run_sync(self._split_by_cached)
        for number, (path, summary) in enumerate(waiting):
            self.waiting = len(waiting) - number
            try:
                review = await self._review(path, summary)
            except WorkerLostError:
                break
            except CardJungleError:  # The list of saves reports a damaged file.
                continue
            await to_thread.run_sync(review_cache.store, summary, review)
            self._studied.append(StudiedGame(path, summary, review))
        self.waiting = 0

    def _split_by_cached(self) -> tuple[list[StudiedGame], list[tuple[Path, Summary]]]:
        """Return the finished games that have a cached review, and those that still need one."""
        studied, waiting, seen = [], [], set()
        for listing in self.store.finished():
            summary = listing.summary
            if not summary or not mode_of(summary).is_studied or summary.score is None:
                continue
            if summary.id in seen or summary.game not in GAMES:
                continue
            seen.add(summary.id)
            if review := review_cache.load(summary, edition()):
                studied.append(StudiedGame(listing.path, summary, review))
            else:
                waiting.append((listing.path, summary))
        return studied, waiting

    async def _review(self, path: Path, summary: Summary) -> ReviewSummary:
        """Review one stored game, and return the player's grade, error rate and serious errors."""
        packed, seat = await self._run(_read_pickled_match, path)
        found = await review_positions_in_steps(packed, seat, self._run)
        decisions, errors = [each.decision for each in found if each.decision], []
        for each in decisions:
            if each.mark in SERIOUS_MARKS:
                diagnosis = await self._run(diagnose, packed, seat, each)
                errors.append(Mistake(each.position, each.loss, *diagnosis))
        grade = grade_of(summary.game, decisions)
        return ReviewSummary(edition(), error_rate(decisions), grade, tuple(errors))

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

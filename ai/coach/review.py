"""The review of a game: the chances over its course, every decision, a grade, and the luck."""

import pickle
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean
from typing import Any

from ai.catalog import strategy_for
from ai.coach.account import Account, Speed, result_breakdown, speed_in
from ai.coach.decisions import Decision, Moment, moment_at
from ai.coach.marks import grade_for
from ai.coach.timeline import Timeline
from ai.coach.turning_points import TurningPoint, turning_points
from ai.evaluator.shipped import weights_checksum
from engine.match import AnyMatch
from engine.setup import Seat

JobRunner = Callable[..., Awaitable[Any]]
"""`await run(function, *arguments)` calls the function: in a worker process, for example."""
Show = Callable[[list[float]], object]

_VERSION = 3
"""Raise it after any change to an analyst, a habit or a mark."""
_STEP = 30
"""Positions to a job. An opponent's search may be waiting for the same process."""


@dataclass(frozen=True, slots=True)
class Review:
    chances: list[float]
    """The seat's, at the start and after every move."""
    rounds: list[range]
    decisions: list[Decision]
    grade: str | None
    """None if there was no decision."""
    turning_points: list[TurningPoint]
    speed: Speed | None
    account: Account | None

    @property
    def error_rate(self) -> float:
        """The loss on the average decision."""
        return error_rate(self.decisions)


def error_rate(decisions: Sequence[Decision]) -> float:
    return fmean(each.loss for each in decisions) if decisions else 0.0


def grade_of(game: str, decisions: Sequence[Decision]) -> str | None:
    relative = error_rate(decisions) / strategy_for(game).usual_loss
    return grade_for(relative, [each.mark for each in decisions]) if decisions else None


def edition() -> str:
    """Changes whenever a review may come out differently, so that stored ones are made again."""
    return f"{_VERSION}/{weights_checksum():x}"


def review(timeline: Timeline) -> Review:
    return _conclude(timeline, [moment_at(timeline, n) for n in range(len(timeline.views))])


async def review_in_steps(
    match: AnyMatch, seat: Seat, run: JobRunner, show: Show = lambda _: None
) -> Review:
    """The same, in short jobs. After each, `show` gets the chances so far."""
    packed = pickle.dumps(match)
    found = await moments_in_steps(packed, seat, run, show)
    done: Review = await run(_conclude_job, packed, seat, found)
    return done


async def moments_in_steps(
    packed: bytes, seat: Seat, run: JobRunner, show: Show = lambda _: None
) -> list[Moment]:
    """`packed` is the pickled match."""
    found: list[Moment] = []
    while more := await run(_moments_job, packed, seat, len(found)):
        found += more
        show(_chances(found))
    return found


@lru_cache(maxsize=1)
def timeline_of(packed: bytes, seat: Seat) -> Timeline:
    """Remembered, so that each job need not play the match through again."""
    return Timeline(pickle.loads(packed), seat)


def _moments_job(packed: bytes, seat: Seat, first: int) -> list[Moment]:
    timeline = timeline_of(packed, seat)
    return [moment_at(timeline, n) for n in range(len(timeline.views))[first : first + _STEP]]


def _conclude_job(packed: bytes, seat: Seat, found: Sequence[Moment]) -> Review:
    return _conclude(timeline_of(packed, seat), found)


def _conclude(timeline: Timeline, found: Sequence[Moment]) -> Review:
    match, chances = timeline.match, _chances(found)
    decisions = [moment.decision for moment in found if moment.decision]
    points = turning_points(timeline, chances, decisions)
    account = result_breakdown(timeline, chances, sum(each.loss for each in decisions))
    if match.outcome:  # By resigning or at the move limit, it may end in any position.
        chances[len(match.log) :] = [match.outcome.score(timeline.seat)]
    return Review(
        chances=chances,
        rounds=timeline.rounds(),
        decisions=decisions,
        grade=grade_of(match.game.name, decisions),
        turning_points=points,
        speed=account.speed if account else speed_in(timeline),
        account=account,
    )


def _chances(found: Sequence[Moment]) -> list[float]:
    """As far as the last position that has a chance of its own."""
    backwards: list[float] = []
    for moment in reversed(found):
        backwards += backwards[-1:] if moment.chance is None else [moment.chance]
    return backwards[::-1]

"""Reviews a game: the player's chance after each move, their decisions, a grade, and the luck."""

import pickle
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import fmean
from typing import Any

from ai.catalog import strategy_for
from ai.coach.breakdown import ResultBreakdown, SpeedComparison, result_breakdown, speed_in
from ai.coach.causes import Causes
from ai.coach.decisions import Decision, PositionReview, review_position
from ai.coach.marks import grade_for
from ai.coach.timeline import Timeline
from ai.coach.turning_points import TurningPoint, slide_to_the_result, turning_points
from ai.evaluator.shipped import weights_checksum
from engine.match import AnyMatch
from engine.setup import Seat

JobRunner = Callable[..., Awaitable[Any]]
"""An async function that calls `function(*arguments)` elsewhere, such as in a worker process."""
ProgressCallback = Callable[[list[float]], object]
"""A function that is given the player's winning chances in the positions reviewed so far."""

_VERSION = 9
"""The version of the coach's judgement, by which cached reviews are found to be out of date.

Raise it after changing how the coach evaluates moves, names errors or grades players.
"""
_FEWEST_GRADED = 8
"""The fewest decisions from which the coach will grade a player."""
_POSITIONS_PER_JOB = 30
"""The most positions that one job in the worker process reviews. It is kept small because a
bot's search may be waiting for the same process."""
_SECONDS_PER_JOB = 2.0
"""The time after which a job starts no further position, since on a crowded map each takes long."""


@dataclass(frozen=True, slots=True)
class Review:
    """The coach's report on how one player played a game."""

    chances: list[float]
    """The player's winning chance at the start and after every move."""
    rounds: list[range]
    """The range of position numbers in each round, which are indices into `chances`."""
    decisions: list[Decision]
    grade: str | None
    """The grade for the player's play, such as "Sound", or None if they had too few decisions."""
    turning_points: list[TurningPoint]
    speed: SpeedComparison | None
    """How quickly each side played cards, or None if the game was not in real time."""
    breakdown: ResultBreakdown | None
    """How luck, each side's errors and how quickly they played cards each affected the result, or
    None if the game is unfinished or its luck cannot be measured."""
    score: float | None
    """The player's share of the win, or None if the game is unfinished."""
    stake: str = "game"
    """The game's own word for a round, which is what each chance is the chance to win."""
    slide: TurningPoint | None = None
    """The whole stretch in which a finished game went the way of its result."""

    @property
    def error_rate(self) -> float:
        """The mean winning chance that the player gave up in a decision."""
        return error_rate(self.decisions)


def error_rate(decisions: Sequence[Decision]) -> float:
    """Return the mean winning chance that these decisions gave up, or 0 if there are none."""
    return fmean(each.loss for each in decisions) if decisions else 0.0


def weighted_error_rate(decisions: Sequence[Decision]) -> float:
    """Return the mean loss as a grade counts it, or 0 if there are no decisions."""
    return fmean(each.weighted_loss for each in decisions) if decisions else 0.0


def grade_of(game: str, decisions: Sequence[Decision]) -> str | None:
    """Return the grade that a player's decisions in one game earn, or None if they are too few."""
    if len(decisions) < _FEWEST_GRADED:
        return None
    relative = weighted_error_rate(decisions) / strategy_for(game).usual_loss
    return grade_for(relative, [each.mark for each in decisions])


def edition() -> str:
    """Return a version string for the coach and its networks. A stored review with another version
    is out of date and is made again."""
    return f"{_VERSION}/{weights_checksum():x}"


def review(timeline: Timeline) -> Review:
    """Return the review of a whole game, worked out in this process."""
    found = [review_position(timeline, n) for n in range(len(timeline.views))]
    return _assemble_review(timeline, found)


async def review_in_steps(
    match: AnyMatch, seat: Seat, run: JobRunner, on_progress: ProgressCallback = lambda _: None
) -> Review:
    """Return the review of a whole game, worked out in short jobs that `run` carries out."""
    packed = pickle.dumps(match)
    found = await review_positions_in_steps(packed, seat, run, on_progress)
    done: Review = await run(_assemble_job, packed, seat, found)
    return done


async def review_positions_in_steps(
    packed: bytes, seat: Seat, run: JobRunner, on_progress: ProgressCallback = lambda _: None
) -> list[PositionReview]:
    """Return the findings on every position of the pickled match `packed`, worked out in short jobs
    that `run` carries out. `on_progress` is called after each job."""
    found: list[PositionReview] = []
    while more := await run(_positions_job, packed, seat, len(found)):
        found += more
        on_progress(_chances(found))
    return found


@lru_cache(maxsize=1)
def timeline_of(packed: bytes, seat: Seat) -> Timeline:
    """Return the timeline of a pickled match. It is cached, so that each job need not replay the
    match."""
    return Timeline(pickle.loads(packed), seat)


def _positions_job(packed: bytes, seat: Seat, first: int) -> list[PositionReview]:
    """Return the findings on one job's worth of positions, starting at position `first`."""
    timeline = timeline_of(packed, seat)
    found, deadline = [], time.monotonic() + _SECONDS_PER_JOB
    for number in range(len(timeline.views))[first : first + _POSITIONS_PER_JOB]:
        found.append(review_position(timeline, number))
        if time.monotonic() >= deadline:
            break
    return found


def _assemble_job(packed: bytes, seat: Seat, found: Sequence[PositionReview]) -> Review:
    """Return the review of the pickled match `packed`, given the findings on all of its positions.
    This is the last job that the worker process runs for a review."""
    return _assemble_review(timeline_of(packed, seat), found)


def _assemble_review(timeline: Timeline, found: Sequence[PositionReview]) -> Review:
    """Return the review of a game, given the findings on all of its positions."""
    match, chances = timeline.match, _chances(found)
    decisions = [each.decision for each in found if each.decision]
    gifts = [each.gift for each in found]
    causes = Causes(timeline, chances, decisions, gifts)
    points, slide = turning_points(causes), slide_to_the_result(causes)
    lost = sum(each.loss for each in decisions)
    breakdown = result_breakdown(timeline, chances, lost, sum(gifts))
    if match.outcome:  # Resigning or the move limit can end a game in any position.
        chances[len(match.log) :] = [match.outcome.score(timeline.seat)]
    return Review(
        chances=chances,
        rounds=timeline.rounds(),
        decisions=decisions,
        grade=grade_of(match.game.name, decisions),
        turning_points=points,
        speed=breakdown.speed if breakdown else speed_in(timeline),
        breakdown=breakdown,
        score=match.outcome.score(timeline.seat) if match.outcome else None,
        stake=timeline.strategy.stake,
        slide=slide,
    )


def _chances(found: Sequence[PositionReview]) -> list[float]:
    """Return the winning chance in each position. A position without one of its own has the chance
    that the last move left, which after a decision is that of the plan that was played."""
    chances, left = [], 0.0
    for each in found:
        chances.append(left if each.chance is None else each.chance)
        left = round(chances[-1] - each.decision.loss, 2) if each.decision else chances[-1]
    return chances

"""The account of a finished game: how much of its result was luck, and how much was play."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from ai.catalog import strategy_for
from ai.coach.luck import before_the_deal, expected_effect, runs_to_measure, worth_of_the_deal
from ai.coach.schedule import Run, Schedule
from ai.coach.timeline import Timeline
from ai.search.estimate import Estimate

_LEAST_WEIGHT = 0.4
"""No run gets less than this share of the average time: a first look may have missed its noise."""


@dataclass(frozen=True, slots=True)
class Ledger:
    """How the chance got from `start` to `end`; in a match of several rounds, on average."""

    start: float
    luck: Estimate
    play: Estimate
    end: float

    @property
    def opponents(self) -> Estimate:
        """The rest: the others' play, the pace in real time, and what the coach did not foresee."""
        whole = Estimate(self.end - self.start)
        return Estimate.total([whole, self.luck.times(-1), self.play.times(-1)])

    @property
    def luck_share(self) -> float:
        whole = sum(abs(part.mean) for part in (self.luck, self.play, self.opponents))
        return abs(self.luck.mean) / whole if whole else 0.0


async def draw_up_ledger(
    timeline: Timeline, schedule: Schedule, run: Run, play: Estimate, end: Estimate
) -> Ledger:
    """`play` is what the player's moves gained, and `end` their chance as the game ended."""
    if strategy_for(timeline.game).shuffles_once:
        start, luck = await _weigh_deals(timeline, schedule, run)
    else:
        start, foreseen = await _weigh_moves(timeline, schedule, run)
        luck = Estimate.total([end, start.times(-1), foreseen.times(-1)])
    return Ledger(start.mean, luck, play, end.mean)


async def _weigh_deals(
    timeline: Timeline, schedule: Schedule, run: Run
) -> tuple[Estimate, Estimate]:
    """The chance before a deal, and what the deals added to it."""
    deals = [
        await run(worth_of_the_deal, timeline.game, timeline.course(each), timeline.seat, effort)
        for each, effort in schedule.share_out("luck", timeline.rounds)
    ]
    starts, worths = zip(*deals, strict=True)
    return timeline.per_round(starts), timeline.per_round(worths)


async def _weigh_moves(
    timeline: Timeline, schedule: Schedule, run: Run
) -> tuple[Estimate, Estimate]:
    """The chance before the deal, and what everyone's moves could be expected to add to it."""
    game = timeline.game
    for view, effort in schedule.share_out("deal", [timeline.view(0)]):
        start: Estimate = await run(before_the_deal, game, view, timeline.setup, effort)
    runs = await run(runs_to_measure, game, timeline.move_runs())

    async def measure(stage: str, weights: Sequence[float] = ()) -> list[Estimate]:
        shared = schedule.share_out(stage, runs, weights)
        return [await run(expected_effect, game, *each) for each in shared]

    if schedule.effort.seconds is None or not runs:
        return start, timeline.per_round(await measure("luck"))
    # Most of the noise is in a few runs, so a first look decides where the time goes.
    errors = [probe.error for probe in await measure("probe")]
    least = _LEAST_WEIGHT * fmean(errors) or 1.0
    return start, timeline.per_round(await measure("luck", [max(e, least) for e in errors]))

"""The review of a game: the chances over its course, its turning points, a grade, and luck."""

from functools import partial
from math import inf

from ai.catalog import strategy_for
from ai.coach.analysis import gain
from ai.coach.ledger import Ledger, draw_up_ledger
from ai.coach.plot import Plot
from ai.coach.schedule import Run, Schedule
from ai.coach.timeline import Timeline
from ai.coach.turning_points import TurningPoint, find_errors, select
from ai.search.effort import Effort
from ai.search.estimate import Estimate
from engine.match import AnyMatch
from engine.setup import Seat

GRADES = {"Sharp": 0.05, "Sound": -0.1, "Loose": -0.35, "Careless": -inf}
"""Each grade, with the least that a game's moves must gain over Normal's to earn it."""

_SAMPLES = 1000


class Review:
    """Its fields fill in as `work` goes on. The match is only read, and only when this is made."""

    def __init__(self, match: AnyMatch, seat: Seat, effort: Effort) -> None:
        """The effort's samples are for each question, and its seconds for all of them."""
        self.timeline = Timeline(match, seat)
        self.progress = 0.0
        self._schedule = Schedule(effort, partial(setattr, self, "progress"))
        self._plot = Plot(self.timeline, self._schedule)
        self.chances = self._plot.chances
        """By position."""
        self.turning_points: list[TurningPoint] = []
        self.play: Estimate | None = None
        """What the seat's moves gained over Normal's, in the average round."""
        self.ledger: Ledger | None = None
        """Only for a game that is over: the luck of the deal would tell of hidden cards."""

    @property
    def grade(self) -> str | None:
        """One standard error is taken off first, so that noise earns neither praise nor blame."""
        if self.play is None or not self.timeline.decisions:
            return None
        mean, error = self.play
        sure = mean - max(-error, min(error, mean))
        return next(grade for grade, least in GRADES.items() if sure >= least)

    async def work(self, run: Run) -> None:
        timeline, schedule = self.timeline, self._schedule
        schedule.start()
        await self._plot.fill_in(run)
        swings = await self._plot.find_swings(run)
        play = await self.grade_moves(run)
        self.turning_points = select(await find_errors(timeline, schedule, run), swings)
        if timeline.is_over:
            end = timeline.per_round(self.chances[positions[-1]] for positions in timeline.rounds)
            self.ledger = await draw_up_ledger(timeline, schedule, run, play, end)
        self.progress = 1.0

    async def grade_moves(self, run: Run) -> Estimate:
        decisions, moves = self.timeline.decisions, self.timeline.moves
        gains = [
            await run(gain, decisions[position], moves[position], effort)
            for position, effort in self._schedule.share_out("grade", list(decisions))
        ]
        self.play = self.timeline.per_round(gains)
        return self.play


def usual_effort(game: str, depth: int = 1) -> Effort:
    """What a review may take; `depth` times that for a closer look."""
    return Effort(_SAMPLES * depth, strategy_for(game).review_seconds * depth)

"""The review of a game: the chances over its course, its turning points, and luck against play."""

import time
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import hypot, inf
from statistics import fmean
from typing import Any, TypeVar

from ai.catalog import strategy_for
from ai.coach.analysis import Decision, Verdict, chance_facing, gain, judge, rough_loss
from ai.coach.chances import chance_at
from ai.coach.luck import before_the_deal, expected_effect, runs_to_measure, worth_of_the_deal
from ai.coach.timeline import Timeline
from ai.search.effort import Effort
from ai.search.estimate import Estimate
from engine.match import AnyMatch
from engine.setup import Seat

Task = TypeVar("Task")
Answer = TypeVar("Answer")
Run = Callable[..., Awaitable[Any]]
"""Awaits a function of the arguments that follow it, worked out wherever suits the caller."""

TURNING_POINTS = 3
GRADES = {"Sharp": 0.05, "Sound": -0.1, "Loose": -0.35, "Careless": -inf}
"""By the least that a game's moves must gain over Normal's."""

_SAMPLES = 1000
_PLOTTED = 60
_SUSPECTS = 6
"""How many of the dearest moves get a second, longer look."""
_NOTABLE = 0.02
_LONGEST_JOB = 1.0
_LEAST_WEIGHT = 0.4
"""Of the mean. A first look that found no noise may have missed some."""
_STAGES = {
    "plot": 0.1,
    "swings": 0.05,
    "grade": 0.16,
    "scout": 0.18,
    "judge": 0.11,
    "deal": 0.02,
    "probe": 0.07,
    "luck": 0.31,
}
"""Each one's share of the time, in their order."""


@dataclass(frozen=True, slots=True)
class TurningPoint:
    position: int
    """The number of moves made before it."""
    before: float
    after: float
    verdict: Verdict | None = None
    """For an error of the player's; otherwise the cards, the dice or an opponent turned it."""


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


class Review:
    """Its fields fill in as `work` goes on. The match is only read, and only when this is made."""

    def __init__(self, match: AnyMatch, seat: Seat, effort: Effort) -> None:
        """The effort's samples are for each question, and its seconds for all of them."""
        self.timeline = Timeline(match, seat)
        self.progress = 0.0
        self.chances: dict[int, Estimate] = {}
        """By position."""
        self.turning_points: list[TurningPoint] = []
        self.play: Estimate | None = None
        """What the seat's moves gained over Normal's, in a round."""
        self.ledger: Ledger | None = None
        """Only for a game that is over: the luck of the deal would tell of hidden cards."""
        self._game, self._setup = match.game.name, match.setup
        self._over = match.outcome is not None
        self._effort = effort
        self._began = time.perf_counter()

    @property
    def grade(self) -> str | None:
        """It takes a standard error more than the threshold to be other than Sound."""
        if self.play is None or not self.timeline.decisions:
            return None
        mean, error = self.play
        sure = mean - max(-error, min(error, mean))
        return next(grade for grade, least in GRADES.items() if sure >= least)

    async def work(self, run: Run) -> None:
        self._began = time.perf_counter()
        await self._plot(run)
        swings = await self._find_swings(run)
        await self.grade_moves(run)
        errors = await self._find_errors(run)
        others = [swing for swing in swings if all(swing.position != e.position for e in errors)]
        chosen = [*errors, *others][:TURNING_POINTS]
        self.turning_points = sorted(chosen, key=lambda point: point.position)
        if self._over:
            await self._draw_up_ledger(run)
        self.progress = 1.0

    async def grade_moves(self, run: Run) -> None:
        gains = await self._put(run, gain, "grade", list(self.timeline.decisions))
        self.play = self._per_round(gains.values())

    async def _find_errors(self, run: Run) -> list[TurningPoint]:
        """The suspects that a longer look confirms, the dearest first."""
        losses = await self._put(run, rough_loss, "scout", list(self.timeline.decisions))
        suspects = sorted(filter(losses.get, losses), key=lambda position: -losses[position])
        verdicts = await self._put(run, judge, "judge", suspects[:_SUSPECTS])
        errors = [
            TurningPoint(position, verdict.better.chance.mean, verdict.played.chance.mean, verdict)
            for position, verdict in verdicts.items()
            if verdict and verdict.loss.mean >= _NOTABLE and verdict.loss.clears(2)
        ]
        return sorted(errors, key=lambda error: error.after - error.before)

    async def _put(
        self,
        run: Run,
        question: Callable[[Decision, Any, Effort], Answer],
        stage: str,
        positions: Sequence[int],
    ) -> dict[int, Answer]:
        """Asks the coach about the move that was played in each of those positions."""
        decisions, moves = self.timeline.decisions, self.timeline.moves
        return {
            position: await run(question, decisions[position], moves[position], effort)
            for position, effort in self._share_out(stage, positions)
        }

    async def _plot(self, run: Run) -> None:
        rounds, last = self.timeline.rounds, len(self.timeline.moves)
        positions = {round(last * step / _PLOTTED) for step in range(_PLOTTED)}
        positions |= {each[end] for each in rounds for end in (0, -1)}
        for position, effort in self._share_out("plot", sorted(positions)):
            await self._plot_at(run, position, effort)

    async def _plot_at(self, run: Run, position: int, effort: Effort) -> None:
        if decision := self.timeline.decisions.get(position):
            chance = await run(chance_facing, decision, effort)
        else:
            chance = await run(chance_at, self._game, self.timeline.view(position), effort)
        self.chances[position] = chance

    async def _find_swings(self, run: Run) -> list[TurningPoint]:
        """The steepest stretches of the plot, each halved until one move is left."""

        def height(stretch: tuple[int, int]) -> float:
            first, last = (self.chances[position] for position in stretch)
            return abs(last.mean - first.mean) - 2 * hypot(first.error, last.error)

        stretches = [
            stretch
            for positions in self.timeline.rounds
            for stretch in pairwise(p for p in positions if p in self.chances)
        ]
        steepest = sorted(stretches, key=height, reverse=True)[: TURNING_POINTS + 2]
        swings = []
        for (first, last), effort in self._share_out("swings", steepest):
            part = 1 / ((last - first).bit_length() + 1)
            while last - first > 1:
                middle = (first + last) // 2
                await self._plot_at(run, middle, effort.part(part, middle))
                first, last = max((first, middle), (middle, last), key=height)
            for position in (first, last):  # Afresh, since noise may be what made it steep.
                await self._plot_at(run, position, effort.part(part, ("again", position)))
            before, after = self.chances[first].mean, self.chances[last].mean
            if abs(after - before) >= _NOTABLE:
                swings.append(TurningPoint(first, before, after))
        return sorted(swings, key=lambda swing: -abs(swing.after - swing.before))

    async def _draw_up_ledger(self, run: Run) -> None:
        assert self.play is not None
        end = self._per_round(self.chances[each[-1]] for each in self.timeline.rounds)
        if strategy_for(self._game).shuffles_once:
            start, luck = await self._weigh_deals(run)
        else:
            start, foreseen = await self._weigh_moves(run)
            luck = Estimate.total([end, start.times(-1), foreseen.times(-1)])
        self.ledger = Ledger(start.mean, luck, self.play, end.mean)

    async def _weigh_deals(self, run: Run) -> tuple[Estimate, Estimate]:
        """The chance before a deal, and what the deals added to it."""
        timeline = self.timeline
        deals = [
            await run(worth_of_the_deal, self._game, timeline.course(each), timeline.seat, effort)
            for each, effort in self._share_out("luck", timeline.rounds)
        ]
        starts, worths = zip(*deals, strict=True)
        return self._per_round(starts), self._per_round(worths)

    async def _weigh_moves(self, run: Run) -> tuple[Estimate, Estimate]:
        """The chance before the deal, and what everyone's moves could be expected to add to it."""
        for view, effort in self._share_out("deal", [self.timeline.view(0)]):
            start: Estimate = await run(before_the_deal, self._game, view, self._setup, effort)
        stints = await run(runs_to_measure, self._game, self.timeline.stints())

        async def measure(stage: str, weights: Sequence[float] = ()) -> list[Estimate]:
            shared = self._share_out(stage, stints, weights)
            return [await run(expected_effect, self._game, *each) for each in shared]

        if self._effort.seconds is None or not stints:
            return start, self._per_round(await measure("luck"))
        # Most of the noise is in a few runs, so a first look decides where the time goes.
        errors = [probe.error for probe in await measure("probe")]
        least = _LEAST_WEIGHT * fmean(errors) or 1.0
        return start, self._per_round(await measure("luck", [max(e, least) for e in errors]))

    def _per_round(self, parts: Iterable[Estimate]) -> Estimate:
        return Estimate.total(parts).times(1 / len(self.timeline.rounds))

    def _share_out(
        self, stage: str, tasks: Sequence[Task], weights: Sequence[float] = ()
    ) -> Iterator[tuple[Task, Effort]]:
        """Shares the time that is left until the stage is due: equally, or by those weights."""
        weights = weights or [1.0] * len(tasks)
        shares = list(_STAGES.values())
        due = sum(shares[: list(_STAGES).index(stage) + 1])
        for number, task in enumerate(tasks):
            waiting = sum(weights[number:])
            self.progress = due - _STAGES[stage] * waiting / sum(weights)
            seconds = self._effort.seconds
            if seconds is not None:
                left = self._began + due * seconds - time.perf_counter()
                seconds = min(_LONGEST_JOB, left * weights[number] / waiting)
            seed = self._effort.part(1, (stage, number)).seed
            yield task, Effort(self._effort.samples, seconds, seed)


def usual_effort(game: str, depth: int = 1) -> Effort:
    """What a review may take; `depth` times that for a closer look."""
    return Effort(_SAMPLES * depth, strategy_for(game).review_seconds * depth)

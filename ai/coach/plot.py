"""The plot of a player's winning chance over a game, and the moves at which it swung."""

from itertools import pairwise
from math import hypot

from ai.coach.analysis import chance_facing
from ai.coach.chances import chance_at
from ai.coach.schedule import Run, Schedule
from ai.coach.timeline import Timeline
from ai.coach.turning_points import NOTABLE, TURNING_POINTS, TurningPoint
from ai.search.effort import Effort
from ai.search.estimate import Estimate

_POINTS = 60


class Plot:
    def __init__(self, timeline: Timeline, schedule: Schedule) -> None:
        self.chances: dict[int, Estimate] = {}
        """By position, as far as they have been measured."""
        self._timeline, self._schedule = timeline, schedule

    async def fill_in(self, run: Run) -> None:
        """Measures evenly spaced positions, and the first and the last of each round."""
        rounds, last = self._timeline.rounds, len(self._timeline.moves)
        positions = {round(last * step / _POINTS) for step in range(_POINTS)}
        positions |= {each[end] for each in rounds for end in (0, -1)}
        for position, effort in self._schedule.share_out("plot", sorted(positions)):
            await self._measure(run, position, effort)

    async def _measure(self, run: Run, position: int, effort: Effort) -> None:
        if decision := self._timeline.decisions.get(position):
            chance = await run(chance_facing, decision, effort)
        else:
            chance = await run(
                chance_at, self._timeline.game, self._timeline.view(position), effort
            )
        self.chances[position] = chance

    async def find_swings(self, run: Run) -> list[TurningPoint]:
        """The steepest stretches of the plot, each halved until one move is left."""

        def height(stretch: tuple[int, int]) -> float:
            first, last = (self.chances[position] for position in stretch)
            return abs(last.mean - first.mean) - 2 * hypot(first.error, last.error)

        stretches = [
            stretch
            for positions in self._timeline.rounds
            for stretch in pairwise(p for p in positions if p in self.chances)
        ]
        steepest = sorted(stretches, key=height, reverse=True)[: TURNING_POINTS + 2]
        swings = []
        for (first, last), effort in self._schedule.share_out("swings", steepest):
            part = 1 / ((last - first).bit_length() + 1)
            while last - first > 1:
                middle = (first + last) // 2
                await self._measure(run, middle, effort.part(part, middle))
                first, last = max((first, middle), (middle, last), key=height)
            for position in (first, last):  # Afresh, since noise may be what made it steep.
                await self._measure(run, position, effort.part(part, ("again", position)))
            before, after = self.chances[first].mean, self.chances[last].mean
            if abs(after - before) >= NOTABLE:
                swings.append(TurningPoint(first, before, after))
        return sorted(swings, key=lambda swing: -abs(swing.after - swing.before))

"""Places a whole trail on a canvas of any size, and says what state each way and stop is in."""

from dataclasses import dataclass
from functools import cached_property

from textual.geometry import Offset, Region

from engine.modes.expedition import runs
from engine.modes.expedition.state import Run
from engine.modes.expedition.trail import LANES

START = -1
"""The number of the place from which the run set out. Stops have their index in the trail."""
CLOSED, OPEN, TAKEN, NEXT = range(4)
"""The states of a way or a stop: out of reach, further on, on the route so far, and open now."""
_SIZES = {22: (16, 6), 12: (8, 4), 7: (5, 3)}
"""Maps the fewest columns for each step to the width and rows of a stop's picture. They leave
room between two pictures for the ways to be seen."""


@dataclass(frozen=True)
class TrailLayout:
    """The places of a run's stops, in an area of that size."""

    run: Run
    width: int
    height: int
    has_pictures: bool

    @cached_property
    def picture_size(self) -> tuple[int, int] | None:
        """The width and rows of a stop's picture, or None if there is room only for signs."""
        for least, (width, rows) in _SIZES.items() if self.has_pictures else ():
            if self._pitch(width) >= least and self.height // LANES > rows + (rows > 3):
                return width, rows
        return None

    @property
    def is_roomy(self) -> bool:
        """Whether there is room for names and for broad paths, which are drawn in pixels."""
        return self.picture_size is not None and self.picture_size[0] >= 8

    @cached_property
    def boss_size(self) -> tuple[int, int]:
        """The width and rows of the boss's picture, where there are pictures."""
        width = 18 if self.width < 150 else 26
        return width, min(self.height - 2, width // 2)

    def _pitch(self, picture_width: int) -> float:
        """Return the columns from one step to the next, leaving the boss room of its own."""
        return (self.width - self.boss_size[0] - picture_width // 2) / self.run.length

    @cached_property
    def pitch(self) -> float:
        if self.picture_size:
            pitch = self._pitch(self.picture_size[0])
            return pitch if self.is_roomy else int(pitch)  # Lines need even steps to look alike.
        return max(1, (self.width - 4) // self.run.length)

    @cached_property
    def lane_rows(self) -> int:
        """The rows from one lane to the next. A way that is drawn in text is a true diagonal."""
        if self.picture_size:
            return min(self.height // LANES, int(self.pitch) - 1)
        return max(2, min(int(self.pitch) - 2, (self.height - 1) // (LANES - 1)))

    @cached_property
    def labels(self) -> dict[int, Offset]:
        """The cell at the middle of each place's label. Its picture stands on that row."""
        run, rows = self.run, self.picture_size[1] if self.picture_size else 0
        top = (self.height - (LANES - 1) * self.lane_rows - rows - 1) // 2 + rows
        left = (self.width - int(self.pitch * run.length)) // 2
        if self.picture_size:
            left = self.picture_size[0] // 2 + 1
        cells = {START: (-1, LANES // 2), **{n: (s.step, s.lane) for n, s in enumerate(run.trail)}}
        labels = {
            number: Offset(left + round((step + 1) * self.pitch), top + lane * self.lane_rows)
            for number, (step, lane) in cells.items()
        }
        if self.picture_size:
            width, rows = self.boss_size
            labels[len(run.trail) - 1] = Offset(self.width - width // 2, (self.height + rows) // 2)
        return labels

    def picture_area(self, number: int) -> Region:
        """Return the area of a place's picture, which is empty if there are no pictures."""
        width, rows = self.picture_size or (0, 0)
        if rows and number == len(self.run.trail) - 1:
            width, rows = self.boss_size
        x, y = self.labels[number]
        return Region(x - width // 2, y - rows, width, rows)

    def middle(self, number: int) -> Offset:
        """Return the cell at which a place's ways meet: in its picture, or else at its sign."""
        return self.labels[number] - Offset(0, (self.picture_area(number).height + 1) // 2)

    def click_area(self, number: int) -> Region:
        picture, width = self.picture_area(number), int(self.pitch)
        x, y = self.labels[number]
        rows = max(self.lane_rows, picture.height + 1)
        top = picture.y if picture.height else y - rows // 2
        return Region(x - max(width, picture.width) // 2, top, max(width, picture.width), rows)

    @cached_property
    def route(self) -> list[int]:
        """The places that the player has been to, with the fight that ended the run."""
        run = self.run
        last = [each.stop for each in run.attempts[-1:] if run.step > len(run.path) and run.is_over]
        return [START, *run.path, *last]

    @property
    def here(self) -> int | None:
        """The place at which the player is drawn, unless the run is over."""
        return None if self.run.is_over else self.route[-1]

    @cached_property
    def states(self) -> dict[int, int]:
        """The state of each place."""
        run = self.run
        return (
            dict.fromkeys(range(len(run.trail)), CLOSED)
            | dict.fromkeys(runs.reachable(run), OPEN)
            | dict.fromkeys(self.route, TAKEN)
            | dict.fromkeys(runs.next_stops(run), NEXT)
        )

    @cached_property
    def ways(self) -> list[tuple[int, int, int]]:
        """The start, the end and the state of every way, with the most important last."""
        trail, states, here = self.run.trail, self.states, self.here
        pairs = [(START, number) for number, stop in enumerate(trail) if not stop.step]
        pairs += [(number, to) for number, stop in enumerate(trail) for to in stop.ways]

        def state_of(start: int, end: int) -> int:
            if start == here and states[end] == NEXT:
                return NEXT
            if states[start] == states[end] == TAKEN:
                return TAKEN
            return OPEN if states[start] in (OPEN, NEXT) else CLOSED

        return sorted(((*pair, state_of(*pair)) for pair in pairs), key=lambda way: way[2])

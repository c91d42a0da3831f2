"""What a game gives the trainer: a recipe, and a record of the positions in its games."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random

from ai.evaluator.features import Description, Evaluator, Features, Picker, best_of
from engine.setup import Seat, Setup

_WILD = 0.03
"""The share of choices that are made at random, so that bad positions are learned too."""


@dataclass(frozen=True, slots=True)
class Players:
    evaluator: Evaluator | None
    """What they choose by. Without one, they are the rule-based bot."""
    noise: float
    """Blurs the chances, so that close options all get played. At 0, they never explore."""


@dataclass(slots=True)
class Trajectory:
    """One game, as one seat saw it."""

    positions: list[Features] = field(default_factory=list)
    given_away: list[float] = field(default_factory=list)
    """After each position, what exploring cost the seat, less what it cost its rivals."""
    result: float = 0.0


class TrajectoryRecorder:
    """Keeps each seat's course through one game, and makes its players explore."""

    def __init__(self, seats: int, players: Players, rng: Random) -> None:
        self._courses = [Trajectory() for _ in range(seats)]
        self._noise, self._rng = players.noise, rng

    def see(self, seat: Seat, position: Description) -> None:
        course = self._courses[seat]
        if not isinstance(position, float) and course.positions[-1:] != [position]:
            course.positions.append(position)
            course.given_away.append(0.0)

    def picker(self, seat: Seat) -> Picker:
        return partial(self._pick, seat) if self._noise else best_of

    def close(self, results: Sequence[float]) -> list[Trajectory]:
        for course, result in zip(self._courses, results, strict=True):
            course.result = result
        return [course for course in self._courses if course.positions]

    def _pick(self, seat: Seat, chances: Sequence[float]) -> int:
        rng = self._rng
        if rng.random() < _WILD:
            choice = rng.randrange(len(chances))
        else:
            choice = best_of([chance + self._noise * rng.random() for chance in chances])
        cost = max(chances) - chances[choice]
        for other, course in enumerate(self._courses):
            if course.positions:
                course.given_away[-1] += cost if other == seat else cost / (1 - len(self._courses))
        return choice


@dataclass(frozen=True, slots=True)
class Recipe:
    """How one evaluator is trained."""

    game: str
    rule_set: str
    table: Callable[[Random], Setup]
    """Draws the decks, and whatever else varies."""
    play: Callable[[Setup, Players, Random], Iterable[list[Trajectory]]]
    """Plays a few games at a table, and gives the courses of each."""
    noise: float
    tables: int
    """How many make a generation."""
    reuse: int
    """How many generations are studied for each one played: more, where games are slow."""
    trace: float
    """The lambda of TD(lambda): the share of a position's target that lies beyond the next."""
    generations: int = 60

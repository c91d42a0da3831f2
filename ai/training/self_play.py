"""The classes through which a game describes its training and records its self-play games."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from random import Random

from ai.evaluator.features import Evaluator, Features, FeaturesOrScore, Picker, index_of_best
from engine.setup import Seat, Setup

_RANDOM_CHOICE_RATE = 0.03
"""The share of choices that are made at random, so that bad positions are learned too."""


@dataclass(frozen=True, slots=True)
class SelfPlayPolicy:
    """How every seat chooses its moves in a self-play game."""

    evaluator: Evaluator | None
    """The evaluator that scores each option, or None to play as the rule-based bot."""
    noise: float
    """The largest random amount added to each option's winning chance before the best is picked.

    At 0, the seats never explore.
    """


@dataclass(slots=True)
class Trajectory:
    """The positions of one game as one seat saw them, and that seat's final score."""

    positions: list[Features] = field(default_factory=list)
    exploration_costs: list[float] = field(default_factory=list)
    """The winning chance that the seat lost to exploratory moves just after each position.

    It is negative where the seat gained because an opponent explored.
    """
    result: float = 0.0
    """The seat's final score: 1 for a win, 0 for a loss, and a fraction for a draw."""


class TrajectoryRecorder:
    """Records the positions that each seat sees in one self-play game, as training data. It also
    picks the seats' moves, with some randomness so that they explore."""

    def __init__(self, seats: int, players: SelfPlayPolicy, rng: Random) -> None:
        self._trajectories = [Trajectory() for _ in range(seats)]
        self._noise, self._rng = players.noise, rng

    def record(self, seat: Seat, position: FeaturesOrScore) -> None:
        """Add a position to the seat's trajectory, unless the game is decided or it is a repeat."""
        trajectory = self._trajectories[seat]
        if not isinstance(position, float) and trajectory.positions[-1:] != [position]:
            trajectory.positions.append(position)
            trajectory.exploration_costs.append(0.0)

    def picker(self, seat: Seat) -> Picker:
        """Return the function that chooses among the seat's options, and sometimes explores."""
        return partial(self._pick, seat) if self._noise else index_of_best

    def finish(self, results: Sequence[float]) -> list[Trajectory]:
        """Record each seat's final score, and return the trajectories that hold any positions."""
        for trajectory, result in zip(self._trajectories, results, strict=True):
            trajectory.result = result
        return [trajectory for trajectory in self._trajectories if trajectory.positions]

    def _pick(self, seat: Seat, chances: Sequence[float]) -> int:
        """Return the index of the option that `seat` plays, given each option's winning chance.

        The choice is noisy or random, and the chance that it gives up is added to the trajectories.
        """
        rng = self._rng
        if rng.random() < _RANDOM_CHOICE_RATE:
            choice = rng.randrange(len(chances))
        else:
            choice = index_of_best([chance + self._noise * rng.random() for chance in chances])
        cost = max(chances) - chances[choice]
        for other, trajectory in enumerate(self._trajectories):
            if trajectory.positions:
                own_cost = cost if other == seat else cost / (1 - len(self._trajectories))
                trajectory.exploration_costs[-1] += own_cost
        return choice


@dataclass(frozen=True, slots=True)
class Recipe:
    """The self-play functions and hyperparameters with which one network is trained."""

    game: str
    rule_set: str
    table: Callable[[Random], Setup]
    """A function that returns a random setup: the decks, and whatever else varies between games."""
    play: Callable[[Setup, SelfPlayPolicy, Random], Iterable[list[Trajectory]]]
    """A function that plays a few games from a setup, and yields each game's trajectories."""
    noise: float
    """The largest random amount added to each option's winning chance, so that play explores."""
    tables: int
    """The number of random setups that are played in each generation."""
    passes: int
    """The number of training passes after each generation is played.

    The first pass is over that generation, and each of the others over a random recent one.
    """
    td_lambda: float
    """The lambda of TD(lambda): the weight that a target gives to positions beyond the next one."""
    generations: int = 60
    """The number of rounds of training, each of which plays new games and then learns from them."""

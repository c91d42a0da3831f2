"""The classes through which a game describes its training and records its self-play games."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from random import Random

from ai.evaluator.features import Evaluator, Features, FeaturesOrScore, Picker, index_of_best
from ai.evaluator.shipped import file_name
from engine.setup import Seat, Setup

_RANDOM_CHOICE_RATE = 0.03


@dataclass(frozen=True, slots=True)
class SelfPlayPolicy:
    """How every seat chooses its moves in a self-play game."""

    evaluator: Evaluator | None
    """The evaluator that scores each option, or None to play as the rule-based bot."""
    noise: float
    """The largest random amount added to each option's winning chance before the best is picked.

    At 0, the seats never explore.
    """
    random_rate: float = _RANDOM_CHOICE_RATE
    """The share of choices that are made at random, so that bad positions are learned too."""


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
    luck: list[float] = field(default_factory=list)
    """The winning chance that the seat gained from the dice just after each position."""


class TrajectoryRecorder:
    """Records the positions that each seat sees in one self-play game, as training data. It also
    picks the seats' moves, with some randomness so that they explore."""

    def __init__(self, seats: int, players: SelfPlayPolicy, rng: Random) -> None:
        self._trajectories = [Trajectory() for _ in range(seats)]
        self._players, self._rng = players, rng

    def record(self, seat: Seat, position: FeaturesOrScore) -> None:
        """Add a position to the seat's trajectory, unless the game is decided or it is a repeat."""
        trajectory = self._trajectories[seat]
        if not isinstance(position, float) and trajectory.positions[-1:] != [position]:
            trajectory.positions.append(position)
            trajectory.exploration_costs.append(0.0)
            trajectory.luck.append(0.0)

    def record_luck(self, seat: Seat, gain: float) -> None:
        """Record that the dice have just raised the seat's winning chance by `gain`.

        The gain must average zero over the ways in which the dice could have fallen.
        """
        for trajectory, share in self._share_out(seat, gain):
            trajectory.luck[-1] += share

    def picker(self, seat: Seat) -> Picker:
        """Return the function that chooses among the seat's options, and sometimes explores."""
        return lambda chances: self.pick(seat, chances, chances)

    def pick(self, seat: Seat, preferences: Sequence[float], chances: Sequence[float]) -> int:
        """Return the index of the option that `seat` plays, and record what exploring cost it.

        `chances` are the options' winning chances, and `preferences` are those plus any bonuses
        that the bot adds. The choice is noisy or random. Its cost is counted in `chances` alone,
        against the option that the bot prefers.
        """
        rng, noise, favourite = self._rng, self._players.noise, index_of_best(preferences)
        if not noise:
            return favourite
        if rng.random() < self._players.random_rate:
            choice = rng.randrange(len(chances))
        else:
            choice = index_of_best([each + noise * rng.random() for each in preferences])
        if choice != favourite:
            for trajectory, share in self._share_out(seat, chances[favourite] - chances[choice]):
                trajectory.exploration_costs[-1] += share
        return choice

    def finish(self, results: Sequence[float]) -> list[Trajectory]:
        """Record each seat's final score, and return the trajectories that hold any positions."""
        for trajectory, result in zip(self._trajectories, results, strict=True):
            trajectory.result = result
        return [trajectory for trajectory in self._trajectories if trajectory.positions]

    def _share_out(self, seat: Seat, amount: float) -> list[tuple[Trajectory, float]]:
        """Return each trajectory that has begun, with its part in a change to one seat's chance.

        The other seats share the opposite change equally.
        """
        seats = len(self._trajectories)
        return [
            (trajectory, amount if other == seat else amount / (1 - seats))
            for other, trajectory in enumerate(self._trajectories)
            if trajectory.positions
        ]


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
    learning_rate: float = 0.002
    """The learning rate at the start of training. It falls steadily to almost nothing."""
    random_rate: float = _RANDOM_CHOICE_RATE
    """The share of choices that are made at random."""
    with_charms: bool = False
    """Whether the network is the one for tables with charms, which starts from the ordinary one."""

    @property
    def file_name(self) -> str:
        return file_name(self.game, self.rule_set, self.with_charms)

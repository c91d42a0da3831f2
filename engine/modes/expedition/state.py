"""The state of an expedition (a *run* of games that leads to a boss), and the logbook of past ones.
They are stored under these field names."""

from datetime import date
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.modes.expedition.campaign import Campaign, TomlTable

LIVES = 3
_BEST_RUNS_KEPT = 5
_Index = Annotated[int, Meta(ge=0)]


class Stop(Struct, frozen=True):
    """A place on an expedition's map, where the player plays a game against one opponent."""

    step: _Index
    """The number of games that the player must win before reaching this place on the map."""
    lane: _Index
    """The row of the trail map in which the stop is drawn."""
    character: _Index
    """The index of the opponent in the campaign's characters."""
    ways: tuple[_Index, ...]
    """The index in the trail of each stop to which the player may go after winning this one."""
    rewards: tuple[_Index, ...]
    """The possible rewards for a win here, as indexes into the campaign's rewards. The player is
    offered the first few that would leave their deck legal."""


class Attempt(Struct, frozen=True):
    """The result of one game in a run."""

    stop: _Index
    """The index in the trail of the stop at which the game was played."""
    score: float
    """The player's score in this expedition game: 1 is a win, which moves them on, 0 is a defeat,
    which costs a life, and a draw does neither."""


class Run(Struct, frozen=True):
    """One expedition, from setting out until the boss is beaten or the lives are gone."""

    id: Annotated[str, Meta(pattern=r"\A[0-9a-f]{16}\Z")]
    seed: int
    depth: Annotated[int, Meta(ge=1)]
    """The difficulty level, counting from 1."""
    campaign: Campaign
    trail: tuple[Stop, ...]
    deck: TomlTable
    """The player's deck, with the rewards taken so far."""
    attempts: tuple[Attempt, ...] = ()
    """The result of every game played so far, oldest first."""
    taken: tuple[_Index, ...] = ()
    """The rewards that the player has taken, one for each stop won."""
    playing: _Index | None = None
    """The index in `trail` of the place whose opponent the player has chosen and has yet to finish
    playing, or None if there is none."""
    is_dealt: bool = False
    """Whether the game against the chosen opponent has already been started and saved, in which
    case its cards must not be dealt again."""
    is_given_up: bool = False

    @property
    def path(self) -> list[int]:
        """The index in `trail` of each place on the map where the player has won, in order."""
        return [attempt.stop for attempt in self.attempts if attempt.score == 1]

    @property
    def occasion(self) -> str:
        """The text that identifies the game that the run is playing, or will play next."""
        return f"expedition/{self.id}/{len(self.attempts)}"

    @property
    def lives(self) -> int:
        """The number of lives left. Each lost game costs one."""
        return LIVES - sum(not attempt.score for attempt in self.attempts)

    @property
    def length(self) -> int:
        """The number of games that the player must win to complete the expedition."""
        return self.trail[-1].step + 1

    @property
    def is_finished(self) -> bool:
        """Whether the player has beaten the boss."""
        return len(self.path) == self.length

    @property
    def is_over(self) -> bool:
        """Whether the player has beaten the boss, run out of lives or given up."""
        return self.is_finished or not self.lives or self.is_given_up

    def with_result(self, score: float) -> "Run":
        """Return the run with the player's score (1 for a win) at the stop being played."""
        assert self.playing is not None
        attempts = (*self.attempts, Attempt(self.playing, score))
        return replace(self, attempts=attempts, playing=None, is_dealt=False)


class PastRun(Struct, frozen=True):
    """The summary of a run that is over, for the list of best runs."""

    depth: int
    """The difficulty level, counting from 1."""
    won: int
    """The number of games that the player won in the expedition."""
    length: int
    """The number of wins that were needed to complete the expedition, including the boss."""
    lives: int
    """The number of lives left at the end."""
    seed: int
    date: str
    """The day on which the run ended, as YYYY-MM-DD."""


class Logbook(Struct, frozen=True):
    """The player's latest run and best runs in one game."""

    run: Run | None = None
    """The latest run, which may be over."""
    best: tuple[PastRun, ...] = ()
    """The few best runs that are over, best first."""
    deepest: _Index = 0
    """The highest difficulty level at which the player has beaten the boss, or 0 if none."""

    @property
    def under_way(self) -> Run | None:
        """The expedition in progress, or None if there is none."""
        return self.run if self.run and not self.run.is_over else None

    def open_depths(self, campaign: Campaign) -> range:
        """Return the unlocked difficulty levels, from 1: those already beaten, and the next one."""
        return range(1, min(len(campaign.depths), self.deepest + 1) + 1)

    def with_run(self, run: Run, today: date) -> "Logbook":
        """Return the logbook with this as its latest run, ranked among the best if it is over."""
        if not run.is_over:
            return replace(self, run=run)
        past = PastRun(run.depth, len(run.path), run.length, run.lives, run.seed, str(today))
        best = _best_of([*self.best, past])
        return Logbook(run, best, max(self.deepest, run.depth * run.is_finished))

    def joined(self, other: "Logbook") -> "Logbook":
        """Return this logbook with the best runs and open depths of another machine's logbook.

        If both hold the same run, it goes on from whichever has got further.
        """
        run = self.run or other.run
        if run and other.run and run.id == other.run.id:
            run = max(run, other.run, key=_progress)
        best = _best_of([*self.best, *(each for each in other.best if each not in self.best)])
        return Logbook(run, best, max(self.deepest, other.deepest))


def _progress(run: Run) -> tuple[bool, int, int, bool, bool]:
    """Return a sort key that rises with every change to a run."""
    return run.is_over, len(run.attempts), len(run.taken), run.playing is not None, run.is_dealt


def _best_of(runs: list[PastRun]) -> tuple[PastRun, ...]:
    """Return the few best runs, best first, leaving out any without a win."""
    ranked = sorted(runs, key=_rank, reverse=True)
    return tuple(each for each in ranked if each.won)[:_BEST_RUNS_KEPT]


def _rank(past: PastRun) -> tuple[bool, int, int, int]:
    """Return a sort key that is higher for a better expedition. It compares whether the boss was
    beaten, then the difficulty level, the games won and the lives left."""
    return past.won == past.length, past.depth, past.won, past.lives

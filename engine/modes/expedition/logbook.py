"""The logbook, which holds what lasts from run to run. It is stored under these field names."""

from datetime import date
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from engine.modes.expedition.campaign import Campaign, Hero
from engine.modes.expedition.runs import boss_of
from engine.modes.expedition.score import deeds_of, has_done
from engine.modes.expedition.state import Run

_BEST_RUNS_KEPT = 5


class PastRun(Struct, frozen=True):
    """The summary of a run that is over, for the list of best runs."""

    depth: int
    """The difficulty level, counting from 1."""
    steps: int
    """The number of steps that the player took."""
    length: int
    """The number of steps on the trail, including the boss's."""
    lives: int
    """The number of lives left at the end."""
    seed: int
    date: str
    """The day on which the run ended, as YYYY-MM-DD."""
    score: int = 0
    hero: str = ""
    boss: str = ""
    charms: tuple[str, ...] = ()
    """The names of the charms that the player held at the end."""

    @property
    def is_finished(self) -> bool:
        return self.steps == self.length


class Logbook(Struct, frozen=True):
    """The player's latest run, best runs, open depths and earned heroes in one game."""

    run: Run | None = None
    """The latest run, which may be over."""
    best: tuple[PastRun, ...] = ()
    """The few best runs that are over, best first."""
    deepest: Annotated[int, Meta(ge=0)] = 0
    """The highest difficulty level at which the player has beaten the boss, or 0 if none."""
    earned: dict[str, str] = {}
    """The id of the run that earned each hero, by the hero's name."""

    @property
    def under_way(self) -> Run | None:
        """The expedition in progress, or None if there is none."""
        return self.run if self.run and not self.run.is_over else None

    @property
    def just_earned(self) -> list[Hero]:
        """The heroes that the latest run earned."""
        if not (run := self.run):
            return []
        return [hero for hero in run.campaign.heroes if self.earned.get(hero.name) == run.id]

    def open_depths(self, campaign: Campaign) -> range:
        """Return the unlocked difficulty levels, from 1: those already beaten, and the next one."""
        return range(1, min(len(campaign.depths), self.deepest + 1) + 1)

    def is_open(self, hero: Hero) -> bool:
        """Return whether the player may set out as the hero."""
        feat = hero.earned_by
        if feat is None or hero.name in self.earned:
            return True
        # The boss may have been beaten in a campaign that did not have this hero.
        return feat.kind == "depth" and self.deepest >= feat.amount

    def with_run(self, run: Run, today: date) -> "Logbook":
        """Return the logbook with this as its latest run, and with its rewards if it is over."""
        if not run.is_over or run == self.run:
            return replace(self, run=run)
        past = PastRun(
            run.depth,
            len(run.visits),
            run.length,
            run.lives,
            run.seed,
            str(today),
            deeds_of(run).score,
            run.hero.name,
            boss_of(run).name,
            run.charms,
        )
        earned = {
            hero.name: run.id
            for hero in run.campaign.heroes
            if hero.earned_by and not self.is_open(hero) and has_done(run, hero.earned_by)
        }
        best = best_of([*self.best, past] if run.wins else [*self.best])
        deepest = max(self.deepest, run.depth if run.is_finished else 0)
        return Logbook(run, best, deepest, self.earned | earned)

    def joined(self, other: "Logbook") -> "Logbook":
        """Return this logbook with the best runs, depths and heroes of another machine's logbook.

        If both hold the same run, it goes on from whichever has got further.
        """
        run = self.run or other.run
        if run and other.run and run.id == other.run.id:
            run = max(run, other.run, key=progress)
        best = best_of([*self.best, *(each for each in other.best if each not in self.best)])
        return Logbook(run, best, max(self.deepest, other.deepest), other.earned | self.earned)


def progress(run: Run) -> tuple[int, ...]:
    """Return a sort key that rises with every change to a run."""
    choices = sum(len(visit.taken) + (not visit.is_open) for visit in run.visits)
    is_playing = run.playing is not None
    return run.is_over, len(run.attempts), len(run.visits), choices, is_playing, run.is_dealt


def best_of(runs: list[PastRun]) -> tuple[PastRun, ...]:
    """Return the few best runs: those that beat the boss first, and then by score."""
    ranked = sorted(runs, key=lambda past: (past.is_finished, past.score), reverse=True)
    return tuple(ranked[:_BEST_RUNS_KEPT])

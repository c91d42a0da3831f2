"""Luck: what happened to the chances, less what each move could be expected to do to them.

A move's expected effect is a mean over all that its maker did not know: the other hands, the order
of the decks, the dice. What is left is the work of the cards and dice as they really fell. It
averages zero however well or badly anyone plays, and is zero in a game with nothing to chance.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from ai.catalog import strategy_for
from ai.coach.chances import expert_simulation, viewers_chance
from ai.search.effort import Effort
from ai.search.estimate import Estimate
from ai.search.paired import try_evenly
from ai.simulation import AnySimulation
from engine.setup import Seat, Setup

_TRIALS = 6
"""Guesses in which a move must lead to the same view, to count as leaving nothing to chance."""


@dataclass(frozen=True, slots=True)
class MoveRun:
    """One seat's moves in a row. The views are from before each move, and after the last."""

    moves: tuple[Any, ...]
    known: tuple[Any, ...]
    """The mover's views, over which the expectation is taken."""
    watched: tuple[Any, ...]
    """The reviewed seat's. A position is valued by the simulation of this view both when it is
    reached and when it is left, so that whatever that gets wrong cancels out."""

    def part(self, start: int, end: int) -> "MoveRun":
        views = slice(start, end + 1)
        return MoveRun(self.moves[start:end], self.known[views], self.watched[views])


def before_the_deal(game: str, view: Any, setup: Setup, effort: Effort) -> Estimate:
    """The viewer's chance over all deals."""
    valuer = expert_simulation(game, view, Random(effort.seed))
    deals = (valuer.game.start(setup, valuer.chance) for _ in effort.counting())
    return Estimate.of([viewers_chance(valuer, state) for state in deals])


def worth_of_the_deal(
    game: str, course: Sequence[Sequence[Any]], seat: Seat, effort: Effort
) -> tuple[Estimate, Estimate]:
    """Where a round has one shuffle: the seat's chance over all deals, and what its own added."""
    rng = Random(effort.seed)

    def result(as_dealt: bool) -> float:
        return strategy_for(game).play_again(course, seat, as_dealt, rng)

    trials = try_evenly(result, rng, (False, True), effort)
    return trials.mean(False), trials.lead(True, over=False)


def runs_to_measure(game: str, whole_runs: Sequence[MoveRun]) -> list[MoveRun]:
    """Splits the runs wherever their maker learnt something, so that one measurement serves each.

    A run that the rollouts foresee has no effect, and measuring it would add only noise.
    """
    runs, rng = [], Random(0)
    for whole in whole_runs:
        start = 0
        while start < len(whole.moves):
            mover, end = expert_simulation(game, whole.known[start], rng), start + 1
            while end < len(whole.moves) and _taught_nothing(mover, whole.part(start, end)):
                end += 1
            if not mover.foresees(whole.moves[start:end]):
                runs.append(whole.part(start, end))
            start = end
    return runs


def expected_effect(game: str, run: MoveRun, effort: Effort) -> Estimate:
    """What the run could be expected to add to the reviewed seat's chance."""
    rng = Random(effort.seed)
    views = run.known[0], run.watched[0], run.watched[-1]
    mover, before, after = (expert_simulation(game, view, rng) for view in views)

    def chance_after(moves: tuple[Any, ...]) -> float:
        rollout_seed = rng.getrandbits(48)  # Taken first, since the moves may use up some luck.
        state = _guess_after(mover, moves)
        rng.seed(rollout_seed)
        return viewers_chance(after if moves else before, state)

    return try_evenly(chance_after, rng, ((), run.moves), effort).lead(run.moves, over=())


def _taught_nothing(mover: AnySimulation, run: MoveRun) -> bool:
    states = (_guess_after(mover, run.moves) for _ in range(_TRIALS))
    return all(mover.game.view(state, mover.seat) == run.known[-1] for state in states)


def _guess_after(mover: AnySimulation, moves: Sequence[Any]) -> Any:
    state = mover.guess()
    for number, move in enumerate(moves):
        if number and move not in mover.game.moves(state, mover.seat):
            break  # A rare draw, which no trial met.
        mover.game.apply(state, mover.seat, move, mover.chance)
    return state

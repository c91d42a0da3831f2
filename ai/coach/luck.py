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
from ai.coach.sampling import AnySimulation, Effort, Estimate, share, simulate
from engine.chance import Chance
from engine.setup import Seat, Setup

_TRIALS = 6
"""Guesses in which a move must lead to the same view, to count as leaving nothing to chance."""
_ONWARD = 2**50
"""Sets the seed of a rollout apart from that of the guess which it starts from."""


@dataclass(frozen=True, slots=True)
class Stint:
    """One seat's moves in a row. The views are from before each move, and after the last."""

    moves: tuple[Any, ...]
    known: tuple[Any, ...]
    """The mover's views, over which the expectation is taken."""
    watched: tuple[Any, ...]
    """The reviewed seat's. A position is valued by the simulation of this view both when it is
    reached and when it is left, so that whatever that gets wrong cancels out."""

    def part(self, start: int, end: int) -> "Stint":
        views = slice(start, end + 1)
        return Stint(self.moves[start:end], self.known[views], self.watched[views])


def before_the_deal(game: str, view: Any, setup: Setup, effort: Effort) -> Estimate:
    """The viewer's chance over all deals."""
    valuer = simulate(game, view, Random(effort.seed))
    deals = ((valuer.game.start(setup, Chance(valuer.rng)), f) for f in effort.futures())
    return Estimate.of([_value(valuer, state, future) for state, future in deals])


def worth_of_the_deal(
    game: str, course: Sequence[Sequence[Any]], seat: Seat, effort: Effort
) -> tuple[Estimate, Estimate]:
    """Where a round has one shuffle: the seat's chance over all deals, and what its own added."""
    play_again = strategy_for(game).play_again
    usual, added = [], []
    for future in effort.futures():
        usual.append(play_again(course, seat, False, Random(future)))
        added.append(play_again(course, seat, True, Random(future)) - usual[-1])
    return Estimate.of(usual), Estimate.of(added)


def runs_to_measure(game: str, stints: Sequence[Stint]) -> list[Stint]:
    """One measurement serves a whole run of moves, up to where their maker learnt something.

    A run that the rollouts foresee has no effect, and measuring it would add only noise.
    """
    runs, rng = [], Random(0)
    for stint in stints:
        start = 0
        while start < len(stint.moves):
            mover, end = simulate(game, stint.known[start], rng), start + 1
            while end < len(stint.moves) and _taught_nothing(mover, stint.part(start, end)):
                end += 1
            if not mover.foresees(stint.moves[start:end]):
                runs.append(stint.part(start, end))
            start = end
    return runs


def expected_effect(game: str, run: Stint, effort: Effort) -> Estimate:
    """What the run could be expected to add to the reviewed seat's chance."""
    rng = Random(effort.seed)
    views = run.known[0], run.watched[0], run.watched[-1]
    mover, before, after = (simulate(game, view, rng) for view in views)
    differences: list[float] = []
    for future in effort.futures():
        rng.seed(future)
        without = _value(before, mover.guess(), future)
        rng.seed(future)
        differences.append(_value(after, _guess_after(mover, run.moves), future) - without)
    return Estimate.of(differences)


def _taught_nothing(mover: AnySimulation, run: Stint) -> bool:
    states = (_guess_after(mover, run.moves) for _ in range(_TRIALS))
    return all(mover.game.view(state, mover.seat) == run.known[-1] for state in states)


def _guess_after(mover: AnySimulation, moves: Sequence[Any]) -> Any:
    state = mover.guess()
    for number, move in enumerate(moves):
        if number and move not in mover.game.moves(state, mover.seat):
            break  # A rare draw, which no trial met.
        mover.game.apply(state, mover.seat, move, mover.chance)
    return state


def _value(valuer: AnySimulation, state: Any, future: int) -> float:
    valuer.rng.seed(future + _ONWARD)
    return share(valuer, state)

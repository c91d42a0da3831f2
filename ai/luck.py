"""Luck: what happened to the chances, less what each move could be expected to do to them.

A move's expected effect is a mean over all that its maker did not know: the other hands, the order
of the decks, the dice. What is left is the work of the cards and dice as they really fell. It
averages zero however well or badly anyone plays, and is zero in a game with nothing to chance.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from ai.sampling import AnySimulation, Effort, Estimate, share, simulate
from engine.chance import Chance
from engine.setup import Setup

_TRIALS = 6
"""Guesses in which a move must lead to the same view, to count as leaving nothing to chance."""
_ONWARD = 2**50
"""Sets the seed of a rollout apart from that of the guess which it starts from."""
_CONVINCING = 16
"""Samples without any difference that show a move to be the one the rollouts make anyway."""


@dataclass(frozen=True, slots=True)
class Stint:
    """One seat's moves in a row. The views are from before each move, and after the last."""

    moves: tuple[Any, ...]
    known: tuple[Any, ...]
    """The mover's views, over which the expectation is taken."""
    watched: tuple[Any, ...]
    """The reviewed seat's. A position is valued by the simulation of this view both when it is
    reached and when it is left, so that whatever that gets wrong cancels out."""


def before_the_deal(game: str, view: Any, setup: Setup, effort: Effort) -> Estimate:
    """The viewer's chance over all deals."""
    valuer = simulate(game, view, Random(effort.seed))
    deals = ((valuer.game.start(setup, Chance(valuer.rng)), f) for f in effort.futures())
    return Estimate.of([_value(valuer, state, future) for state, future in deals])


def expected_effect(game: str, stint: Stint, effort: Effort) -> Estimate:
    """What the stint's moves could be expected to add to the reviewed seat's chance."""
    rng = Random(effort.seed)
    runs = list(_runs(game, stint, rng))
    before = simulate(game, stint.watched[0], rng)
    effects = []
    for mover, start, end in runs:
        after = simulate(game, stint.watched[end], rng)
        differences: list[float] = []
        for future in effort.part(1 / len(runs), start).futures():
            rng.seed(future)
            without = _value(before, mover.guess(), future)
            rng.seed(future)
            moved = _guess_after(mover, stint.moves[start:end])
            differences.append(_value(after, moved, future) - without)
            if len(differences) == _CONVINCING and not any(differences):
                break
        effects.append(Estimate.of(differences))
        before = after
    return Estimate.total(effects)


def _runs(game: str, stint: Stint, rng: Random) -> Iterator[tuple[AnySimulation, int, int]]:
    """The stint, cut wherever its maker learnt something. One measurement serves a whole run."""
    start = 0
    while start < len(stint.moves):
        mover, end = simulate(game, stint.known[start], rng), start + 1
        while end < len(stint.moves) and all(
            mover.game.view(_guess_after(mover, stint.moves[start:end]), mover.seat)
            == stint.known[end]
            for _ in range(_TRIALS)
        ):
            end += 1
        yield mover, start, end
        start = end


def _guess_after(mover: AnySimulation, moves: Sequence[Any]) -> Any:
    state = mover.guess()
    for number, move in enumerate(moves):
        if number and move not in mover.game.moves(state, mover.seat):
            break  # A rare draw, which no trial met.
        mover.game.apply(state, mover.seat, move, mover.chance)
    return state


def _value(valuer: AnySimulation, state: Any, future: int) -> float:
    valuer.rng.seed(future + _ONWARD)
    valuer.guess()  # A simulation may set up each future there.
    return share(valuer, state)

"""Luck: what happened to the chances, less what each move could be expected to do to them.

A move's expected effect is a mean over all that its maker did not know: the other hands, the order
of the decks, the dice. What is left is the work of the cards and dice as they really fell. It
averages zero however well or badly anyone plays, and is zero in a game with nothing to chance.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from ai.sampling import Effort, Estimate, share, simulate
from ai.simulation import Simulation
from engine.chance import Chance
from engine.setup import Seat, Setup

_TRIALS = 6
"""Guesses in which a move must lead to the same view, to count as leaving nothing to chance."""
_CONVINCING = 16
"""Samples without any difference that show a move to be the one the rollouts make anyway."""


@dataclass(frozen=True, slots=True)
class Stint:
    """One seat's moves in a row."""

    seat: Seat
    moves: tuple[Any, ...]
    views: tuple[Any, ...]
    """The seat's view before each move."""
    inherited: Any
    """The view, as the stint begins, of the seat that moved last. A simulation may favour its own
    seat, so a position must be valued by the same one when it is reached and when it is left."""


def before_the_deal(game: str, seat: Seat, view: Any, setup: Setup, effort: Effort) -> Estimate:
    """The seat's chance over all deals."""
    rng = Random(effort.seed)
    simulation = simulate(game, view, rng)
    deals = (simulation.game.start(setup, Chance(rng)) for _ in effort.futures())
    return Estimate.of([share(simulation, state, seat) for state in deals])


def expected_effect(game: str, seat: Seat, stint: Stint, effort: Effort) -> Estimate:
    """What the stint's moves could be expected to add to `seat`'s chance."""
    rng = Random(effort.seed)
    runs = list(_runs(game, stint, rng))
    before = simulate(game, stint.inherited, rng)
    effects = []
    for number, (mover, moves) in enumerate(runs):
        differences: list[float] = []
        for future in effort.part(1 / len(runs), number).futures():
            rng.seed(future)
            without = share(before, mover.guess(), seat)
            rng.seed(future)
            differences.append(share(mover, _after(mover, moves), seat) - without)
            if len(differences) == _CONVINCING and not any(differences):
                break
        effects.append(Estimate.of(differences))
        before = mover
    return Estimate.total(effects)


def _runs(
    game: str, stint: Stint, rng: Random
) -> Iterator[tuple[Simulation[Any, Any, Any], Sequence[Any]]]:
    """The stint, cut wherever its maker learnt something. One measurement serves a whole run."""
    start = 0
    while start < len(stint.moves):
        simulation, end = simulate(game, stint.views[start], rng), start + 1
        while end < len(stint.moves) and all(
            simulation.game.view(_after(simulation, stint.moves[start:end]), stint.seat)
            == stint.views[end]
            for _ in range(_TRIALS)
        ):
            end += 1
        yield simulation, stint.moves[start:end]
        start = end


def _after(simulation: Simulation[Any, Any, Any], moves: Sequence[Any]) -> Any:
    game, seat, state = simulation.game, simulation.seat, simulation.guess()
    for number, move in enumerate(moves):
        if number and move not in game.moves(state, seat):  # A rare draw that no trial met.
            break
        game.apply(state, seat, move, simulation.chance)
    return state

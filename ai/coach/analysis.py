"""Weighs a player's moves, knowing only that player's view: for hints, warnings and the review.

Every move meets the same guesses at the hidden cards and the same luck. So the gap between two
moves is a mean of paired differences, which is far surer than either move's chance.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import hypot
from random import Random
from typing import Any

from ai.catalog import strategy_for
from ai.coach.sampling import Effort, Estimate, share, simulate
from engine.match import AnyMatch
from engine.setup import Seat

_DOUBT, _WORTHWHILE = 2.0, 0.01
"""By how many standard errors, and by how much, a move must beat the rule-based one to lead."""
_SURE = 3.0
"""The standard errors behind a warning: one false alarm in about 700 moves that are as good."""
_DEAR = 0.15
"""A loss that is worth a warning. So is half of the chance, if that is at least `_FELT`."""
_FELT = 0.05


@dataclass(frozen=True, slots=True)
class Decision:
    """All that the coach is told."""

    game: str
    seat: Seat
    view: Any
    moves: tuple[Any, ...]

    @classmethod
    def facing(cls, match: AnyMatch, seat: Seat) -> "Decision":
        return cls(match.game.name, seat, match.view(seat), tuple(match.moves(seat)))


@dataclass(frozen=True, slots=True)
class Option:
    move: Any
    chance: Estimate
    loss: Estimate
    """How far it falls short of the coach's choice."""


@dataclass(frozen=True, slots=True)
class Verdict:
    """A move beside the coach's choice, measured on samples that took no part in choosing."""

    played: Option
    better: Option

    @property
    def loss(self) -> Estimate:
        return self.played.loss

    @property
    def throws_the_game(self) -> bool:
        dear = min(_DEAR, max(_FELT, self.better.chance.mean / 2))
        return self.loss.mean >= dear and self.loss.clears(_SURE)


def advise(decision: Decision, effort: Effort, also: Sequence[Any] = ()) -> list[Option]:
    """The moves worth weighing, and `also` those: the coach's choice first, then by chance."""
    usual = rule_of_thumb(decision)
    shortlist = strategy_for(decision.game).shortlist(decision.view, decision.moves, Random(0))
    candidates = list(dict.fromkeys([usual, *shortlist, *also]))
    results = _play_out(decision, candidates, effort)
    ranked = sorted(candidates, key=lambda move: -sum(results[move]))
    lead = _gap(results[ranked[0]], results[usual])
    best = ranked[0] if lead.mean >= _WORTHWHILE and lead.clears(_DOUBT) else usual
    ranked.sort(key=lambda move: move != best)
    return [_option(move, results[move], results[best]) for move in ranked]


def gain(decision: Decision, played: Any, effort: Effort) -> Estimate:
    """Over the rule-based move. A game's gains add up to what the player's moves were worth."""
    usual = rule_of_thumb(decision)
    if played == usual:
        return Estimate(0.0)
    return compare(decision, played, usual, effort).loss.times(-1)


def suspicion(decision: Decision, played: Any, effort: Effort) -> float:
    """A rough loss against the best move, for picking the moves to `judge`."""
    chances = {each.move: each.chance.mean for each in advise(decision, effort, [played])}
    return max(chances.values()) - chances[played]


def compare(decision: Decision, played: Any, better: Any, effort: Effort) -> Verdict:
    results = _play_out(decision, [played, better], effort)
    return Verdict(*(_option(move, results[move], results[better]) for move in (played, better)))


def judge(decision: Decision, played: Any, effort: Effort) -> Verdict | None:
    """None if the coach would have played the same.

    The best of several noisy figures is too high, so the loss is measured again on fresh samples.
    """
    better = advise(decision, effort.part(0.6, "choose"), [played])[0].move
    if better == played:
        return None
    return compare(decision, played, better, effort.part(0.4, "measure"))


def chance_facing(decision: Decision, effort: Effort) -> Estimate:
    """The seat's chance when it moves next, which in real time no view can tell."""
    usual = rule_of_thumb(decision)
    return Estimate.of(_play_out(decision, [usual], effort)[usual])


def rule_of_thumb(decision: Decision) -> Any:
    """What Normal would play; where it would wait, the first move worth weighing."""
    strategy, rng = strategy_for(decision.game), Random(0)
    move = strategy.rule_move(decision.view, strategy.levels["normal"], rng)
    if move in decision.moves:
        return move
    return (strategy.shortlist(decision.view, decision.moves, rng) or decision.moves)[0]


def _play_out(decision: Decision, moves: Sequence[Any], effort: Effort) -> dict[Any, list[float]]:
    rng = Random(effort.seed)
    simulation = simulate(decision.game, decision.view, rng)
    results: dict[Any, list[float]] = {move: [] for move in moves}
    for future in effort.futures():
        for move, samples in results.items():
            rng.seed(future)
            state = simulation.guess()
            simulation.game.apply(state, decision.seat, move, simulation.chance)
            samples.append(share(simulation, state))
    return results


def _option(move: Any, samples: Sequence[float], best: Sequence[float]) -> Option:
    return Option(move, Estimate.of(samples), _gap(best, samples))


def _gap(first: Sequence[float], second: Sequence[float]) -> Estimate:
    differences = [a - b for a, b in zip(first, second, strict=True)]
    mean, error = Estimate.of(differences)
    # A few differences that happen to agree prove little: allow for one more that goes against.
    return Estimate(mean, hypot(error, 2 * mean / len(differences)))

"""Weighs a player's moves, knowing only that player's view: for hints, warnings and the review."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from ai.catalog import strategy_for
from ai.coach.chances import expert_simulation, viewers_chance
from ai.search.effort import Effort
from ai.search.estimate import Estimate
from ai.search.paired import Trials, try_evenly
from engine.match import AnyMatch
from engine.setup import Seat

_DOUBT, _WORTHWHILE = 2.0, 0.01
"""By how many standard errors, and by how much, a move must beat the rule-based one to lead."""
_SURE = 3.0
"""The standard errors behind a warning: one false alarm in about 700 moves that are as good."""
_LARGE_LOSS, _SMALL_LOSS = 0.15, 0.05
"""A large loss is always worth a warning, and a small one if it is half of what was left."""


@dataclass(frozen=True, slots=True)
class Decision:
    """A choice that a player faces. It is all that the coach is told."""

    game: str
    seat: Seat
    view: Any
    moves: tuple[Any, ...]

    @classmethod
    def facing(cls, match: AnyMatch, seat: Seat) -> "Decision":
        return cls(match.game.name, seat, match.view(seat), tuple(match.moves(seat)))


@dataclass(frozen=True, slots=True)
class Option:
    """A move, as the coach values it."""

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
        limit = min(_LARGE_LOSS, max(_SMALL_LOSS, self.better.chance.mean / 2))
        return self.loss.mean >= limit and self.loss.clears(_SURE)


def advise(decision: Decision, effort: Effort, also: Sequence[Any] = ()) -> list[Option]:
    """The moves worth weighing, and `also` those: the coach's choice first, then by chance."""
    usual = rule_of_thumb(decision)
    shortlist = strategy_for(decision.game).shortlist(decision.view, decision.moves, Random(0))
    candidates = list(dict.fromkeys([usual, *shortlist, *also]))
    trials = _try_moves(decision, candidates, effort)
    ranked = sorted(candidates, key=lambda move: -trials.mean(move).mean)
    lead = trials.cautious_lead(ranked[0], usual)
    best = ranked[0] if lead.mean >= _WORTHWHILE and lead.clears(_DOUBT) else usual
    ranked.sort(key=lambda move: move != best)
    return [_option(trials, move, best) for move in ranked]


def gain(decision: Decision, played: Any, effort: Effort) -> Estimate:
    """What the played move gained over the rule-based one. The grade is the sum of these."""
    usual = rule_of_thumb(decision)
    if played == usual:
        return Estimate(0.0)
    return compare(decision, played, usual, effort).loss.times(-1)


def rough_loss(decision: Decision, played: Any, effort: Effort) -> float:
    """A rough loss against the best move, for picking the moves to `judge`."""
    chances = {each.move: each.chance.mean for each in advise(decision, effort, [played])}
    return max(chances.values()) - chances[played]


def compare(decision: Decision, played: Any, better: Any, effort: Effort) -> Verdict:
    """The played move beside a better one."""
    trials = _try_moves(decision, [played, better], effort)
    return Verdict(_option(trials, played, better), _option(trials, better, better))


def judge(decision: Decision, played: Any, effort: Effort) -> Verdict | None:
    """None if the coach would have played the same.

    The best of several noisy figures is too high, so the loss is measured again on fresh samples.
    """
    better = advise(decision, effort.part(0.6, "choose"), [played])[0].move
    if better == played:
        return None
    return compare(decision, played, better, effort.part(0.4, "measure"))


def chance_facing(decision: Decision, effort: Effort) -> Estimate:
    """The seat's chance given that it moves next, which a real-time view does not say."""
    usual = rule_of_thumb(decision)
    return _try_moves(decision, [usual], effort).mean(usual)


def rule_of_thumb(decision: Decision) -> Any:
    """What Normal would play; where it would wait, the first move worth weighing."""
    strategy, rng = strategy_for(decision.game), Random(0)
    move = strategy.rule_move(decision.view, strategy.levels["normal"], rng)
    if move in decision.moves:
        return move
    return (strategy.shortlist(decision.view, decision.moves, rng) or decision.moves)[0]


def _try_moves(decision: Decision, moves: Sequence[Any], effort: Effort) -> Trials[Any]:
    simulation = expert_simulation(decision.game, decision.view, Random(effort.seed))

    def chance_after(move: Any) -> float:
        state = simulation.guess()
        simulation.game.apply(state, decision.seat, move, simulation.chance)
        return viewers_chance(simulation, state)

    return try_evenly(chance_after, simulation.rng, moves, effort)


def _option(trials: Trials[Any], move: Any, best: Any) -> Option:
    return Option(move, trials.mean(move), trials.cautious_lead(best, move))

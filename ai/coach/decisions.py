"""Finds the player's decisions in a game, and the winning chance that each one gave up."""

from random import Random
from typing import NamedTuple

from ai.analyst import AnyAnalyst, Plan
from ai.coach.marks import GOOD, INACCURACY, LEAST_LOSS, MISTAKE, mark_for
from ai.coach.timeline import Timeline
from ai.strategy import AnyStrategy
from engine.chance import Chance


class Decision(NamedTuple):
    """A choice that the player made in a game, with the coach's judgement of it."""

    position: int
    """The number of moves that were made in the game before this decision."""
    plan: Plan
    """The moves that the player made."""
    best: Plan
    """The moves that the coach recommends in the same position."""
    loss: float
    """The winning chance that the player's plan gave up, compared with the best plan."""
    mark: str | None
    """The coach's label, such as "good" or "blunder", or None for an unremarkable decision."""
    obvious: Plan = ()
    """The worse plan that the Normal bot would have played. It is empty unless the decision is
    marked "good"."""
    gain: float = 0.0
    """The winning chance by which the player's plan beats the Normal bot's. It is 0 unless the
    decision is marked "good"."""


class PositionReview(NamedTuple):
    """The coach's findings on one position of a game."""

    chance: float | None
    """The player's winning chance. It is None if the next move changed nothing, in which case the
    next position's chance applies."""
    decision: Decision | None = None
    """The player's decision that begins in this position, if there is one."""


def review_position(timeline: Timeline, number: int) -> PositionReview:
    """Return the player's winning chance in position `number`, and any decision begun there."""
    analyst = timeline.analyst(number)
    if (
        number < len(timeline.moves)
        and analyst.is_idle(timeline.events[number])
        and not _is_a_choice(timeline, number, analyst)
    ):
        return PositionReview(None)
    decision = decision_at(timeline, number, analyst)
    if decision and decision.mark:
        timeline.marked_analysts[number] = analyst
    return PositionReview(analyst.chance(), decision)


def decision_at(
    timeline: Timeline, number: int, analyst: AnyAnalyst | None = None
) -> Decision | None:
    """Return the player's decision that begins in position `number`, or None if none does."""
    analyst = analyst or timeline.analyst(number)
    if not begins_decision(timeline, number, analyst):
        return None
    plan = timeline.plan_from(number)
    loss, best = analyst.loss(plan), analyst.best
    if loss < LEAST_LOSS[INACCURACY] / 2:  # A move is praised only if Normal would miss it.
        obvious = obvious_plan(timeline.strategy, analyst)
        least = loss + LEAST_LOSS[MISTAKE]
        if obvious and analyst.quick_loss(obvious) >= least and analyst.loss(obvious) >= least:
            return Decision(number, plan, best, loss, GOOD, obvious, analyst.loss(obvious) - loss)
    return Decision(number, plan, best, loss, mark_for(loss))


def _is_a_choice(timeline: Timeline, number: int, analyst: AnyAnalyst) -> bool:
    """Return whether the move in position `number` is the player's, and was not forced."""
    return timeline.is_own(number) and not analyst.is_forced(timeline.moves[number])


def begins_decision(timeline: Timeline, number: int, analyst: AnyAnalyst) -> bool:
    """Return whether the move in position `number` starts a decision by the player: it is theirs,
    it was not forced, and every earlier move of the same plan was forced."""
    if not _is_a_choice(timeline, number, analyst):
        return False
    while number and timeline.plan_continues(number - 1):
        number -= 1
        if not timeline.analyst(number).is_forced(timeline.moves[number]):
            return False
    return True


def obvious_plan(strategy: AnyStrategy, analyst: AnyAnalyst) -> Plan:
    """Return the plan that the Normal bot would play in the analyst's position. It is empty if the
    bot would wait."""
    game, seat, rng = strategy.game, analyst.seat, Random(0)
    state, view, plan = game.guess(analyst.view, rng), analyst.view, []
    while (move := strategy.rule_move(view, strategy.levels["normal"], rng)) is not None:
        plan.append(move)
        game.apply(state, seat, move, Chance(rng))
        before, view = view, game.view(state, seat)
        if not strategy.decision_continues(before, move, view):
            break
    return tuple(plan)

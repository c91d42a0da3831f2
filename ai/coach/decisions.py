"""Goes through a game's positions: the seat's chance in each, and what each decision gave away."""

from random import Random
from typing import NamedTuple

from ai.analyst import AnyAnalyst, Plan
from ai.coach.marks import GOOD, INACCURACY, LEAST_LOSS, MISTAKE, mark_for
from ai.coach.timeline import Timeline
from ai.strategy import AnyStrategy
from engine.chance import Chance


class Decision(NamedTuple):
    position: int
    """The number of moves made before it."""
    plan: Plan
    best: Plan
    loss: float
    mark: str | None
    obvious: Plan = ()
    gain: float = 0.0
    """For a good move: Normal's plan, and how far it is ahead of that."""


class Moment(NamedTuple):
    """What the coach makes of one position."""

    chance: float | None
    """None where the next move changed nothing, so that the next position's chance holds."""
    decision: Decision | None = None


def moment_at(timeline: Timeline, number: int) -> Moment:
    analyst = timeline.analyst(number)
    if _is_a_choice(timeline, number, analyst):
        decision = decision_at(timeline, number, analyst)
        if decision and decision.mark:
            timeline.marked[number] = analyst
        return Moment(analyst.chance(), decision)
    if number < len(timeline.moves) and analyst.is_idle(timeline.events[number]):
        return Moment(None)
    return Moment(analyst.chance())


def decision_at(
    timeline: Timeline, number: int, analyst: AnyAnalyst | None = None
) -> Decision | None:
    """The seat's decision that begins in that position, if one does."""
    analyst = analyst or timeline.analyst(number)
    if not (_is_a_choice(timeline, number, analyst) and _begins_a_decision(timeline, number)):
        return None
    plan = timeline.plan_from(number)
    loss, best = analyst.loss(plan), analyst.best
    if loss < LEAST_LOSS[INACCURACY] / 2:  # A good move that Normal would miss is a hard one.
        obvious = obvious_plan(timeline.strategy, analyst)
        least = loss + LEAST_LOSS[MISTAKE]
        if obvious and analyst.rough_loss(obvious) >= least and analyst.loss(obvious) >= least:
            return Decision(number, plan, best, loss, GOOD, obvious, analyst.loss(obvious) - loss)
    return Decision(number, plan, best, loss, mark_for(loss))


def _is_a_choice(timeline: Timeline, number: int, analyst: AnyAnalyst) -> bool:
    return timeline.is_own(number) and not analyst.is_forced(timeline.moves[number])


def _begins_a_decision(timeline: Timeline, number: int) -> bool:
    """It does unless an earlier move of the same plan was a real choice too."""
    while number and timeline.goes_on(number - 1):
        number -= 1
        if not timeline.analyst(number).is_forced(timeline.moves[number]):
            return False
    return True


def obvious_plan(strategy: AnyStrategy, analyst: AnyAnalyst) -> Plan:
    """Normal's. It is empty where Normal would wait."""
    game, seat, rng = strategy.game, analyst.seat, Random(0)
    state, view, plan = game.guess(analyst.view, rng), analyst.view, []
    while (move := strategy.rule_move(view, strategy.levels["normal"], rng)) is not None:
        plan.append(move)
        game.apply(state, seat, move, Chance(rng))
        before, view = view, game.view(state, seat)
        if not strategy.decision_goes_on(before, move, view):
            break
    return tuple(plan)

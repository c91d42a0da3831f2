"""Finds the decisions in a game, and the winning chance that each one gave up."""

from random import Random
from typing import NamedTuple

from ai.analyst import AnyAnalyst
from ai.coach.marks import GOOD, INACCURACY, LEAST_LOSS, MISTAKE, mark_for
from ai.coach.timeline import Timeline
from ai.futures import Plan
from ai.strategy import AnyStrategy
from engine.chance import Chance

_MOST_WEIGHT = 5
"""The most times that a loss counts in a grade because the game was nearly lost."""


class Decision(NamedTuple):
    """A choice that the player made in a game, with the coach's judgement of it."""

    position: int
    """The number of moves that were made in the game before this decision."""
    plan: Plan
    """The moves that the player made."""
    best: Plan
    """The moves that the coach recommends in the same position."""
    chance: float
    """The player's winning chance with the best plan."""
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

    @property
    def weighted_loss(self) -> float:
        """The loss as a grade counts it. A player who is behind has less to lose, so their loss is
        scaled up to what the same share of an even chance would be."""
        return self.loss / min(1.0, max(2 * self.chance, 1 / _MOST_WEIGHT))


class PositionReview(NamedTuple):
    """The coach's findings on one position of a game."""

    chance: float | None
    """The player's winning chance, or None if it stays as the last move left it."""
    decision: Decision | None = None
    """The player's decision that begins in this position, if there is one."""
    gift: float = 0.0
    """The winning chance that an opponent's error in this position gave the player."""


def review_position(timeline: Timeline, number: int) -> PositionReview:
    """Return the player's winning chance in position `number`, and any decision begun there."""
    analyst = timeline.analyst(number)
    if decision := decision_at(timeline, number, analyst):
        if decision.mark:
            timeline.marked_analysts[number] = analyst
        return PositionReview(decision.chance, decision)
    chance = analyst.chance() if _is_plotted(timeline, number, analyst) else None
    return PositionReview(chance, None, _gift(timeline, number, analyst))


def decision_at(
    timeline: Timeline, number: int, analyst: AnyAnalyst | None = None
) -> Decision | None:
    """Return the player's decision that begins in position `number`, or None if none does."""
    analyst = analyst or timeline.analyst(number)
    if not begins_decision(timeline, number, analyst):
        return None
    plan = timeline.plan_from(number)
    best = max(analyst.best, plan, key=analyst.chance_after)
    chance, loss = analyst.chance_after(best), analyst.loss(plan, best)
    decision = Decision(number, plan, best, chance, loss, mark_for(chance, loss))
    if loss < LEAST_LOSS[INACCURACY] / 2:  # A move is praised only if Normal would miss it.
        obvious, least = obvious_plan(timeline.strategy, analyst), LEAST_LOSS[MISTAKE]
        looks_worse = obvious and analyst.glance(plan) - analyst.glance(obvious) >= least
        if looks_worse and (gain := analyst.loss(obvious, plan)) >= least:
            return decision._replace(mark=GOOD, obvious=obvious, gain=gain)
    return decision


def _is_plotted(timeline: Timeline, number: int, analyst: AnyAnalyst) -> bool:
    """Return whether the player's chance is worked out afresh in a position with no decision."""
    if not number:
        return True
    events, move = timeline.events[number - 1], timeline.moves[number - 1]
    if timeline.is_own(number - 1) and not analyst.brings_news((move,), events):
        return analyst.certain_result(()) is not None
    return number == len(timeline.moves) or analyst.is_worth_plotting(events)


def _gift(timeline: Timeline, number: int, own: AnyAnalyst) -> float:
    """Return the winning chance that the player gained from an opponent's decision that begins in
    position `number`. That needs the opponent's cards, so an unfinished game has no gifts.

    To save time, a decision that looks sound at a glance is taken to be so.
    """
    if timeline.match.outcome is None or number == len(timeline.moves) or timeline.is_own(number):
        return 0.0
    theirs = timeline.seen_by(timeline.entries[number].seat)
    if not begins_decision(theirs, number, analyst := theirs.analyst(number)):
        return 0.0
    plan, favourite = theirs.plan_from(number), analyst.candidates[0]
    if analyst.glance(favourite) - analyst.glance(plan) < LEAST_LOSS[INACCURACY]:
        return 0.0
    chance, after = analyst.chance_after(favourite), analyst.chance_after(plan)
    if chance <= after or len(timeline.match.seats) == 2:
        return max(0.0, chance - after)
    # The other players share what was given up, in proportion to their chances.
    return (chance - after) * min(1.0, own.chance() / (1 - after))


def begins_decision(timeline: Timeline, number: int, analyst: AnyAnalyst) -> bool:
    """Return whether the move in position `number` starts a decision by the player: it is theirs,
    it was not forced, and every earlier move of the same plan was forced."""
    if not timeline.is_own(number) or analyst.is_forced(timeline.moves[number]):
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

"""Decides which of a player's errors make fair practice positions, and gives each error a general
name, so that repeated ones can be grouped."""

from operator import sub
from typing import NamedTuple

from ai.analyst import AnyAnalyst
from ai.coach.decisions import Decision
from ai.coach.marks import INACCURACY, SERIOUS_MARKS, mark_for
from ai.coach.review import timeline_of
from ai.estimate import Estimate
from ai.futures import Plan
from engine.setup import Seat

_LEAST_CONFIRMED_LOSS = 0.02
"""The winning chance that an error must give up, according to deep rollouts, for it to become a
practice position."""
_TOP_PLANS = 4
"""How many of a position's best-rated options must each be plainly right or plainly wrong for the
position to be set as an exercise."""
_SEED_SPACING = 1000
"""The spacing between the random seeds of batches of rollouts. A batch of n rollouts starts at seed
n times this, so that batches of different sizes use different seeds."""


class Diagnosis(NamedTuple):
    """The kind of error that a player made, and whether its position suits practice."""

    habit: str
    """The general name of the error, such as "You waste a card in a fight"."""
    is_clear: bool
    """Whether the position suits practice: the error is serious, rollouts confirm it, and each of
    the top plans is plainly right or wrong."""


def diagnose(packed: bytes, seat: Seat, error: Decision) -> Diagnosis:
    """Return the general name of the error that `seat` made, and whether its position suits
    practice.

    It runs in the worker process, so the match is passed pickled, as `packed`.
    """
    timeline = timeline_of(packed, seat)
    position, analyst = timeline.position(error.position), timeline.analyst(error.position)
    is_clear = (
        error.mark in SERIOUS_MARKS
        and has_clear_answer(analyst)
        and rolled_out_loss(analyst, error.plan, error.best, 1 / 8).mean >= _LEAST_CONFIRMED_LOSS
    )
    return Diagnosis(position.commentator().habit(error.plan, error.best), is_clear)


def has_clear_answer(analyst: AnyAnalyst) -> bool:
    """Return whether each of the top few plans is either sound or a serious error. A mere
    inaccuracy among them would make a verdict of right or wrong unfair."""
    losses = map(analyst.loss, analyst.ranked[:_TOP_PLANS])
    return all(mark_for(analyst.chance(), loss) != INACCURACY for loss in losses)


def rolled_out_loss(analyst: AnyAnalyst, plan: Plan, better: Plan, share: float = 1) -> Estimate:
    """Return the winning chance that `plan` gives up against `better`, by deep rollouts.

    `share` is the fraction of the analyst's deep rollouts to play. Each share has its own seeds,
    and none is a seed of the coach's own futures.
    """
    budget = analyst.deep_budget._replace(futures=round(share * analyst.deep_budget.futures))
    results = (analyst.results(p, budget, _SEED_SPACING * budget.futures) for p in (better, plan))
    return Estimate.of(list(map(sub, *results)))

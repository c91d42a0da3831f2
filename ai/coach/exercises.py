"""Which positions are fit to practise, and the habit behind each error."""

from typing import NamedTuple

from ai.analyst import AnyAnalyst, Plan
from ai.coach.decisions import Decision
from ai.coach.marks import INACCURACY, SERIOUS, mark_for
from ai.coach.review import timeline_of
from ai.estimate import Estimate
from engine.setup import Seat

_BORNE_OUT = 0.02
_RIVALS = 4
_FRESH = 1000
"""The number of a future beyond any that the coach has looked at."""


class Diagnosis(NamedTuple):
    habit: str
    is_clear: bool
    """Whether its position has a clear answer."""


def diagnose(packed: bytes, seat: Seat, error: Decision) -> Diagnosis:
    """A job for the worker. `packed` is the pickled match."""
    timeline = timeline_of(packed, seat)
    position, analyst = timeline.position(error.position), timeline.analyst(error.position)
    is_clear = (
        error.mark in SERIOUS
        and has_no_near_miss(analyst)
        and rolled_out_loss(analyst, error.plan, error.best, 1 / 8).mean >= _BORNE_OUT
    )
    return Diagnosis(position.commentator().habit(error.plan, error.best), is_clear)


def has_no_near_miss(analyst: AnyAnalyst) -> bool:
    """Whether each likely option is plainly right or plainly wrong, so that verdicts are fair."""
    return all(mark_for(analyst.loss(plan)) != INACCURACY for plan in analyst.ranked[:_RIVALS])


def rolled_out_loss(analyst: AnyAnalyst, plan: Plan, better: Plan, share: float = 1) -> Estimate:
    """By that share of a deep look. Each share has futures of its own."""
    look = analyst.deep_look._replace(futures=round(share * analyst.deep_look.futures))
    return Estimate.of(analyst.leads(better, plan, look, first=_FRESH * look.futures))

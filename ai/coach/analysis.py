"""One position's analysis in words: for hints, warnings, the review and practice alike."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from ai.analyst import AnyAnalyst, Plan
from ai.catalog import strategy_for
from ai.coach.marks import BLUNDER, MISTAKE, mark_for
from ai.commentator import AnyCommentator
from engine.match import AnyMatch
from engine.setup import Seat
from engine.text import shorten

_SUGGESTIONS, _SAME_OPENING = 3, 16


@dataclass(frozen=True, slots=True)
class Position:
    """What one seat sees. It is all that the coach is told."""

    game: str
    view: Any
    names: tuple[str, ...]

    @classmethod
    def of(cls, match: AnyMatch, seat: Seat) -> "Position":
        """The coach says "you" to that seat, so nobody else can go by that name."""
        names = tuple("Player" if n == "You" else shorten(n, 14) for n in match.setup.names)
        return cls(match.game.name, match.view(seat), names)

    def commentator(self) -> AnyCommentator:
        return strategy_for(self.game).commentator(self.view, self.names)


class Suggestion(NamedTuple):
    plan: Plan
    chance: float
    mark: str | None
    """What it would be called. With none, it is as good as the best."""
    what: str
    why: str


class Verdict(NamedTuple):
    """A plan beside the best one."""

    chance: float
    """With the best plan."""
    loss: float
    played: str
    con: str
    best_plan: Plan
    best: str
    pro: str

    @property
    def mark(self) -> str | None:
        return mark_for(self.loss)

    @property
    def throws_the_game(self) -> bool:
        """A blunder, or a mistake that gives up half of what was left."""
        return self.mark == BLUNDER or (self.mark == MISTAKE and 2 * self.loss >= self.chance)


def advise(position: Position, played: Plan = ()) -> list[Suggestion]:
    """The best few plans, and any that was `played`. Each has what speaks for it, or what speaks
    against it if it is clearly worse."""
    analyst = strategy_for(position.game).analyst(position.view)
    plans = analyst.ranked[:_SUGGESTIONS]
    if played and played not in plans:
        plans[_SUGGESTIONS - 1 :] = [played]
    commentator, suggestions = position.commentator(), []
    for plan in sorted(plans, key=analyst.loss):
        best, loss = plans[0], analyst.loss(plan)
        what = commentator.describe(plan, beside=best if plan != best else ())
        if what != commentator.describe(plan):
            what = f"As above, but: {what}"
        if plan == best:
            why = _merit(analyst, commentator, plan, plans)
        elif mark_for(loss):
            why = commentator.reason(best, plan).con
        else:
            why = _for_and_against(commentator, plan, best)
        suggestions.append(Suggestion(plan, analyst.chance() - loss, mark_for(loss), what, why))
    return suggestions


def _for_and_against(commentator: AnyCommentator, plan: Plan, best: Plan) -> str:
    """Of a plan that is as good as the best: what it gains, and what it gives up."""
    pro, con = commentator.reason(plan, best).pro, commentator.reason(best, plan).con
    gains = commentator.has_merit(plan, best)
    if not commentator.has_merit(best, plan):
        return pro if len(plan) == 1 or gains else ""
    if not gains:
        return con
    # Both may begin with what the plan does, which is told once.
    fresh = (each for each in re.split(r"(?<=\.) ", con) if each[:_SAME_OPENING] not in pro)
    return " ".join([pro, *fresh])


def safe_moves(position: Position) -> list[Any]:
    """First moves of plans that are sound. Others may be so too."""
    analyst = strategy_for(position.game).analyst(position.view)
    likely = (plan for plan, _ in analyst.options if not mark_for(analyst.rough_loss(plan)))
    return [plan[0] for plan in likely if not mark_for(analyst.loss(plan))]


def judge(
    position: Position, plan: Plan = (), tempting: Plan = (), analyst: AnyAnalyst | None = None
) -> Verdict:
    """With no plan, it judges the best one.

    For a sound plan, `pro` is its own merit, and `con` names any `tempting` plan that it beats.
    """
    analyst = analyst or strategy_for(position.game).analyst(position.view)
    commentator = position.commentator()
    best, chance = analyst.best, analyst.chance()
    plan = plan or best
    if mark_for(loss := analyst.loss(plan)):
        pro, con = commentator.reason(best, plan)
        played, better = commentator.describe(plan, best), commentator.describe(best, plan)
    else:
        rivals = [tempting] if tempting else analyst.ranked
        pro = _merit(analyst, commentator, plan, rivals)
        con = f"Tempting, but worse: {commentator.describe(tempting, plan)}." if tempting else ""
        played, better = commentator.describe(plan), commentator.describe(best)
    return Verdict(chance, loss, played, con, best, better, pro)


def _merit(analyst: AnyAnalyst, commentator: AnyCommentator, plan: Plan, rivals: list[Plan]) -> str:
    """Why a sound plan beats the first rival that is clearly worse, or failing that, any other."""
    worse = (other for other in rivals if mark_for(analyst.loss(other)))
    return commentator.reason(plan, next(worse, commentator.doing_nothing() or rivals[-1])).pro

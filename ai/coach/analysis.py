"""Gives advice and verdicts on one position, for hints, warnings, the review and practice."""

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

_SUGGESTIONS = 3
"""The most plans that a hint lists."""
_SAME_OPENING = 16
"""The length of the prefix by which the coach detects that it is repeating itself. A sentence
against a move is dropped if its prefix already appears in the text in the move's favour."""


@dataclass(frozen=True, slots=True)
class Position:
    """A game position as one player sees it, which is all that the coach knows when it advises."""

    game: str
    view: Any
    names: tuple[str, ...]
    """The name of the player in each seat, as the coach's sentences give it."""

    @classmethod
    def of(cls, match: AnyMatch, seat: Seat) -> "Position":
        """Return the match's current position as `seat` sees it.

        The coach calls that seat "you", so a player named "You" becomes "Player".
        """
        names = tuple("Player" if n == "You" else shorten(n, 14) for n in match.setup.names)
        return cls(match.game.name, match.view(seat), names)

    def commentator(self) -> AnyCommentator:
        """Return the object that explains this position's moves to the player in words."""
        return strategy_for(self.game).commentator(self.view, self.names)


class Suggestion(NamedTuple):
    """One of the plans that a hint lists, with its winning chance and the coach's words on it."""

    plan: Plan
    chance: float
    """The player's winning chance if they play this plan."""
    mark: str | None
    """The mark that the plan would get, such as "mistake", or None if it is as good as the best."""
    what: str
    """The plan, worded as an instruction to the player."""
    why: str
    """The sentences for or against the plan."""


class Verdict(NamedTuple):
    """The coach's judgement of a plan that was played, compared with the best plan."""

    chance: float
    """The player's winning chance with the best plan."""
    loss: float
    """The winning chance that the played plan gives up."""
    played: str
    """The played plan, in words."""
    con: str
    """The sentences against the played plan. If that plan is not an error, they name a tempting
    worse plan instead, or are empty."""
    best_plan: Plan
    best: str
    """The best plan, in words."""
    pro: str
    """The sentences in favour of the best plan, or of the played plan if that is sound."""

    @property
    def mark(self) -> str | None:
        """The played plan's label, such as "mistake" or "blunder", or None if it is not an
        error."""
        return mark_for(self.loss)

    @property
    def deserves_warning(self) -> bool:
        """Whether the plan deserves a warning: it is a blunder, or a mistake that gives up at least
        half of the player's winning chance."""
        return self.mark == BLUNDER or (self.mark == MISTAKE and 2 * self.loss >= self.chance)


def advise(position: Position, played: Plan = ()) -> list[Suggestion]:
    """Return the best few plans for a hint, best first, including `played` if it is given."""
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
            why = _why_sound(analyst, commentator, plan, plans)
        elif mark_for(loss):
            why = commentator.reason(best, plan).con
        else:
            why = _for_and_against(commentator, plan, best)
        suggestions.append(Suggestion(plan, analyst.chance() - loss, mark_for(loss), what, why))
    return suggestions


def _for_and_against(commentator: AnyCommentator, plan: Plan, best: Plan) -> str:
    """Return sentences on what `plan` gains and gives up compared with `best`, when the two are
    about equally good."""
    pro, con = commentator.reason(plan, best).pro, commentator.reason(best, plan).con
    gains = commentator.has_advantage(plan, best)
    if not commentator.has_advantage(best, plan):
        return pro if len(plan) == 1 or gains else ""
    if not gains:
        return con
    # Both may begin with what the plan does, which should be said only once.
    unsaid = (each for each in re.split(r"(?<=\.) ", con) if each[:_SAME_OPENING] not in pro)
    return " ".join([pro, *unsaid])


def safe_moves(position: Position) -> list[Any]:
    """Return moves that the player can make without a blunder warning: the first move of each
    candidate plan that is not an error. Other moves may be sound too."""
    analyst = strategy_for(position.game).analyst(position.view)
    likely = (plan for plan, _ in analyst.rated_plans if not mark_for(analyst.quick_loss(plan)))
    return [plan[0] for plan in likely if not mark_for(analyst.loss(plan))]


def judge(
    position: Position, plan: Plan = (), tempting: Plan = (), analyst: AnyAnalyst | None = None
) -> Verdict:
    """Return the coach's verdict on `plan`, or on the best plan if none is given.

    A sound plan is compared with the worse plan `tempting`, if there is one. Pass the position's
    `analyst` to reuse work that it has already done.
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
        pro = _why_sound(analyst, commentator, plan, rivals)
        con = f"Tempting, but worse: {commentator.describe(tempting, plan)}." if tempting else ""
        played, better = commentator.describe(plan), commentator.describe(best)
    return Verdict(chance, loss, played, con, best, better, pro)


def _why_sound(
    analyst: AnyAnalyst, commentator: AnyCommentator, plan: Plan, rivals: list[Plan]
) -> str:
    """Return the sentences in favour of a plan that is not an error.

    They compare it with the first of `rivals` that is an error. If none is, they compare it with
    doing nothing, or else with the last rival.
    """
    worse = (other for other in rivals if mark_for(analyst.loss(other)))
    return commentator.reason(plan, next(worse, commentator.passing_plan() or rivals[-1])).pro

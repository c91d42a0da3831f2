"""Gives advice and verdicts on one position, for hints, warnings, the review and practice."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from ai.analyst import AnyAnalyst
from ai.catalog import strategy_for
from ai.coach.marks import BLUNDER, MISTAKE, SERIOUS_MARKS, mark_for
from ai.coach.reasons import Reason, Tally, reason
from ai.commentator import AnyCommentator
from ai.futures import Plan
from engine.events import Event
from engine.match import AnyMatch
from engine.setup import Seat
from engine.text import count, shorten

_SUGGESTIONS = 3
"""The most plans that a hint lists."""
_LONGEST_NAME = 30
"""The most characters of a plan's description by which a reason refers to it."""
_BEST, _YOURS = "the best move", "your move"


@dataclass(frozen=True, slots=True)
class Position:
    """A game position as one player sees it, which is all that the coach knows when it advises."""

    game: str
    view: Any
    names: tuple[str, ...]
    """The name of the player in each seat, as the coach's sentences give it."""
    advised: Plan = ()
    """What is left of the plan that a hint recommended, if the player is part of the way through
    it. The coach stands by that plan."""

    @classmethod
    def of(cls, match: AnyMatch, seat: Seat, advised: Plan = ()) -> "Position":
        """Return the match's current position as `seat` sees it.

        The coach calls that seat "you", so a player named "You" becomes "Player".
        """
        names = tuple("Player" if n == "You" else shorten(n, 14) for n in match.setup.names)
        return cls(match.game.name, match.view(seat), names, advised)

    def analyst(self) -> AnyAnalyst:
        """Return the object that works out this position's winning chances."""
        return strategy_for(self.game).analyst(self.view)

    def commentator(self) -> AnyCommentator:
        """Return the object that puts this position's moves into words."""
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
    why: str = ""
    """The sentence for or against the plan, if the coach has one."""


class Verdict(NamedTuple):
    """The coach's judgement of a plan that was played, compared with the best plan."""

    chance: float
    """The player's winning chance with the best plan."""
    loss: float
    """The winning chance that the played plan gives up."""
    played: str
    """The played plan, in words."""
    con: str
    """The sentence against the played plan. If that plan is not an error, it names a worse plan and
    says what is wrong with that. It may be empty."""
    best_plan: Plan
    best: str
    """The best plan, in words."""
    pro: str
    """The sentence in favour of the best plan, or of the played plan if that is sound. It may be
    empty."""

    @property
    def mark(self) -> str | None:
        """The played plan's label, such as "mistake" or "blunder", or None if it is not an
        error."""
        return mark_for(self.chance, self.loss)


class Frame(NamedTuple):
    """One move of a continuation, as the player would see it."""

    view: Any
    """The view after the move."""
    events: list[Event]


def suggest(position: Position, played: Plan = ()) -> list[Suggestion]:
    """Return the best few plans for a hint, best first, with their chances but no reasons yet.

    They include `played` if it is given, and otherwise a tempting error if there is one.
    """
    analyst, commentator = position.analyst(), position.commentator()
    if not (best := _best(position, analyst, played)):
        return []
    others = _no_better_than(analyst, best)
    errors = [plan for plan in others if _mark(analyst, plan, best)]
    serious = [plan for plan in errors if _mark(analyst, plan, best) in SERIOUS_MARKS]
    last = played or next(iter([*serious, *errors]), best)
    plans = list(islice(dict.fromkeys([best, last, *others]), _SUGGESTIONS))
    suggestions: list[Suggestion] = []
    for plan in sorted(plans, key=lambda each: -analyst.chance_after(each)):
        what = commentator.describe(plan, beside=best if plan != best else ())
        if what != commentator.describe(plan):
            what = f"As the first, but {what[0].lower()}{what[1:]}"
        mark = _mark(analyst, plan, best)
        if plan == played or all(what != each.what for each in suggestions):
            suggestions.append(Suggestion(plan, analyst.chance_after(plan), mark, what))
    return suggestions


def advise(position: Position, played: Plan = ()) -> list[Suggestion]:
    """Return what `suggest` does, with the reasons. A plan that is as good as the best has none."""
    if not (found := suggest(position, played)):
        return []
    analyst, commentator, best = position.analyst(), position.commentator(), found[0].plan
    whys = {each.plan: commentator.explain(each.plan) for each in found}
    told: Hashable = None
    for error in reversed([each for each in found if each.mark]):
        names = _BEST, _short_name(commentator, error.plan, best, f"the {error.mark} below")
        needs_con = whys[best] != commentator.explain(best)
        why = _reason(analyst, commentator, best, error.plan, names, needs_con, told)
        whys[error.plan] = why.con
        if not whys[best]:
            whys[best], told = why.pro, why.topic
    return [each._replace(why=whys[each.plan]) for each in found]


def judge(
    position: Position, plan: Plan = (), tempting: Plan = (), analyst: AnyAnalyst | None = None
) -> Verdict:
    """Return the coach's verdict on `plan`, or on the best plan if none is given.

    A sound plan is compared with the worse plan `tempting`, or else with a likely error. Pass the
    position's `analyst` to reuse work that it has already done.
    """
    analyst, commentator = analyst or position.analyst(), position.commentator()
    best = _best(position, analyst, plan)
    plan, chance = plan or best, analyst.chance_after(best)
    if mark_for(chance, loss := analyst.loss(plan, best)):
        pro, con, _ = _reason(analyst, commentator, best, plan, (_BEST, _YOURS), needs_con=True)
        played, better = commentator.describe(plan, best), commentator.describe(best, plan)
        return Verdict(chance, loss, played, con, best, better, pro)
    errors = (other for other in _no_better_than(analyst, plan) if _mark(analyst, other, plan))
    pro, con = commentator.explain(plan), ""
    if worse := tempting or next(errors, ()):
        described = f'"{commentator.describe(worse, plan)}"'
        names = _BEST if plan == best else _YOURS, _short_name(commentator, worse, plan, described)
        pro, con, _ = _reason(analyst, commentator, plan, worse, names)
        if con:
            gap = count(round(100 * analyst.loss(worse, plan)), "point")
            con = f"{described} is {gap} worse: {con}"
    played, better = commentator.describe(plan), commentator.describe(best)
    return Verdict(chance, loss, played, con, best, better, pro)


def warning(position: Position, plan: Plan) -> Verdict | None:
    """Return the verdict on a plan that deserves a warning, or else None.

    That is a blunder, or a mistake that gives up at least half of the player's winning chance.
    """
    analyst = position.analyst()
    best = _best(position, analyst, plan)
    mark, half = _mark(analyst, plan, best), analyst.chance_after(best) / 2
    is_ruinous = mark == BLUNDER or (mark == MISTAKE and analyst.chance_after(plan) <= half)
    return judge(position, plan) if is_ruinous else None


def safe_moves(position: Position) -> list[Any]:
    """Return moves that need no warning: the first move of the best plan, and of the other
    contenders that are not errors. Other moves may be sound too."""
    analyst = position.analyst()
    best = _best(position, analyst)
    plans = [best] if position.advised else analyst.ranked[: analyst.most_contenders]
    return [plan[0] for plan in plans if not _mark(analyst, plan, best)]


def continuation(position: Position, plan: Plan) -> list[Frame]:
    """Return a typical future of the plan, as the player would see it."""
    analyst, commentator = position.analyst(), position.commentator()
    future, seat = Tally(analyst, commentator, plan).typical_future(), analyst.seat
    frames = [
        Frame(analyst.game.view(after, seat), [*filter(None, (e.seen_by(seat) for e in events))])
        for (*_, events), after in zip(future.steps, future.states_after, strict=True)
    ]
    return [frame for frame in frames[: commentator.shown_steps(future)] if frame.events]


def _best(position: Position, analyst: AnyAnalyst, played: Plan = ()) -> Plan:
    """Return the plan that the coach recommends, or `played` if that turns out to be better."""
    best = position.advised if _is_legal(analyst, position.advised) else analyst.best
    return max(best, played or best, key=analyst.chance_after)


def _is_legal(analyst: AnyAnalyst, plan: Plan) -> bool:
    """Return whether the plan has moves, and the player can make them all in that order."""
    state = analyst.copy_of(analyst.state)
    for move in plan:
        if move not in analyst.game.moves(state, analyst.seat):
            return False
        analyst.make(state, (move,))
    return bool(plan)


def _no_better_than(analyst: AnyAnalyst, plan: Plan) -> list[Plan]:
    """Return the likeliest other plans whose winning chances are no higher than this one's."""
    others = (other for other in analyst.ranked[: analyst.most_weighed] if other != plan)
    return [other for other in others if analyst.chance_after(other) <= analyst.chance_after(plan)]


def _mark(analyst: AnyAnalyst, plan: Plan, best: Plan) -> str | None:
    """Return the mark that `plan` gets beside the plan `best`."""
    return mark_for(analyst.chance_after(best), analyst.loss(plan, best))


@lru_cache(maxsize=_SUGGESTIONS)
def _tally(analyst: AnyAnalyst, commentator: AnyCommentator, plan: Plan) -> Tally:
    """Return the count of a plan's happenings, which a hint needs for several reasons."""
    return Tally(analyst, commentator, plan)


def _short_name(commentator: AnyCommentator, plan: Plan, better: Plan, otherwise: str) -> str:
    """Return the plan's description in quotation marks, or `otherwise` if that is too long or would
    also describe a part of the better plan."""
    words = commentator.describe(plan)
    is_part = len(better) > 1 and commentator.describe(plan, better) != words
    return otherwise if is_part or len(words) > _LONGEST_NAME else f'"{words}"'


def _reason(
    analyst: AnyAnalyst,
    commentator: AnyCommentator,
    better: Plan,
    worse: Plan,
    names: tuple[str, str],
    needs_con: bool = False,
    told: Hashable = None,
) -> Reason:
    """Return why one plan beats another: by the rules if they say, or else by the futures.
    `names`, `needs_con` and `told` are as in `reason`."""
    pro, con = commentator.explain(better), commentator.explain(worse)
    tallies = _tally(analyst, commentator, better), _tally(analyst, commentator, worse)
    found = reason(*tallies, names, bool(pro) or (needs_con and not con), told)
    return Reason(pro or found.pro, con or found.con, found.topic)

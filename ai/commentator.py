"""The coach's words: what a plan is called, why one beats another, and what luck did."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from ai.analyst import Plan
from engine.events import Event
from engine.game import Game, Move, View

_SECOND_POINT = 0.3
"""The share of the weightiest difference that another needs, to be worth a sentence too."""
_TRIFLE = 0.15
_LONGEST = 130


class Point(NamedTuple):
    """One fact about a plan. Either wording is true, and may be empty."""

    worth: float
    """How good it is, on a rough scale that the game's points share: 1 is worth mentioning."""
    pro: str
    """Said when the plan is the better one in this respect."""
    con: str


class Reason(NamedTuple):
    """Why one plan beats another."""

    pro: str
    """What speaks for the better."""
    con: str
    """What speaks against the worse."""


class LuckEvent(NamedTuple):
    """A piece of luck, as the viewer saw it."""

    words: str
    lucky: bool
    moves: int = 1
    """How many moves it took to play out."""


class Commentator(Generic[Move, View]):
    """Made for one view. As it stands it has only a game's `explain` to go on."""

    def __init__(
        self,
        game: Game[Any, Move, View],
        view: View,
        names: Sequence[str],
        explain: Callable[[View, Move], str] = lambda view, move: "",
    ) -> None:
        self.game, self.view, self.names = game, view, names
        self._explain = explain

    # What a game may override

    def describe(self, plan: Plan, beside: Plan = ()) -> str:
        """As an instruction. It may leave out what it shares with the plan `beside` it."""
        return self.game.describe(self.view, plan[0])

    def points(self, plan: Plan) -> Mapping[Hashable, Point]:
        """By topic, the main one first. Two plans are compared topic by topic."""
        sentence = self._explain(self.view, plan[0])
        return {"move": Point(0.0, sentence, sentence)}

    def doing_nothing(self) -> Plan:
        """The plan that lets the turn go by, if there is one."""
        return ()

    def habit(self, played: Plan, best: Plan) -> str:
        """The kind of error, in words that fit every case of it: `You lay a Base when behind`."""
        return "You choose a weaker move"

    def stroke(self, following: Sequence[Sequence[Event]]) -> LuckEvent | None:
        """The luck in the next move, if any, given the events of it and of the few after it."""
        return None

    # What the coach asks

    def has_merit(self, plan: Plan, beside: Plan) -> bool:
        """Whether there is any topic on which it is the better of the two."""
        return bool(differences(self.points(plan), self.points(beside)))

    def reason(self, better: Plan, worse: Plan) -> Reason:
        """Says only what tells the two apart, or else the main thing that each does."""
        good, bad = self.points(better), self.points(worse)
        unlike = [topic for topic in good if topic not in bad or good[topic].pro != bad[topic].pro]
        topics, spare = differences(good, bad), [*unlike, *good, *bad]
        pros = [good[t].pro for t in topics if good[t].pro != bad[t].pro]
        cons = [bad[t].con for t in topics if bad[t].con != good[t].con]
        return Reason(
            _sentences(pros, [good[t].pro for t in spare if t in good]),
            _sentences(cons, [bad[t].con for t in spare if t in bad]),
        )


def differences(good: Mapping[Hashable, Point], bad: Mapping[Hashable, Point]) -> list[Hashable]:
    """The two topics at most on which the first plan is furthest ahead, the weightier first."""
    gaps = {topic: good[topic].worth - bad[topic].worth for topic in good if topic in bad}
    least = max(_TRIFLE, _SECOND_POINT * max(gaps.values(), default=0.0))
    return sorted((t for t in gaps if gaps[t] >= least), key=lambda topic: -gaps[topic])[:2]


def _sentences(telling: list[str], others: list[str]) -> str:
    first, *second = [*filter(None, telling)] or [next(filter(None, others), "")]
    both = " ".join([first, *second])
    return both if len(both) <= _LONGEST else first


AnyCommentator = Commentator[Any, Any]

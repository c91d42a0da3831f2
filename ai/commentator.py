"""Writes the coach's words: what a plan is called, why one beats another, and what luck did."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from ai.analyst import Plan
from engine.events import Event
from engine.game import Game, Move, View

_SECOND_TOPIC_SHARE = 0.3
"""The share of the largest difference between two plans that another needs to be mentioned too."""
_LEAST_DIFFERENCE = 0.15
"""The smallest difference in `Fact.value` between two plans that is worth mentioning."""
_LONGEST_REASON = 130
"""The most characters in a reason of two sentences. A longer one loses its second sentence."""


class Fact(NamedTuple):
    """One fact about a plan, worded both in its favour and against it. Either may be empty."""

    value: float
    """How good the fact is for the player, on a rough scale that all of a game's facts share."""
    pro: str
    """The sentence that is said when this plan is the better of two on this topic."""
    con: str
    """The sentence that is said when this plan is the worse of two on this topic."""


class Reason(NamedTuple):
    """The sentences that tell the player why one plan beats another."""

    pro: str
    """The sentences in favour of the better plan."""
    con: str
    """The sentences against the worse plan."""


class LuckEvent(NamedTuple):
    """A piece of good or bad luck, such as a draw or a roll, as the player saw it."""

    words: str
    """The sentence that tells the player what happened."""
    lucky: bool
    moves: int = 1
    """The number of moves that the event took from start to finish."""


class Commentator(Generic[Move, View]):
    """Describes and compares the plans in one position, from one player's view.

    This base class has only the game's `explain` to draw on. A game overrides it to say more.
    """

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
        """Return the plan as an instruction to the player. It may leave out moves that the plan
        `beside` also has."""
        return self.game.describe(self.view, plan[0])

    def facts(self, plan: Plan) -> Mapping[Hashable, Fact]:
        """Return the facts about a plan by topic, with the main topic first. Two plans are compared
        topic by topic."""
        sentence = self._explain(self.view, plan[0])
        return {"move": Fact(0.0, sentence, sentence)}

    def passing_plan(self) -> Plan:
        """Return the plan that ends the turn without doing anything, or an empty plan if there is
        none."""
        return ()

    def habit(self, played: Plan, best: Plan) -> str:
        """Return a general name for the error of playing `played` instead of `best`, such as "You
        lay a Base when behind". The statistics group errors by this name."""
        return "You choose a weaker move"

    def luck_event(self, following: Sequence[Sequence[Event]]) -> LuckEvent | None:
        """Return the good or bad luck that begins with the next move, or None if there is none.

        `following` holds the events of the next move and of each of the few after it.
        """
        return None

    # What the coach asks

    def has_advantage(self, plan: Plan, beside: Plan) -> bool:
        """Return whether `plan` is clearly better than `beside` on at least one topic."""
        return bool(main_differences(self.facts(plan), self.facts(beside)))

    def reason(self, better: Plan, worse: Plan) -> Reason:
        """Return why one plan beats another, from the topics on which they differ most.

        If no topic clearly favours the better plan, each plan gets one general fact instead.
        """
        good, bad = self.facts(better), self.facts(worse)
        differing = [
            topic for topic in good if topic not in bad or good[topic].pro != bad[topic].pro
        ]
        topics, fallbacks = main_differences(good, bad), [*differing, *good, *bad]
        pros = [good[t].pro for t in topics if good[t].pro != bad[t].pro]
        cons = [bad[t].con for t in topics if bad[t].con != good[t].con]
        return Reason(
            _sentences(pros, [good[t].pro for t in fallbacks if t in good]),
            _sentences(cons, [bad[t].con for t in fallbacks if t in bad]),
        )


def main_differences(good: Mapping[Hashable, Fact], bad: Mapping[Hashable, Fact]) -> list[Hashable]:
    """Return up to two topics on which `good` leads `bad` by most, the larger lead first."""
    gaps = {topic: good[topic].value - bad[topic].value for topic in good if topic in bad}
    least = max(_LEAST_DIFFERENCE, _SECOND_TOPIC_SHARE * max(gaps.values(), default=0.0))
    return sorted((t for t in gaps if gaps[t] >= least), key=lambda topic: -gaps[topic])[:2]


def _sentences(preferred: list[str], fallbacks: list[str]) -> str:
    """Join the preferred sentences, or keep only the first if they are too long together. If all
    are empty, return the first fallback that is not."""
    first, *second = [*filter(None, preferred)] or [next(filter(None, fallbacks), "")]
    both = " ".join([first, *second])
    return both if len(both) <= _LONGEST_REASON else first


AnyCommentator = Commentator[Any, Any]

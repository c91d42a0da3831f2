"""Writes the coach's words: what a plan is called, why one beats another, and what luck did."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any, Generic, NamedTuple

from ai.analyst import Plan
from engine.events import Event
from engine.game import Game, Move, View

_SECOND_TOPIC_SHARE = 0.3
"""The least difference between two plans on a second topic for the coach to mention that topic too,
as a fraction of their difference on the main topic."""
_LEAST_DIFFERENCE = 0.15
"""The smallest difference in `Fact.value` between two plans that is worth mentioning."""
_LONGEST_REASON = 130
"""The most characters in two sentences for or against a plan. If they are longer, the second is
dropped."""


class Fact(NamedTuple):
    """One remark that the coach can make about a choice of moves, such as that it keeps a strong
    card in hand. It has a score, a sentence in favour and a sentence against, and either sentence
    may be empty."""

    value: float
    """How good the fact is for the player, on a rough scale that all of a game's facts share."""
    pro: str
    """The sentence that is said when this plan is the better of two on this topic."""
    con: str
    """The sentence that is said when this plan is the worse of two on this topic."""

    @classmethod
    def either_way(cls, sentence: str, value: float = 0.0) -> "Fact":
        """Return a fact that has the same sentence for the plan as against it."""
        return cls(value, sentence, sentence)


Facts = dict[Hashable, Fact]
"""The facts about one sequence of moves, keyed by topic, such as the cards that it keeps in
hand."""
NO_FACT = Fact(0.0, "", "")
"""The fact for a topic on which there is nothing to say about a plan."""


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
    """Whether the event was good for the player."""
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
        """Comment on `view`. `names` has each seat's player name, and `explain` returns a sentence
        on what a move achieves or risks."""
        self.game, self.view, self.names = game, view, names
        self._explain = explain

    # What a game may override

    def describe(self, plan: Plan, beside: Plan = ()) -> str:
        """Return the plan as an instruction to the player. It may leave out moves that the plan
        `beside` also has."""
        return self.game.describe(self.view, plan[0])

    def facts(self, plan: Plan) -> Mapping[Hashable, Fact]:
        """Return what the coach can say for and against making the moves in `plan`.

        Each key is a topic, such as the cards kept in hand, and the main topic comes first. Each
        value holds the sentences, and a score by which two plans are compared on that topic.
        """
        return {"move": Fact.either_way(self._explain(self.view, plan[0]))}

    def passing_plan(self) -> Plan:
        """Return the plan that ends the turn without doing anything, or an empty plan if there is
        none."""
        return ()

    def habit(self, played: Plan, best: Plan) -> str:
        """Return a general name for the error of playing `played` instead of `best`, such as "You
        waste a card in a fight". The statistics group errors by this name."""
        return "You choose a weaker move"

    def luck_event(self, following: Sequence[Sequence[Event]]) -> LuckEvent | None:
        """Return the good or bad luck that begins with the next move, or None if there is none.

        `following` holds the events of the next move and of each of the few after it.
        """
        return None

    # What the coach asks

    def has_advantage(self, plan: Plan, beside: Plan) -> bool:
        """Return whether the moves in `plan` score clearly better than those in `beside` in at
        least one respect that the coach can talk about, such as the cards kept in hand."""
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
    """Return up to two topics on which the better plan's facts, `good`, most exceed the worse
    plan's, `bad`, in value. The larger difference comes first, and small ones are left out."""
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

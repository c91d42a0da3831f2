"""Gives the coach a game's words: what a plan is called, and what happens in play."""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from typing import Any, Generic, NamedTuple

from ai.futures import Future, Plan
from engine.events import Event
from engine.game import Game, Move, View

NO_HABIT = "You choose a weaker move"
"""The name of every error that has no better one."""


class Happening(NamedTuple):
    """Something that happens in a future. The coach counts how often, after each plan."""

    topic: Hashable
    """What it is about, such as one unit. A reason has one happening at most on each topic."""
    words: str
    """A clause in the present tense, such as "you win lane 3". It identifies the happening."""
    worth: float
    """Roughly what it adds to the player's winning chance. It only ranks the possible reasons."""
    otherwise: str = ""
    """For a good thing, a clause that says that it does not happen, if that could be held against
    a plan."""
    likelihood: float = 1.0
    """The odds of the dice on which it hung, which say more than the way that they fell."""
    detail: str = ""
    """Words that may follow "usually", such as "to Archer"."""
    is_certain: bool = False
    """Whether the plan itself brings it about, whatever is hidden."""
    decides: bool = False
    """Whether it wins or loses the game."""


class Remark(NamedTuple):
    """A sentence on something that really happened, for a review's turning point."""

    words: str
    worth: float
    """Roughly what it added to the player's winning chance. It only ranks the remarks."""
    is_luck: bool = False


class Commentator(Generic[Move, View]):
    """Puts the plans and the futures of one position into words, from one player's view.

    This base class has only the game's `explain` to draw on. A game overrides it to say more.
    """

    vague_habits: Collection[str] = ()
    """The names from `habit` that say only that a choice was wrong, or that guess at why. Errors of
    such a name may not be alike, so a review never lists them as one."""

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

    def describe(self, plan: Plan, beside: Plan = ()) -> str:
        """Return the plan as an instruction to the player. It may leave out moves that the plan
        `beside` also has."""
        return self.game.describe(self.view, plan[0])

    def describe_to_opponent(self, plan: Plan, beside: Plan) -> str:
        """Return a short description of the plan that reads rightly from across the table, or an
        empty one if the plan is too long for that."""
        return self.describe(plan, beside)

    def explain(self, plan: Plan) -> str:
        """Return a sentence that the rules alone make true of the plan, and that is reason enough.
        Most plans have none."""
        return self._explain(self.view, plan[0])

    def happenings(self, future: Future) -> Iterable[Happening]:
        """Return what happens in a future that could be a reason for or against its plan."""
        return ()

    def bears_on(self, happening: Happening, plans: Sequence[Plan]) -> bool:
        """Return whether a player could see how the happening follows from choosing between the
        plans, the better of which comes first. If not, it is left out of their reasons."""
        return True

    def shown_steps(self, future: Future) -> int:
        """Return how many of a future's moves can be shown to the player on the table."""
        return len(future.steps)

    def habit(self, played: Plan, best: Plan) -> str:
        """Return a general name for the error of playing `played` instead of `best`, such as "You
        waste a card in a fight". The review and the statistics group errors by this name."""
        return NO_HABIT

    def remarks(self, views: Sequence[View], events: Sequence[Sequence[Event]]) -> Iterable[Remark]:
        """Return remarks on a stretch of the real game, in the order in which things happened.

        `events` has the events of each move, and `views` the view before each and after the last.
        """
        return ()


AnyCommentator = Commentator[Any, Any]

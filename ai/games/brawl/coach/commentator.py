"""Puts Brawl's moves into the coach's words, and names the kinds of error."""

from collections.abc import Iterator, Sequence

from ai.commentator import Commentator, Happening, Remark
from ai.futures import Future, Plan
from ai.games.brawl.coach.happenings import Happenings
from ai.games.brawl.coach.lanes import Lanes
from ai.games.brawl.coach.remarks import Remarks
from engine.events import Event
from engine.games.brawl import rules
from engine.games.brawl.cards import (
    BASE,
    BLOCK,
    CLEAR,
    FREEZE,
    HIT,
    HIT_2,
    MODIFIERS,
    PRESS,
    SPECIAL,
)
from engine.games.brawl.game import GAME
from engine.games.brawl.scoring import result_so_far, score_text
from engine.games.brawl.state import DEAL, DISCARD, STOP, Base, Move, State, View, copy_of

_BEST_DISCARDED = "You play a card that is best discarded"
_BASE_LAID, _BASE_DISCARDED = "You lay a Base too readily", "You discard a Base worth laying"
_MISPLACED = {
    kind: f"You put a {noun} in the wrong place"
    for kind, noun in (
        *((kind, kind.title()) for kind in (BASE, HIT, BLOCK, FREEZE, PRESS, CLEAR)),
        (HIT_2, "Hit"),
        (SPECIAL, "special"),
        *((kind, "modifier") for kind in MODIFIERS),
    )
}
"""The name of the error of playing each type of card in a worse place than it could go."""


class BrawlCommentator(Commentator[Move, View]):
    """Describes Brawl's moves and futures."""

    vague_habits = (_BEST_DISCARDED, *_MISPLACED.values())

    def __init__(self, view: View, names: Sequence[str], state: State) -> None:
        """Comment on `view`. `state` is any full state that matches the view. Its hidden cards may
        be guessed, because they are never read."""
        super().__init__(GAME, view, names)
        self._state, self._seat = state, view.seat
        self._rival = names[1 - view.seat]
        self._lanes, self._happenings = (
            Lanes(view, self._rival),
            Happenings(view, self._rival, state),
        )

    def describe_to_opponent(self, plan: Plan, beside: Plan) -> str:
        sides = ("their side", "your side") if plan[0].far else ("your side", "their side")
        return self.describe(plan).replace(*sides)

    def explain(self, plan: Plan) -> str:
        (move,), after = plan, copy_of(self._state)
        if move == DEAL:
            return ""
        rules.act(after, self._seat, move)
        result = self._result_clause(after.bases)
        if not after.round_over:
            return f"If {self._rival} agrees, {result}." if move == STOP else ""
        if rules.out_of_cards(after, 1 - self._seat) and not all(b.freeze for b in after.bases):
            return f"{self._rival} is out of cards, so that ends the round: {result}."
        return f"That ends the round: {result}."

    def happenings(self, future: Future) -> Iterator[Happening]:
        return self._happenings.of(future)

    def bears_on(self, happening: Happening, plans: Sequence[Plan]) -> bool:
        return self._happenings.bears_on(happening, plans)

    def remarks(self, views: Sequence[View], events: Sequence[Sequence[Event]]) -> Iterator[Remark]:
        return Remarks(self.view, self._rival).on(views)

    def habit(self, played: Plan, best: Plan) -> str:
        (move,), (better,), view = played, best, self.view
        card = view.card(move.from_pile)
        if move == STOP or card is None:
            return "You offer to stop too soon"
        if better == STOP:
            return "You play on when you could stop"
        is_base_discarded = move == DISCARD and better.verb == BASE and not better.from_pile
        if BASE == move.verb != better.verb or is_base_discarded:
            return _BASE_DISCARDED if move == DISCARD else _BASE_LAID
        if move.from_pile != better.from_pile and card.type != CLEAR:
            return "You overlook your discard" if better.from_pile else "You rush your discard"
        if move == DISCARD:
            return "You discard a card that has a use"
        if better == DISCARD:
            return _BEST_DISCARDED
        if card.type in (HIT, HIT_2) and not move.far:
            lead = self._lanes.lead(next(base for base in view.bases if base.id == move.target))
            if abs(lead) > 1:
                return "You pad a Base that you lead" if lead > 0 else "You chase a Base far behind"
        return _MISPLACED[card.type]

    def _result_clause(self, bases: Sequence[Base]) -> str:
        """Return a clause on the result if the round ended with these Bases, such as "you win
        2-1"."""
        result = result_so_far(self.view.rules, bases)
        winner = result.winner
        verb = "draw" if winner is None else "win" if winner == self._seat else "lose"
        return f"you {verb} {score_text(result)}"

"""Tells what really happened in a stretch of Brawl, for a review's turning points."""

from collections.abc import Iterator, Sequence
from math import log

from ai.commentator import Remark
from ai.games.brawl.bots.simulation import opponents_pace
from ai.games.brawl.coach.lanes import HIT_WORTH, LANE_WORTH, Lanes
from engine.games.brawl.scoring import total_hits
from engine.games.brawl.state import (
    Base,
    View,
)
from engine.text import count

_PACE = 0.6
"""The rough worth of the logarithm of the ratio of the two sides' speeds."""
_EARLY_CARDS = 18
"""While both decks hold more cards than this, a lead in a lane means little."""


class Remarks:
    """Remarks on real moves, for the player who has `view`."""

    def __init__(self, view: View, rival: str) -> None:
        self._seat, self._rival, self._lanes = view.seat, rival, Lanes(view, rival)

    def on(self, views: Sequence[View]) -> Iterator[Remark]:
        """Yield how the lanes changed, who landed more Hits, and which side was quicker."""
        yield from self._lane_changes(views)
        yield from self._hits_landed(views[0], views[-1])
        first, last = (opponents_pace(v.rules, v.deck_sizes, v.seat) for v in (views[0], views[-1]))
        if (last - 1) * (last - first) > 0:
            quicker = "You were" if last > 1 else f"{self._rival} was"
            yield Remark(f"{quicker} getting through the cards faster.", _PACE * log(last / first))

    def _hits_landed(self, first: View, last: View) -> Iterator[Remark]:
        """Yield a remark if one side scored more Hits, under Standard rules, where all count."""
        if first.rules.colours or {b.id for b in first.bases} - {b.id for b in last.bases}:
            return
        own, theirs = (
            total_hits(last.bases, seat) - total_hits(first.bases, seat)
            for seat in (self._seat, 1 - self._seat)
        )
        if min(own, theirs) >= 0 and own != theirs:
            words = f"You landed {count(own, 'Hit')} while {self._rival} landed {theirs}."
            yield Remark(words, 2 * HIT_WORTH * (own - theirs), is_luck=True)

    def _lane_changes(self, views: Sequence[View]) -> Iterator[Remark]:
        """Yield how each lane changed from the first view to the last."""
        before, after = ({base.id: base for base in view.bases} for view in (views[0], views[-1]))
        for old in (base for base in before.values() if base.id not in after):
            words = f"{self._lanes.name(old).capitalize()} was cleared when {self._lanes.standing(old, True)}."
            yield Remark(words, -LANE_WORTH * self._lanes.points(old))
        is_early = min(views[-1].deck_sizes) > _EARLY_CARDS
        lane_worth = LANE_WORTH / 3 if is_early else LANE_WORTH
        for new in after.values():
            old = before.get(new.id) or Base(new.id, new.lane, new.card)
            was = self._lanes.points(old) if new.id in before else 0
            worth = lane_worth * (self._lanes.points(new) - was)
            lane, score = self._lanes.name(new).capitalize(), self._lanes.score(new)
            if new.freeze and not old.freeze:
                yield Remark(
                    f"{lane} was frozen when {self._lanes.standing(new, True)}.",
                    worth + LANE_WORTH * self._lanes.points(new) / 2,
                )
            elif new.id not in before:
                yield Remark(
                    f"A Base was added in {self._lanes.name(new)}, where {self._lanes.standing(new, True)}.",
                    worth,
                )
            elif new.modifiers != old.modifiers and self._lanes.points(new) != was:
                card = (new.modifiers.cards or old.modifiers.cards)[-1].name
                yield Remark(f"{card} was played: {self._lanes.modifier_effect(old, new)}.", worth)
            elif (ahead := self._lanes.leader(new)) != self._lanes.leader(old):
                who = "You" if ahead == self._seat else self._rival
                deed = (
                    f"{lane} was levelled"
                    if ahead is None
                    else f"{who} went ahead in {self._lanes.name(new)}"
                )
                why = ", since a tie goes to a Base's owner" * (
                    ahead is not None and not self._lanes.lead(new)
                )
                yield Remark(f"{deed}, from {self._lanes.score(old)} to {score}{why}.", worth)
            is_in_play = new.modifiers.worth and not new.freeze and abs(self._lanes.lead(new)) <= 2
            for side, (earlier, later) in enumerate(zip(old.sides, new.sides, strict=True)):
                if later.closed != earlier.closed and is_in_play:
                    owner, verb = (
                        self._lanes.owner(side),
                        "blocked" if later.closed else "opened again",
                    )
                    side_name = f"{owner[0].upper()}{owner[1:]} side of {self._lanes.name(new)}"
                    words = f"{side_name} was {verb} while {self._lanes.standing(new, True)}."
                    sign = self._lanes.sign(side ^ new.modifiers.reversed ^ later.closed)
                    yield Remark(words, 1.5 * HIT_WORTH * sign)

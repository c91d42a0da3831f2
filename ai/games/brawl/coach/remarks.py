"""Tells what really happened in a stretch of Brawl, for a review's turning points."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import log

from ai.commentator import Remark
from ai.games.brawl.bots.simulation import opponents_pace
from ai.games.brawl.coach.lanes import HIT_WORTH, LANE_WORTH, Lanes
from engine.games.brawl.scoring import result_so_far, score_text, total_hits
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
        for before, after in pairwise(views):
            yield from self._modifier_played(before, after, views[-1])
        yield from self._hits(views)
        first, last = (opponents_pace(v.rules, v.deck_sizes, v.seat) for v in (views[0], views[-1]))
        if (last - 1) * (last - first) > 0:
            quicker = "You were" if last > 1 else f"{self._rival} was"
            yield Remark(f"{quicker} getting through the cards faster.", _PACE * log(last / first))

    def _hits(self, views: Sequence[View]) -> Iterator[Remark]:
        """Yield a remark on Hits that a card took away, or else on one side scoring far more. That
        is only under Standard rules, where every Hit counts."""
        first, last = views[0], views[-1]
        if first.rules.colours or {b.id for b in first.bases} - {b.id for b in last.bases}:
            return
        taken = [each for pair in pairwise(views) for each in self._hits_taken(*pair)]
        yield from taken
        own, theirs = (
            total_hits(last.bases, seat) - total_hits(first.bases, seat)
            for seat in (self._seat, 1 - self._seat)
        )
        if not taken and abs(own - theirs) >= max(2, min(own, theirs)):
            words = f"You scored {count(own, 'Hit')} in that time, to {self._rival}'s {theirs}."
            yield Remark(words, 2 * HIT_WORTH * (own - theirs), is_luck=True)

    def _hits_taken(self, before: View, after: View) -> Iterator[Remark]:
        """Yield a remark if one move took Hits off a side of a lane."""
        lanes = self._lanes
        for old, new in _bases_in_both(before, after):
            for seat, (was, now) in enumerate(zip(old.sides, new.sides, strict=True)):
                if now.hits < was.hits and (gain := lanes.lead(new) - lanes.lead(old)):
                    who, side = "You" if gain > 0 else self._rival, lanes.owner(seat)
                    hits, score = count(was.hits - now.hits, "Hit"), lanes.score(new)
                    place = f"{side} side of {lanes.name(new)}"
                    is_moved = new.sides[1 - seat].hits > old.sides[1 - seat].hits
                    deed = f"moved {hits} across from" if is_moved else f"took {hits} off"
                    words = f"{who} {deed} {place}, making it {score}."
                    yield Remark(words, 2 * HIT_WORTH * gain, is_luck=True)

    def _lane_changes(self, views: Sequence[View]) -> Iterator[Remark]:
        """Yield how each lane changed from the first view to the last."""
        first, last = views[0], views[-1]
        lanes, before = self._lanes, {base.id: base for base in first.bases}
        worth = _lane_worth(last)
        for new in last.bases:
            if old := before.pop(new.id, None):
                yield from self._lane_change(old, new, worth)
            elif all(base.lane != new.lane for base in first.bases):
                yield from self._new_base(new, last, worth)
        latest = {base.id: base for view in views for base in view.bases}
        for old in (latest[cleared] for cleared in before):
            words = f"{lanes.name(old).capitalize()} was cleared when {lanes.standing(old, True)}."
            yield Remark(words, -LANE_WORTH * lanes.points(old))

    def _modifier_played(self, before: View, after: View, last: View) -> Iterator[Remark]:
        """Yield a remark if this one move changed what a lane counts for by a modifier, or a Press
        on one, and the lane still counts that way in the `last` view."""
        lanes, final = self._lanes, {base.id: base for base in last.bases}
        for old, new in _bases_in_both(before, after):
            gain = lanes.points(new) - lanes.points(old)
            has_lasted = new.id in final and lanes.points(final[new.id]) == lanes.points(new)
            if gain and has_lasted and new.modifiers != old.modifiers:
                card = new.modifiers.cards[-1]
                who = "You" if card.owner == self._seat else self._rival
                words = f"{who} played {card.name}: {lanes.modifier_effect(old, new)}."
                yield Remark(words, _lane_worth(last) * gain)

    def _new_base(self, new: Base, last: View, lane_worth: float) -> Iterator[Remark]:
        """Yield a remark on a Base that was laid meanwhile, if the round's lead now hangs on it."""
        lanes, others = self._lanes, [base for base in last.bases if base is not new]
        result = result_so_far(last.rules, last.bases)
        if result.winner not in (None, result_so_far(last.rules, others).winner):
            who = "You" if new.card.owner == self._seat else self._rival
            ahead = "you" if result.winner == self._seat else self._rival
            words = (
                f"{who} laid a Base in {lanes.name(new)}, where {lanes.standing(new, True)} after "
                f"these moves, so that {ahead} led the round {score_text(result)}."
            )
            yield Remark(words, lane_worth * lanes.points(new))

    def _lane_change(self, old: Base, new: Base, lane_worth: float) -> Iterator[Remark]:
        """Yield a remark if the lane was frozen, or Hits turned its lead. A lead that one Hit
        has turned is left out, because that happens to and fro all through a round."""
        lanes, name = self._lanes, self._name(old, new)
        worth, ahead = lane_worth * (lanes.points(new) - lanes.points(old)), lanes.leader(new)
        swing = abs(lanes.lead(new) - lanes.lead(old))
        is_turned_by_hits = new.modifiers == old.modifiers and swing > 1
        if new.freeze and not old.freeze:
            words = f"{name.capitalize()} was frozen when {lanes.standing(new, True)}."
            yield Remark(words, worth + LANE_WORTH * lanes.points(new) / 2)
        elif worth and ahead is not None and is_turned_by_hits:
            who = "You" if ahead == self._seat else self._rival
            deed = f"{who} went ahead in {name}"
            is_tie = not lanes.lead(new)
            rule = (
                "a charm decides ties"
                if new.card.perks.loses_ties
                else "a tie goes to a Base's owner"
            )
            why = f", since {rule}" if is_tie else ""
            yield Remark(f"{deed}, from {lanes.score(old)} to {lanes.score(new)}{why}.", worth)

    def _name(self, old: Base, new: Base) -> str:
        """Return the lane's name, with the one that it had before if the row has since moved."""
        was, now = self._lanes.name(old), self._lanes.name(new)
        return now if was == now else f"{now} (earlier {was})"


def _bases_in_both(before: View, after: View) -> list[tuple[Base, Base]]:
    """Return each Base that is on the table in both views, as it was and as it is."""
    earlier = {base.id: base for base in before.bases}
    return [(earlier[base.id], base) for base in after.bases if base.id in earlier]


def _lane_worth(view: View) -> float:
    """Return roughly what the lead in a lane is worth at this stage of the round."""
    return LANE_WORTH / 3 if min(view.deck_sizes) > _EARLY_CARDS else LANE_WORTH

"""Finds what caused a swing in the player's winning chance.

Something that happened during a swing counts as a cause only if the chance moved with it. What the
player's own errors cost at the same time does not count, because those are causes themselves.
"""

from collections.abc import Sequence
from functools import cache
from itertools import takewhile

from ai.coach.decisions import Decision
from ai.coach.timeline import Timeline
from ai.commentator import Remark

_LEAST_MOVED = 0.4
"""The share of a swing that must have come with an event, for the coach to name it as a cause."""
_FORESEEN_MOVES = 2
"""How many moves before an event the chance may move, because the player sees it coming."""
_MOST_REMARKS, _LEAST_EXPLAINED, _LARGE_CHANGE = 2, 0.4, 0.25
"""The most remarks on a swing, and the share of it, or of a large change, that they must be worth.
Otherwise the real cause is something else, and the coach says nothing."""


class Causes:
    """Explains the swings of one game."""

    def __init__(
        self,
        timeline: Timeline,
        chances: Sequence[float],
        decisions: Sequence[Decision],
        gifts: Sequence[float],
    ) -> None:
        """`gifts` has the winning chance that an opponent's error gave the player in each
        position."""
        self.timeline, self.chances, self.decisions, self.gifts = (
            timeline,
            chances,
            decisions,
            gifts,
        )
        self._remarks = cache(self._remarks_on)

    def change(self, moves: range) -> float:
        """Return the change in the player's winning chance over these moves."""
        return self.chances[moves.stop] - self.chances[moves.start]

    def is_gift(self, swing: range) -> bool:
        """Return whether the swing is a rise that came mainly from the opponents' errors."""
        return 0 < self.change(swing) <= 2 * sum(self.gifts[number] for number in swing)

    def gift(self, number: int, swing: range) -> str:
        """Return a sentence on the opponent's error in position `number`, if it caused the swing:
        what they did, and what they should have done. It is empty if that takes too long to say."""
        if not self._moved_the_chance(range(number, self._next_change(number)), swing):
            return ""
        seat = self.timeline.entries[number].seat
        name, theirs = self.timeline.position(number).names[seat], self.timeline.seen_by(seat)
        best, played = theirs.analyst(number).candidates[0], theirs.plan_from(number)
        describe = theirs.position(number).commentator().describe_to_opponent
        chosen, better = describe(played, best), describe(best, played)
        if not (chosen and better):
            return ""
        return (
            f'At move {number + 1}, {name} chose "{chosen}", when "{better}" was better for them.'
        )

    def remarks(self, moves: range, swing: range) -> list[Remark]:
        """Return the commentator's weightiest remarks on these moves of a swing, if they tell of
        its causes and are worth enough to explain it."""
        change = self.change(swing)
        fitting = [each for each in self._remarks(moves) if each.worth * change > 0]
        main: list[Remark] = []
        for remark in sorted(fitting, key=lambda each: -abs(each.worth)):
            is_minor = main and remark.worth / main[0].worth < _LEAST_EXPLAINED
            if is_minor or len(main) == _MOST_REMARKS:
                break
            if self._moved_the_chance(self._moves_behind(remark, moves), swing):
                main.append(remark)
        worth = abs(sum(each.worth for each in main))
        is_enough = worth >= _LEAST_EXPLAINED * min(abs(change), _LARGE_CHANGE)
        return [each for each in fitting if each in main] if is_enough else []

    def _moves_behind(self, remark: Remark, span: range) -> range:
        """Return the moves that a remark is about, by trimming the span at each end for as long as
        the commentator still makes it."""

        def is_made(first: int, last: int) -> bool:
            return any(each.words == remark.words for each in self._remarks(range(first, last)))

        *_, first = takewhile(lambda first: is_made(first, span.stop), span)
        lasts = range(first + 1, span.stop + 1)
        return range(first, next(last for last in lasts if is_made(first, last)))

    def _moved_the_chance(self, moves: range, swing: range) -> bool:
        """Return whether enough of the swing came with these moves for them to be a cause of it."""
        start = max(swing.start, moves.start - _FORESEEN_MOVES)
        stop = min(swing.stop, self._next_change(moves.stop - 1))
        stretches = (range(first, stop) for first in range(start, moves.start + 1))
        changes = (self.change(each) + self._lost_in(each) for each in stretches)
        return max(change / self.change(swing) for change in changes) >= _LEAST_MOVED

    def _lost_in(self, moves: range) -> float:
        """Return the winning chance that the player's decisions gave up in these moves."""
        return sum(each.loss for each in self.decisions if each.position in moves)

    def _next_change(self, position: int) -> int:
        """Return the first later position that has another chance than this one, or else the
        last."""
        chances, later = self.chances, range(position + 1, len(self.chances))
        return next((n for n in later if chances[n] != chances[position]), len(chances) - 1)

    def _remarks_on(self, moves: range) -> list[Remark]:
        """Return the commentator's different remarks on these moves."""
        timeline, first, last = self.timeline, moves.start, moves.stop
        if not moves:
            return []
        views, events = timeline.views[first : last + 1], timeline.events[first:last]
        return list(dict.fromkeys(timeline.position(first).commentator().remarks(views, events)))

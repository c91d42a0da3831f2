"""Finds what caused a swing in the player's winning chance.

Something that happened during a swing counts as a cause only if the chance moved with it.
"""

from bisect import bisect
from collections.abc import Sequence
from functools import partial

from ai.coach.timeline import Timeline
from ai.commentator import Remark

_LEAST_MOVED = 0.4
"""The share of a swing that must have come with an event, for the coach to name it as a cause."""
_FORESEEN_MOVES = 2
"""How many moves before an event the chance may move, because the player sees it coming."""


def gift_behind(timeline: Timeline, number: int, swing: range, chances: Sequence[float]) -> str:
    """Return a sentence on the opponent's error in position `number`, if it caused the swing."""
    is_cause = _moved_the_chance(range(number, _next_change(chances, number)), swing, chances)
    return _gift_sentence(timeline, number) if is_cause else ""


def remarks_behind(
    timeline: Timeline, moves: range, swing: range, chances: Sequence[float]
) -> list[Remark]:
    """Return the commentator's remarks on these moves of a swing that tell of a cause of it."""
    change = chances[swing.stop] - chances[swing.start]
    return [
        remark
        for remark in _remarks(timeline, moves)
        if remark.worth * change > 0
        and _moved_the_chance(_moves_behind(timeline, remark, moves), swing, chances)
    ]


def _moves_behind(timeline: Timeline, remark: Remark, span: range) -> range:
    """Return the fewest moves of the span of which the commentator makes the same remark."""

    def is_made(first: int, last: int) -> bool:
        return any(each.words == remark.words for each in _remarks(timeline, range(first, last)))

    first = bisect(span, False, key=lambda n: not is_made(n, span.stop)) - 1 + span.start
    lasts = range(first + 1, span.stop + 1)
    return range(first, lasts[bisect(lasts[:-1], False, key=partial(is_made, first))])


def _moved_the_chance(moves: range, swing: range, chances: Sequence[float]) -> bool:
    """Return whether enough of the swing came with these moves for them to be a cause of it."""
    start = max(swing.start, moves.start - _FORESEEN_MOVES)
    stop = min(swing.stop, _next_change(chances, moves.stop - 1))
    whole = chances[swing.stop] - chances[swing.start]
    shares = ((chances[stop] - chances[first]) / whole for first in range(start, moves.start + 1))
    return max(shares) >= _LEAST_MOVED


def _next_change(chances: Sequence[float], position: int) -> int:
    """Return the first later position that has another chance than this one, or else the last."""
    later = range(position + 1, len(chances))
    return next((n for n in later if chances[n] != chances[position]), len(chances) - 1)


def _gift_sentence(timeline: Timeline, number: int) -> str:
    """Return a sentence on an opponent's error: what they did, and what they should have done.
    It is empty if either takes too long to say."""
    seat = timeline.entries[number].seat
    name, theirs = timeline.position(number).names[seat], timeline.seen_by(seat)
    best, played = theirs.analyst(number).candidates[0], theirs.plan_from(number)
    describe = theirs.position(number).commentator().describe_to_opponent
    chosen, better = describe(played, best), describe(best, played)
    if not (chosen and better):
        return ""
    return f'At move {number + 1}, {name} chose "{chosen}", when "{better}" was better for them.'


def _remarks(timeline: Timeline, moves: range) -> list[Remark]:
    """Return the commentator's remarks on these moves."""
    first, last = moves.start, moves.stop
    views, events = timeline.views[first : last + 1], timeline.events[first:last]
    return list(timeline.position(first).commentator().remarks(views, events)) if events else []

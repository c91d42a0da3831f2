"""Picks the moments that a review singles out: serious errors, good moves, and luck."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ai.coach.analysis import Verdict, judge
from ai.coach.decisions import Decision
from ai.coach.marks import GOOD, SERIOUS_MARKS
from ai.coach.timeline import Timeline

LUCKY, UNLUCKY = "lucky", "unlucky"
_USUAL_POINTS = 5
"""The number of turning points that a review aims to list. It lists every serious error, and fills
up with good moves and luck, for which there are always at least two places."""
_MOST_LUCK_EVENTS = 3
"""The most pieces of good or bad luck that a review lists."""
_NOTABLE_LUCK = 0.1
"""The least change in winning chance for which a piece of luck is listed."""
_LONGEST_LUCK_EVENT = 16
"""The most moves that one piece of luck, such as a fight, may take."""


class TurningPoint(NamedTuple):
    """A decision or a piece of luck that changed the player's winning chance by a lot."""

    position: int
    """The number of moves that were made in the game before this point."""
    kind: str
    """The decision's label, which is "good", "mistake" or "blunder", or else `LUCKY` or
    `UNLUCKY`."""
    change: float
    """The change in winning chance. For a good move, it is the gain over the Normal bot's plan."""
    words: str = ""
    """The sentence that describes a piece of luck. It is empty for a decision."""
    verdict: Verdict | None = None
    """The coach's verdict on a decision. It is None for a piece of luck."""


def turning_points(
    timeline: Timeline, chances: Sequence[float], decisions: Sequence[Decision]
) -> list[TurningPoint]:
    """Return a game's serious errors and its largest good moves and pieces of luck, in the order in
    which they happened. A quiet game may have none."""
    own = [
        TurningPoint(each.position, each.mark, each.gain or -each.loss)
        for each in decisions
        if each.mark and each.mark in (*SERIOUS_MARKS, GOOD)
    ]
    luck = _largest_first(_luck_points(timeline, chances, decisions))[:_MOST_LUCK_EVENTS]
    ranked = _largest_first([*own, *luck])
    errors = [point for point in ranked if point.kind in SERIOUS_MARKS]
    others = [point for point in ranked if point.kind not in SERIOUS_MARKS]
    points = sorted([*errors, *others[: max(2, _USUAL_POINTS - len(errors))]])
    made = {each.position: each for each in decisions}
    return [p if p.words else _with_verdict(timeline, p, made[p.position]) for p in points]


def _with_verdict(timeline: Timeline, point: TurningPoint, decision: Decision) -> TurningPoint:
    """Return a copy of the turning point with the coach's verdict on its decision added."""
    position, analyst = timeline.position(point.position), timeline.analyst(point.position)
    return point._replace(verdict=judge(position, decision.plan, decision.obvious, analyst))


def _largest_first(points: Iterable[TurningPoint]) -> list[TurningPoint]:
    """Return the moments of a game sorted by how far each moved the winning chance, up or down,
    with the largest change first."""
    return sorted(points, key=lambda point: -abs(point.change))


def _luck_points(
    timeline: Timeline, chances: Sequence[float], decisions: Sequence[Decision]
) -> Iterator[TurningPoint]:
    """Yield a turning point for each large change in winning chance that the commentator can put
    down to luck. What the player's decisions gave up meanwhile is not counted in the change."""
    lost = {each.position + len(each.plan) - 1: each.loss for each in decisions}
    for first in range(len(timeline.moves)):
        ahead = chances[first : first + _LONGEST_LUCK_EVENT + 1]
        if max(ahead) - min(ahead) < _NOTABLE_LUCK:
            continue
        following = timeline.events[first : first + _LONGEST_LUCK_EVENT]
        if event := timeline.position(first).commentator().luck_event(following):
            span = range(first, first + event.moves)
            # The plot may borrow this figure from the next turn, which is judged in another way.
            after = timeline.analyst(span.stop).chance()
            change = after - chances[first] + sum(lost.get(n, 0.0) for n in span)
            if abs(change) >= _NOTABLE_LUCK and event.lucky == (change > 0):
                yield TurningPoint(first, LUCKY if event.lucky else UNLUCKY, change, event.words)

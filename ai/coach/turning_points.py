"""The moments that a review singles out: errors, good moves, and strokes of luck."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ai.coach.analysis import Verdict, judge
from ai.coach.decisions import Decision
from ai.coach.marks import GOOD, SERIOUS
from ai.coach.timeline import Timeline

LUCKY, UNLUCKY = "lucky", "unlucky"
_MOST = 5
"""Besides mistakes and blunders, which are all listed."""
_MOST_STROKES = 3
_NOTABLE_LUCK = 0.1
_LONGEST_STROKE = 16


class TurningPoint(NamedTuple):
    position: int
    kind: str
    """A decision's mark, or `LUCKY` or `UNLUCKY`."""
    change: float
    """What it did to the winning chance; for a good move, against the obvious one."""
    words: str = ""
    """For luck."""
    verdict: Verdict | None = None
    """For a decision."""


def turning_points(
    timeline: Timeline, chances: Sequence[float], decisions: Sequence[Decision]
) -> list[TurningPoint]:
    """In the order of the game. A quiet game has few, or none."""
    own = [
        TurningPoint(each.position, each.mark, each.gain or -each.loss)
        for each in decisions
        if each.mark and each.mark in (*SERIOUS, GOOD)
    ]
    strokes = _largest_first(_strokes(timeline, chances, decisions))[:_MOST_STROKES]
    ranked = _largest_first([*own, *strokes])
    errors = [point for point in ranked if point.kind in SERIOUS]
    others = [point for point in ranked if point.kind not in SERIOUS]
    points = sorted([*errors, *others[: max(2, _MOST - len(errors))]])
    made = {each.position: each for each in decisions}
    return [p if p.words else _with_verdict(timeline, p, made[p.position]) for p in points]


def _with_verdict(timeline: Timeline, point: TurningPoint, decision: Decision) -> TurningPoint:
    position, analyst = timeline.position(point.position), timeline.analyst(point.position)
    return point._replace(verdict=judge(position, decision.plan, decision.obvious, analyst))


def _largest_first(points: Iterable[TurningPoint]) -> list[TurningPoint]:
    return sorted(points, key=lambda point: -abs(point.change))


def _strokes(
    timeline: Timeline, chances: Sequence[float], decisions: Sequence[Decision]
) -> Iterator[TurningPoint]:
    """Large swings that the game can put a name to, less what the player's own moves gave away."""
    lost = {each.position + len(each.plan) - 1: each.loss for each in decisions}
    for first in range(len(timeline.moves)):
        ahead = chances[first : first + _LONGEST_STROKE + 1]
        if max(ahead) - min(ahead) < _NOTABLE_LUCK:
            continue
        following = timeline.events[first : first + _LONGEST_STROKE]
        if stroke := timeline.position(first).commentator().stroke(following):
            span = range(first, first + stroke.moves)
            change = chances[span.stop] - chances[first] + sum(lost.get(n, 0.0) for n in span)
            if abs(change) >= _NOTABLE_LUCK and stroke.lucky == (change > 0):
                yield TurningPoint(first, LUCKY if stroke.lucky else UNLUCKY, change, stroke.words)

"""Picks the moments that a review singles out: serious errors, good moves and large swings."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from ai.coach.analysis import Verdict, judge
from ai.coach.causes import gift_behind, remarks_behind
from ai.coach.decisions import Decision
from ai.coach.marks import GOOD, SERIOUS_MARKS
from ai.coach.timeline import Timeline
from ai.commentator import Remark

LUCKY, UNLUCKY, GIFT, GAIN, SETBACK = "lucky", "unlucky", "gift", "gain", "setback"
"""The kinds of swing: by luck, by an opponent's error, and by anything else."""
LARGE_SWING, TURNS = 0.25, 3
"""A change of this much winning chance, within this many turns, is always a turning point."""
LEAST_DECIDING = 0.1
"""The least change in winning chance to which a result is ever put down."""
_SETTLED = 0.1
"""A game is as good as settled once the chance stays this near to its result."""
_AS_FAR = 0.05
"""A chance that comes back within this much of its peak has undone the fall between."""
_MOST_ERRORS, _USUAL_POINTS = 6, 5
"""The most errors that a review lists besides large swings, and the number of turning points up to
which it adds good moves."""
_TRIMMED_SHARE = 0.9
"""A swing is told over the fewest moves that hold this share of it."""
_LEAST_TOLD = 0.15
"""The least that must be left of a fall, after the player's errors in it, to be listed as well."""
_REMARKS, _LEAST_EXPLAINED = 2, 0.4
"""The most remarks on a swing, and the share of it, or of a large swing, that they must be worth.
Otherwise the real cause is something else, and the coach says nothing."""


class TurningPoint(NamedTuple):
    """A decision or a stretch of play that changed the player's winning chance by a lot."""

    position: int
    """The number of moves that were made in the game before this point."""
    end: int
    """The number of moves that had been made when it was over."""
    kind: str
    """The decision's mark, which is "good", "mistake" or "blunder", or else the kind of swing."""
    change: float
    """The change in winning chance. For a good move, it is the gain over the Normal bot's plan."""
    words: str = ""
    """The sentences on what happened in a swing, if there are any, or the name of an error."""
    headline: str = ""
    """The weightiest of the sentences on a swing."""
    verdict: Verdict | None = None
    """The coach's verdict on a decision. It is None for a swing."""
    repeats: tuple[int, ...] = ()
    """The positions of the other decisions nearby in which the player made the same error."""


def turning_points(
    timeline: Timeline,
    chances: Sequence[float],
    decisions: Sequence[Decision],
    gifts: Sequence[float],
) -> list[TurningPoint]:
    """Return a game's turning points in the order in which they happened.

    `gifts` has the winning chance that an opponent's error gave the player in each position.
    """
    errors, made = _error_points(timeline, decisions), {each.position: each for each in decisions}
    listed, swings = _largest_first(errors)[:_MOST_ERRORS], []
    for span in large_swings(timeline, chances):
        causes = [e for e in errors if any(n in span for n in (e.position, *e.repeats))]
        if causes and chances[span.stop] < chances[span.start]:
            # The errors have entries of their own, so only what follows them is left to tell.
            listed += [each for each in causes if each not in listed]
            last = max(n for each in causes for n in (each.position, *each.repeats) if n in span)
            span = range(min(last + len(made[last].plan), span.stop), span.stop)
        if abs(chances[span.stop] - chances[span.start]) >= _LEAST_TOLD:
            swings.append(_swing_point(timeline, span, chances, gifts))
    if deciding := _deciding_swing(timeline, chances, [*listed, *swings]):
        swings.append(_swing_point(timeline, deciding, chances, gifts))
    good = _largest_first(_point_for(d, d.gain) for d in decisions if d.mark == GOOD)
    listed += good[: max(1, _USUAL_POINTS - len(listed) - len(swings))]
    judged = [_with_verdict(timeline, point, made[point.position]) for point in listed]
    # A move is praised here only if the coach can say what was good about it.
    judged = [p for p in judged if p.kind != GOOD or (p.verdict and p.verdict.pro + p.verdict.con)]
    return sorted([*judged, *swings], key=lambda point: point.position)


def _deciding_swing(
    timeline: Timeline, chances: Sequence[float], points: Sequence[TurningPoint]
) -> range | None:
    """Return the largest swing towards the result of a finished game, if it went further than any
    of `points` and is none of them. A player who starts at 20% can lose without a large swing."""
    last = timeline.rounds()[-1]
    sign = 1 if chances[last[-1]] > chances[last[0]] else -1
    told = [each for each in points if each.position in last and each.kind != GOOD]
    furthest = max((sign * each.change for each in told), default=0.0)
    if timeline.match.outcome is None or furthest >= LARGE_SWING:
        return None
    sizes = {
        span: sign * (chances[span.stop] - chances[span.start])
        for span in large_swings(timeline, chances, LEAST_DECIDING)
        if span.start in last
        and not any(e.position < span.stop and span.start < e.end for e in told)
    }
    larger = (span for span in sizes if sizes[span] > max(0.0, furthest))
    return max(larger, key=sizes.__getitem__, default=None)


def slide_to_the_result(
    timeline: Timeline, chances: Sequence[float], gifts: Sequence[float]
) -> TurningPoint | None:
    """Return the stretch from where a win or a defeat last looked least likely to where it was as
    good as settled. It tells the story of a game that no one turning point decided."""
    outcome, last = timeline.match.outcome, timeline.rounds()[-1]
    if outcome is None or outcome.is_draw:
        return None
    distances = {n: abs(outcome.score(timeline.seat) - chances[n]) for n in last}
    furthest = max(distances.values())
    start = max(n for n in last if distances[n] >= furthest - _AS_FAR)
    stop = max((n + 1 for n in last[:-1] if distances[n] > _SETTLED), default=start)
    if distances[start] - distances[stop] < LEAST_DECIDING:
        return None
    return _swing_point(timeline, range(start, stop), chances, gifts)


def large_swings(
    timeline: Timeline, chances: Sequence[float], least: float = LARGE_SWING
) -> list[range]:
    """Return the moves of each rise or fall of at least `least`. Where two would overlap, the
    larger is kept."""
    turns, found = timeline.turns(), list[range]()
    spans = [
        range(first, last)
        for positions in timeline.rounds()
        for first in positions
        for last in range(first + 1, positions.stop)
        if turns[last] - turns[first] <= TURNS
        and round(abs(chances[last] - chances[first]), 2) >= least
    ]

    def change(span: range) -> float:
        return chances[span.stop] - chances[span.start]

    while spans:
        largest = max(spans, key=lambda span: (abs(change(span)), -len(span)))
        inside = (s for s in spans if largest.start <= s.start and s.stop <= largest.stop)
        found.append(
            min((s for s in inside if change(s) / change(largest) >= _TRIMMED_SHARE), key=len)
        )
        spans = [s for s in spans if s.stop <= found[-1].start or s.start >= found[-1].stop]
    # The plot keeps its last figure through quiet moves, so the swing began when it last changed.
    return [range(_last_change(chances, span.start), span.stop) for span in found]


def _last_change(chances: Sequence[float], position: int) -> int:
    """Return the first of the positions up to this one that all have the same chance."""
    while position and chances[position - 1] == chances[position]:
        position -= 1
    return position


def _error_points(timeline: Timeline, decisions: Sequence[Decision]) -> list[TurningPoint]:
    """Return a point for each serious error. If the same error is repeated from turn to turn, the
    costliest stands for them all."""
    turns, groups = timeline.turns(), list[tuple[str, list[Decision]]]()
    latest: dict[str, list[Decision]] = {}
    for each in (each for each in decisions if each.mark in SERIOUS_MARKS):
        commentator = timeline.position(each.position).commentator()
        habit = commentator.habit(each.plan, each.best)
        since = turns[each.position] - turns[latest[habit][-1].position] if habit in latest else inf
        if since > TURNS or not commentator.is_one_idea(habit):
            latest[habit] = []
            groups.append((habit, latest[habit]))
        latest[habit].append(each)
    points = []
    for habit, group in groups:
        worst = max(group, key=lambda each: each.loss)
        repeats = tuple(each.position for each in group if each is not worst)
        points.append(_point_for(worst, -worst.loss)._replace(words=habit, repeats=repeats))
    return points


def _point_for(decision: Decision, change: float) -> TurningPoint:
    end = decision.position + len(decision.plan)
    return TurningPoint(decision.position, end, decision.mark or "", change)


def _with_verdict(timeline: Timeline, point: TurningPoint, decision: Decision) -> TurningPoint:
    """Return a copy of the turning point with the coach's verdict on its decision added."""
    position, analyst = timeline.position(point.position), timeline.analyst(point.position)
    return point._replace(verdict=judge(position, decision.plan, decision.obvious, analyst))


def _largest_first(points: Iterable[TurningPoint]) -> list[TurningPoint]:
    return sorted(points, key=lambda point: -abs(point.change))


def _swing_point(
    timeline: Timeline, span: range, chances: Sequence[float], gifts: Sequence[float]
) -> TurningPoint:
    """Return the turning point for a swing that was not mainly the player's own doing."""
    change, worst = chances[span.stop] - chances[span.start], max(span, key=gifts.__getitem__)
    is_gift = change > 0 and 2 * sum(gifts[n] for n in span) >= change
    gift = gift_behind(timeline, worst, span, chances) if is_gift else ""
    told = range(worst + 1, span.stop) if gift else span
    remarks = _main_remarks(remarks_behind(timeline, told, span, chances), change)
    main = max(remarks, key=lambda each: abs(each.worth), default=Remark("", 0.0))
    kind = (LUCKY if main.is_luck else GAIN) if change > 0 else UNLUCKY if main.is_luck else SETBACK
    words = " ".join(filter(None, [gift, *(each.words for each in remarks)]))
    kind = GIFT if is_gift else kind
    return TurningPoint(span.start, span.stop, kind, change, words, gift or main.words)


def _main_remarks(remarks: Iterable[Remark], change: float) -> list[Remark]:
    """Return the weightiest of the remarks, if they are worth enough to explain `change`."""
    fitting = list(dict.fromkeys(remarks))
    main = sorted(fitting, key=lambda each: -abs(each.worth))[:_REMARKS]
    main = [each for each in main if each.worth / main[0].worth >= _LEAST_EXPLAINED]
    is_enough = abs(sum(e.worth for e in main)) >= _LEAST_EXPLAINED * min(abs(change), LARGE_SWING)
    return [each for each in fitting if each in main and is_enough]

"""Picks the moments that a review singles out: serious errors, good moves and large swings."""

from collections.abc import Iterable, Sequence
from math import inf
from typing import NamedTuple

from ai.coach.analysis import Verdict, judge
from ai.coach.causes import Causes
from ai.coach.decisions import Decision
from ai.coach.marks import GOOD, SERIOUS_MARKS
from ai.coach.timeline import Timeline
from ai.commentator import NO_HABIT, Remark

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
"""The least that must be left of a fall, between the player's errors in it, to be listed too."""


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
    total_loss: float = 0.0
    """The winning chance that an error and its repeats gave up together."""


def turning_points(causes: Causes) -> list[TurningPoint]:
    """Return a game's turning points in the order in which they happened."""
    timeline, chances, decisions = causes.timeline, causes.chances, causes.decisions
    errors, made = _error_points(timeline, decisions), {each.position: each for each in decisions}
    listed, swings = _largest_first(errors)[:_MOST_ERRORS], []
    for span in large_swings(timeline, chances):
        inside = [e for e in errors if any(n in span for n in (e.position, *e.repeats))]
        parts = [span]
        if inside and causes.change(span) < 0:
            # The errors have entries of their own, so only the falls around them are left to tell.
            listed += [each for each in inside if each not in listed]
            numbers = sorted(n for e in inside for n in (e.position, *e.repeats) if n in span)
            starts = [span.start, *(min(n + len(made[n].plan), span.stop) for n in numbers)]
            between = map(range, starts, [*numbers, span.stop])
            parts = [part for part in between if part and causes.change(part) <= -_LEAST_TOLD]
        swings += [_swing_point(causes, part) for part in parts]
    if deciding := _deciding_swing(timeline, chances, [*listed, *swings]):
        swings.append(_swing_point(causes, deciding))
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


def furthest_from_result(chances: Sequence[float], last_round: range, score: float) -> int:
    """Return the position of the last round in which the player's `score` looked least likely."""
    return max(last_round, key=lambda position: abs(chances[position] - score))


def slide_to_the_result(causes: Causes) -> TurningPoint | None:
    """Return the stretch from where the result last looked least likely to where it was as good as
    settled. It tells the story of a game that no one turning point decided.

    In a draw, the stretch ends where the lead was first gone.
    """
    timeline, chances = causes.timeline, causes.chances
    if (outcome := timeline.match.outcome) is None:
        return None
    last, score = timeline.rounds()[-1], outcome.score(timeline.seat)
    peak = chances[furthest_from_result(chances, last, score)]
    distances = {n: (chances[n] - score) * (1 if peak > score else -1) for n in last}
    start = max(n for n in last if distances[n] >= abs(peak - score) - _AS_FAR)
    if outcome.is_draw:
        stop = next((n for n in last if n > start and distances[n] <= _AS_FAR), last[-1])
    else:
        stop = max((n + 1 for n in last[:-1] if distances[n] > _SETTLED), default=start)
    if distances[start] - distances[stop] < LEAST_DECIDING:
        return None
    return _swing_point(causes, range(start, stop))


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
        if since > TURNS or habit in (NO_HABIT, *commentator.vague_habits):
            latest[habit] = []
            groups.append((habit, latest[habit]))
        latest[habit].append(each)
    points = []
    for habit, group in groups:
        worst = max(group, key=lambda each: each.loss)
        repeats = tuple(each.position for each in group if each is not worst)
        point, total = _point_for(worst, -worst.loss), sum(each.loss for each in group)
        points.append(point._replace(words=habit, repeats=repeats, total_loss=total))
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


def _swing_point(causes: Causes, span: range) -> TurningPoint:
    """Return the turning point for a swing that was not mainly the player's own doing."""
    change, worst = causes.change(span), max(span, key=causes.gifts.__getitem__)
    is_gift = causes.is_gift(span)
    gift = causes.gift(worst, span) if is_gift else ""
    remarks = causes.remarks(range(worst + 1, span.stop) if gift else span, span)
    main = max(remarks, key=lambda each: abs(each.worth), default=Remark("", 0.0))
    if is_gift:
        kind = GIFT
    elif main.is_luck:
        kind = LUCKY if change > 0 else UNLUCKY
    else:
        kind = GAIN if change > 0 else SETBACK
    words = " ".join(filter(None, [gift, *(each.words for each in remarks)]))
    return TurningPoint(span.start, span.stop, kind, change, words, gift or main.words)

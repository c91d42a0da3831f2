"""Tells in two or three sentences how a game was won or lost."""

from collections.abc import Sequence
from itertools import accumulate

from ai.coach.decisions import Decision
from ai.coach.marks import GOOD, LEAST_LOSS, MISTAKE, SERIOUS_MARKS
from ai.coach.review import Review
from ai.coach.turning_points import LARGE_SWING, LEAST_DECIDING, TurningPoint, furthest_from_result
from ai.coach.wording import has_resigned, luck_or_speed_sentence, moves_of, percent
from engine.text import count

_DRAW = 0.5
_NOTABLE_CHANGE = 0.12
"""How far the chance must have gone the other way, for the story to mention it."""
_AS_LARGE = 0.9
"""The story is about the first turning point that is at least this share of the largest."""
_LEAST_SHARE = 0.6
"""The share of the slide to the result that a small turning point must make up, to be its cause."""
_SHORT_SLIDE = 20
"""The most moves of a slide to the result that the story tells as a single turning point."""
_LONGEST_MOVE = 40
"""The most characters of a move's description that the story quotes."""


def story(review: Review, rival: str) -> str:
    """Return the sentences with which a review opens. `rival` is the opponent's name."""
    if has_resigned(review) and (chance := review.chances[-2]) >= LEAST_DECIDING:
        return f"You resigned when your chance was {percent(chance)}."
    main = _main_point(review)
    cause = (_cause(review, main) if main else "") or _costliest_error(review, main)
    cause = cause or _largest_told_swing(review)
    sentences = _opening(review, main), cause, luck_or_speed_sentence(review, rival)
    return " ".join(filter(None, sentences))


def _main_point(review: Review) -> TurningPoint | None:
    """Return the turning point that did most to bring the result about, or the whole slide to the
    result if none did much."""
    since = _furthest_from_result(review) if _peak(review) else review.rounds[-1][0]
    points = [p for p in review.turning_points if p.end > since and p.kind != GOOD]
    if review.slide and review.score == _DRAW:
        return _lead_given_up(points, review.slide)
    weights = [_weight(review, point) for point in points]
    least = max(LEAST_DECIDING / 2, _AS_LARGE * max(weights, default=0.0))
    main = next((p for p, weight in zip(points, weights, strict=True) if weight >= least), None)
    if review.slide:
        enough = min(LARGE_SWING, _LEAST_SHARE * abs(review.slide.change))
        return main if main and abs(main.change) >= enough else review.slide
    return main


def _lead_given_up(points: Sequence[TurningPoint], slide: TurningPoint) -> TurningPoint:
    """Return the turning point that undid most of the largest lead in a drawn game, or else the
    `slide` in which that lead went."""
    main = max(_during(points, slide), key=lambda point: point.change / slide.change, default=slide)
    return main if main.change / slide.change >= _LEAST_SHARE else slide


def _cause(review: Review, point: TurningPoint) -> str:
    """Return a sentence on what happened in a swing, or on why an error was one."""
    if verdict := point.verdict:
        return verdict.con or (verdict.pro if _names_the_best(point) else "")
    errors = [each for each in _errors(review) if point.position <= each.position < point.end]
    lost = sum(each.loss for each in errors)
    if not errors or not 0 < -point.change <= 2 * lost:
        return point.headline
    worst, cost = max(errors, key=lambda each: each.loss), count(round(100 * lost), "point")
    if round(lost + point.change, 2) > 0:
        cost += ", some of which came back"
    if len(errors) == 1:
        return f"Your {worst.mark} at move {worst.position + 1} cost you {cost}."
    total = f"Your {len(errors)} errors in that time cost you {cost}"
    return f"{total}, and the worst was move {worst.position + 1}."


def _costliest_error(review: Review, main: TurningPoint | None) -> str:
    """Return a sentence on the costliest serious error, unless the player won or the story is
    already about one. A small loss that is serious only because the game was all but lost is left
    out, since a mere inaccuracy may have cost more."""
    errors = [
        point
        for point in review.turning_points
        if point.kind in SERIOUS_MARKS and -point.change >= LEAST_LOSS[MISTAKE]
    ]
    if not errors or review.score == 1 or (main and main.verdict):
        return ""
    worst = min(errors, key=lambda point: point.change)
    return f"Your costliest error was {_move_named(worst)}, at {-round(100 * worst.change)} points."


def _largest_told_swing(review: Review) -> str:
    """Return sentences on the largest swing towards a win or a defeat whose cause is known."""
    if review.score not in (0, 1) or not review.slide:
        return ""
    slide = review.slide
    told = [p for p in _during(review.turning_points, slide) if p.headline] or [slide]
    point = max(told, key=lambda each: each.change / slide.change)
    if not point.headline or point.change / slide.change <= 0:
        return ""
    return f"{moves_of(point).capitalize()}: {point.headline}"


def _errors(review: Review) -> list[Decision]:
    return [each for each in review.decisions if each.mark not in (None, GOOD)]


def _move_named(point: TurningPoint) -> str:
    """Return the number of a decision's first move, and what was played if that is short."""
    played = point.verdict.played if point.verdict else ""
    named = f' ("{played}")' if 0 < len(played) <= _LONGEST_MOVE else ""
    return f"move {point.position + 1}{named}"


def _names_the_best(point: TurningPoint) -> bool:
    """Return whether the story names the best move, having nothing to say against the error."""
    verdict = point.verdict
    return verdict is not None and not verdict.con and len(verdict.best) <= _LONGEST_MOVE


def _weight(review: Review, point: TurningPoint) -> float:
    """Return how much nearer a turning point took the player's chance to where it ended. That
    counts for half if the game was already going that way, and not at all if it was undone."""
    before, end = review.chances[point.position], review.chances[-1]
    distance = abs(end - before)
    progress = distance - abs(end - before - point.change)
    lasting = distance - max(abs(end - chance) for chance in review.chances[point.end :])
    if lasting < progress / 3:
        return 0.0
    is_minor = distance < abs(end - review.chances[review.rounds[-1][0]])
    return round(progress / 2 if is_minor else progress, 3)


def _furthest_from_result(review: Review) -> int:
    return furthest_from_result(review.chances, review.rounds[-1], review.score or 0.0)


def _peak(review: Review) -> str:
    """Return words on how near a finished game came to going the other way, if it ever did."""
    extreme, start = _furthest_from_result(review), review.chances[review.rounds[-1][0]]
    if review.score is None or abs(review.chances[extreme] - start) < _NOTABLE_CHANGE:
        return ""
    way = "fell to" if review.chances[extreme] < review.score else "reached"
    return f"your chance {way} {percent(review.chances[extreme])} at move {extreme + 1}"


def _opening(review: Review, main: TurningPoint | None) -> str:
    """Return the result, how near it came to going the other way, and the point `main`, which did
    most to bring it about."""
    chances, turn = review.chances, _turn_clause(review, main) if main else ""
    if review.score is None:
        standing = f"The game is not over, and your chance stands at {percent(chances[-1])}."
        return f"{standing} So far, {turn}." if turn else standing
    result = {1.0: "You won", 0.0: "You lost"}.get(review.score, "You drew")
    extreme = chances[_furthest_from_result(review)]
    peak = "" if main and chances[main.position] == extreme else _peak(review)
    if not (peak or turn):
        bound = "below" if extreme < review.score else "above"
        turn = f"no one moment decided it, and you were never {bound} {percent(extreme)}"
    if len(review.rounds) > 1:
        clauses = filter(None, [peak, turn])
        won = sum(chances[positions[-1]] == 1 for positions in review.rounds)
        played = f"{len(review.rounds)} {review.stake}s"
        score = f", taking {won} of {played}" if won else f" in {played}"
        return f"{result}{score}. In the last, {'; '.join(clauses)}."
    return result + (peak and f", though {peak}") + (turn and f": {turn}") + "."


def _turn_clause(review: Review, point: TurningPoint) -> str:
    """Return a clause on a turning point, with the chances before and after it."""
    before = review.chances[point.position]
    swing = f"from {percent(before)} to {percent(before + point.change)}"
    if point is review.slide and _largest_reverse(review, point) >= _NOTABLE_CHANGE:
        return f"{moves_of(point)} took you {swing}, with ups and downs"
    if point is review.slide and _is_gradual(review, point):
        way = "climbed" if point.change > 0 else "slid"
        return f"you {way} in stages, {swing} over {moves_of(point)}"
    if not point.verdict:
        return f"{moves_of(point)} took you {swing}{_comeback_clause(review, point)}"
    better = f', when "{point.verdict.best}" was the move' if _names_the_best(point) else ""
    return f"your {point.kind} at {_move_named(point)} took you {swing}{better}"


def _largest_reverse(review: Review, slide: TurningPoint) -> float:
    """Return the furthest that the chance went back the other way at any time during a slide."""
    sign = 1 if slide.change > 0 else -1
    progress = [sign * chance for chance in review.chances[slide.position : slide.end + 1]]
    return max(best - now for best, now in zip(accumulate(progress, max), progress, strict=True))


def _comeback_clause(review: Review, point: TurningPoint) -> str:
    """Return a clause on how far the chance came back after a swing, if it did by much."""
    later = review.chances[point.end : review.rounds[-1].stop] or [review.chances[-1]]
    furthest = min(later) if point.change > 0 else max(later)
    if review.score == _DRAW or abs(furthest - later[0]) < _NOTABLE_CHANGE:
        return ""
    return f", and later you were back at {percent(furthest)}"


def _is_gradual(review: Review, slide: TurningPoint) -> bool:
    """Return whether a slide was long, and no one turning point in it made up most of it."""
    shares = (point.change / slide.change for point in _during(review.turning_points, slide))
    return slide.end - slide.position > _SHORT_SLIDE and max(shares, default=0.0) < _LEAST_SHARE


def _during(points: Sequence[TurningPoint], slide: TurningPoint) -> list[TurningPoint]:
    """Return the turning points that overlap the slide."""
    return [point for point in points if slide.position < point.end and point.position < slide.end]

"""Tells in two or three sentences how a game was won or lost."""

from ai.coach.marks import GOOD
from ai.coach.review import Review
from ai.coach.turning_points import TurningPoint
from ai.coach.wording import luck_or_speed_sentence, moves_of, percent
from engine.text import count

_NOTABLE_CHANGE = 0.12
"""How far the chance must have gone the other way from the start, for the story to mention it."""
_ONE_SIDED = 0.6


def story(review: Review, rival: str) -> str:
    """Return the sentences with which a review opens. `rival` is the opponent's name."""
    last = review.rounds[-1]
    if review.score is None:
        opening = f"The game is not over, and your chance stands at {percent(review.chances[-1])}."
        has_won = review.chances[-1] > review.chances[last[0]]
    else:
        opening, has_won = _result_sentence(review, review.score), review.score > 0.5
    points = (p for p in review.turning_points if p.position in last and p.kind != GOOD)
    main = max(points, key=lambda p: p.change if has_won else -p.change, default=None)
    turn = _turn_sentence(review, main) if main and (main.change > 0) == has_won else ""
    return " ".join(filter(None, [opening, turn, luck_or_speed_sentence(review, rival)]))


def _result_sentence(review: Review, score: float) -> str:
    """Return who won, and how near it came to going the other way."""
    positions, chances = review.rounds[-1], review.chances
    result = {1.0: "You won", 0.0: "You lost"}.get(score, "You drew")
    where, start = f" in the last {review.stake}" * (len(review.rounds) > 1), chances[positions[0]]
    extreme = (min if score == 1 else max)(positions, key=chances.__getitem__)
    chance, way = chances[extreme], "down" if score == 1 else "up"
    if abs(chance - start) >= _NOTABLE_CHANGE:
        return f"{result}, though you were {way} to {percent(chance)} by move {extreme + 1}."
    if score == 1 and chance > _ONE_SIDED:
        return f"{result}, and were never below {percent(chance)}{where}."
    if score == 0 and chance < 1 - _ONE_SIDED:
        return f"{result}, and were never above {percent(chance)}{where}."
    return f"{result}, from a start of {percent(start)}{where}."


def _turn_sentence(review: Review, point: TurningPoint) -> str:
    """Return a sentence on the turning point that did most to bring the result about."""
    if point.verdict:
        cost = count(round(100 * point.verdict.loss), "point")
        return f"Your costliest error, at move {point.position + 1}, gave away {cost}."
    size = f"The largest {'rise' if point.change > 0 else 'fall'} came at {moves_of(point)}"
    return f"{size}: {point.headline}" if point.headline else f"{size}."

"""Tells in two or three sentences how a game was won or lost."""

from ai.coach.marks import GOOD
from ai.coach.review import Review
from ai.coach.turning_points import LEAST_DECIDING, TurningPoint
from ai.coach.wording import luck_or_speed_sentence, moves_of, percent

_NOTABLE_CHANGE = 0.12
"""How far the chance must have gone the other way from the start, for the story to mention it."""
_AS_LARGE = 0.9
"""The story is about the first turning point that is at least this share of the largest."""
_MOST_MOVES = 20
"""A swing of more moves than this is told in turns."""
_LONGEST_MOVE = 40
"""The most characters of a move's description that the story quotes."""


def story(review: Review, rival: str) -> str:
    """Return the sentences with which a review opens. `rival` is the opponent's name."""
    last = review.rounds[-1]
    points = (p for p in review.turning_points if p.position in last and p.kind != GOOD)
    towards_result = [p for p in points if _progress(review, p) >= LEAST_DECIDING]
    largest = max((abs(point.change) for point in towards_result), default=0.0)
    main = next((p for p in towards_result if abs(p.change) >= _AS_LARGE * largest), None)
    sentences = (
        _opening(review, main),
        main and main.headline,
        luck_or_speed_sentence(review, rival),
    )
    return " ".join(filter(None, sentences))


def _progress(review: Review, point: TurningPoint) -> float:
    """Return how much nearer a turning point took the player's chance to where it ended."""
    before, end = review.chances[point.position], review.chances[-1]
    return round(abs(end - before) - abs(end - before - point.change), 2)


def _opening(review: Review, main: TurningPoint | None) -> str:
    """Return the result, how near it came to going the other way, and the point `main`, which did
    most to bring it about."""
    positions, chances, score = review.rounds[-1], review.chances, review.score
    turn = _turn_clause(review, main) if main else ""
    if score is None:
        standing = f"The game is not over, and your chance stands at {percent(chances[-1])}."
        return f"{standing} So far, {turn}." if turn else standing
    result = {1.0: "You won", 0.0: "You lost"}.get(score, "It was a draw")
    extreme = (min if score == 1 else max)(positions, key=chances.__getitem__)
    chance, way = chances[extreme], "down" if score == 1 else "up"
    is_told_by_turn = main and chances[main.position] == chance
    peak = f"{way} to {percent(chance)} at move {extreme + 1}"
    if abs(chance - chances[positions[0]]) < _NOTABLE_CHANGE or is_told_by_turn:
        peak, bound = "", "below" if score == 1 else "above"
        turn = turn or f"no one moment decided it, and you were never {bound} {percent(chance)}"
    if len(review.rounds) > 1:
        clauses = filter(None, [peak and f"you were {peak}", turn])
        return f"{result}, and in the last {review.stake} {'; '.join(clauses)}."
    return result + (peak and f" after being {peak}") + (turn and f": {turn}") + "."


def _turn_clause(review: Review, point: TurningPoint) -> str:
    """Return a clause on a turning point, with the chances before and after it."""
    before = review.chances[point.position]
    swing = f"from {percent(before)} to {percent(before + point.change)}"
    if not point.verdict:
        if point.end - point.position > _MOST_MOVES and point.turns > 1:
            return f"{point.turns} turns from move {point.position + 1} on took you {swing}"
        return f"{moves_of(point)} took you {swing}"
    played = point.verdict.played
    named = f' ("{played}")' if len(played) <= _LONGEST_MOVE else ""
    return f"your costliest error, move {point.position + 1}{named}, took you {swing}"

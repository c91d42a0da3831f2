"""Formats winning chances, marks and review summaries, so that all the coach's screens agree.

A *point* is one per cent of winning chance.
"""

from collections.abc import Sequence

from ai.coach.breakdown import ResultBreakdown, SpeedComparison
from ai.coach.marks import BLUNDER, GOOD, INACCURACY, MISTAKE
from ai.coach.review import Review
from ai.coach.turning_points import GAIN, GIFT, LUCKY, SETBACK, UNLUCKY, TurningPoint
from engine.text import count, listed

LABELS = {
    GOOD: "Good move",
    INACCURACY: "Inaccuracy",
    MISTAKE: "Mistake",
    BLUNDER: "Blunder",
    LUCKY: "Good luck",
    UNLUCKY: "Bad luck",
    GIFT: "A gift",
    GAIN: "Gain",
    SETBACK: "Setback",
}
"""The text that the player sees for each judgement of a move, such as "blunder", and for each kind
of swing."""
_EVEN_LUCK = 0.1
"""The change in winning chance below which the review says that luck, or playing cards faster or
slower than the opponent, mattered little."""
_MOST_REPEATS_NAMED = 3
MOST_UNEXPLAINED = 0.15
"""The most of a result that may be left unexplained, if its causes are to be shown as a sum."""


def percent(chance: float) -> str:
    """Return a chance as a percentage, such as "47%". Only a certainty reads as 0% or 100%."""
    points = round(100 * chance)
    return f"{min(99, max(1, points)) if 1e-9 < chance < 1 - 1e-9 else points}%"


def signed(change: float) -> str:
    """Return a change in winning chance as the nearest whole points with a sign, such as "+12"."""
    return f"{round(100 * change):+}" if round(100 * change) else "0"


def heading_of(point: TurningPoint, chances: Sequence[float]) -> tuple[str, str]:
    """Return a turning point's change in points, such as "-12", and the chances before and after
    it, such as "47% → 35%". The second is empty for a good move."""
    before = chances[point.position]
    swing = f"{percent(before)} → {percent(before + point.change)}"
    return signed(point.change), "" if point.kind == GOOD else swing


def moves_of(point: TurningPoint) -> str:
    """Return the moves that a turning point took, such as "move 7" or "moves 7 to 12"."""
    first = point.position + 1
    return f"move {first}" if point.end <= first else f"moves {first} to {point.end}"


def swing_words(point: TurningPoint) -> str:
    """Return the sentences on a swing: when it was, and what happened if the coach can say."""
    when = moves_of(point).capitalize()
    return f"{when}: {point.words}" if point.words else f"{when}."


def repeats_sentence(point: TurningPoint) -> str:
    """Return a sentence on the other moves at which the same error was made, if there are any."""
    numbers = [str(position + 1) for position in point.repeats]
    if not numbers:
        return ""
    if len(numbers) > _MOST_REPEATS_NAMED:
        when = f"{len(numbers)} more times from move {numbers[0]} on"
    else:
        when = f"at {'moves' if len(numbers) > 1 else 'move'} {listed(numbers)}"
    return f"{point.words}, here and {when}, for {round(100 * point.total_loss)} points in all."


def has_resigned(review: Review) -> bool:
    """Return whether the player lost by resigning, which adds a chance after the last move's."""
    return review.score == 0 and len(review.chances) > review.rounds[-1].stop


def end_label(review: Review) -> str:
    """Return the label, such as "At the end", for the final winning chance in the review's table of
    what caused the result."""
    if len(review.chances) > review.rounds[-1].stop:
        return "Before resigning"
    return f"{review.stake.title()}s won" if len(review.rounds) > 1 else "At the end"


def adds_up(breakdown: ResultBreakdown) -> bool:
    """Return whether the causes of a result explain enough of it to be shown as a sum."""
    return abs(breakdown.unexplained) < MOST_UNEXPLAINED


def breakdown_lines(breakdown: ResultBreakdown) -> dict[str, int]:
    """Return the points of winning chance that each cause of a result added or cost, by label, such
    as "Luck". If they are shown as a sum, the last entry is what they leave unexplained."""
    parts = {"Luck": breakdown.luck, "Your errors": breakdown.play}
    parts["Their errors"] = breakdown.opponents
    if breakdown.speed:
        parts["Speed"] = breakdown.speed.advantage
    lines = {label: round(100 * change) for label, change in parts.items()}
    start, end = (int(percent(chance)[:-1]) for chance in (breakdown.start, breakdown.end))
    left = {"Unexplained": end - start - sum(lines.values())}
    return lines | left if adds_up(breakdown) else lines


def play_sentence(review: Review) -> str:
    """Return a sentence that counts the player's errors, and gives the mean winning chance that a
    decision cost them."""
    if not review.decisions:
        return "You had no decision to make."
    marks = [each.mark for each in review.decisions]
    errors = [count(marks.count(mark), mark) for mark in (BLUNDER, MISTAKE) if mark in marks]
    if inaccuracies := marks.count(INACCURACY):
        errors.append("1 inaccuracy" if inaccuracies == 1 else f"{inaccuracies} inaccuracies")
    each = "under 0.1" if 0 < review.error_rate < 0.0005 else f"{100 * review.error_rate:.1f}"
    rate = f"{count(len(marks), 'decision')} cost {each} points each"
    return f"{', '.join(errors) or 'No errors'}; {rate}."


def luck_or_speed_sentence(review: Review, rival: str) -> str:
    """Return the review's words on how quickly each side played cards in a real-time game, or else
    on whether luck or play did more for the result. They are empty unless the account shows it.
    `rival` is the opponent's name."""
    if review.speed:
        return _speed_sentence(review.speed, review.breakdown, rival)
    breakdown = review.breakdown
    if breakdown is None or breakdown.end == 0.5 or not adds_up(breakdown):
        return ""
    sign = 1 if breakdown.end > 0.5 else -1
    luck, play = sign * breakdown.luck, sign * (breakdown.play + breakdown.opponents)
    if max(luck, play) < _EVEN_LUCK:
        return ""
    verdict = "It was more luck than play" if luck > play else "It was more play than luck"
    if abs(luck - play) < _EVEN_LUCK / 2:
        verdict = "Luck and play counted about equally"
    each = f" in the average {review.stake}" if len(review.rounds) > 1 else ""
    own, theirs = round(breakdown.play, 2), round(breakdown.opponents, 2)
    errors = f"play {signed(own + theirs)} (your errors {signed(own)}, theirs {signed(theirs)})"
    return (
        f"{verdict}{each}: on balance luck came to {signed(breakdown.luck)} points, and {errors}."
    )


def _speed_sentence(speed: SpeedComparison, breakdown: ResultBreakdown | None, rival: str) -> str:
    """Return sentences that say how many seconds each side took to play a card, and how much the
    difference mattered."""
    times = f"You took {speed.own:.2f} s a card, and {rival} {speed.theirs:.2f} s."
    if breakdown and breakdown.speed_decided:
        return f"{times} Speed decided it."
    if abs(speed.advantage) < _EVEN_LUCK:
        return f"{times} Speed mattered little."
    return f"{times} Speed {'helped' if speed.advantage > 0 else 'cost'} you."

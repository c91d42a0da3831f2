"""Formats winning chances, marks and review summaries, so that all the coach's screens agree.

A *point* is one per cent of winning chance.
"""

from ai.coach.breakdown import ResultBreakdown, SpeedComparison
from ai.coach.marks import BLUNDER, GOOD, INACCURACY, MISTAKE
from ai.coach.review import Review
from ai.coach.turning_points import LUCKY, UNLUCKY
from engine.text import count

LABELS = {
    GOOD: "Good move",
    INACCURACY: "Inaccuracy",
    MISTAKE: "Mistake",
    BLUNDER: "Blunder",
    LUCKY: "Good luck",
    UNLUCKY: "Bad luck",
}
"""The text that the player sees for each judgement of a move, such as "blunder", and for good and
bad luck."""
_EVEN_LUCK = 0.1
"""The change in winning chance below which the review says that luck, or playing cards faster or
slower than the opponent, mattered little."""


def percent(chance: float) -> str:
    """Return a chance as a percentage, such as "47%". Only a certainty reads as 0% or 100%."""
    points = round(100 * chance)
    return f"{min(99, max(1, points)) if 1e-9 < chance < 1 - 1e-9 else points}%"


def signed(change: float) -> str:
    """Return a change in winning chance as the nearest whole points with a sign, such as "+12"."""
    return f"{round(100 * change):+}" if round(100 * change) else "0"


def points_lost(loss: float) -> int:
    """Return a loss of winning chance in whole percentage points. It is rounded down, so that it
    never reaches the threshold of a worse mark than the decision has."""
    return int(100 * loss + 1e-9)


def percent_after(chance: float, loss: float) -> str:
    """Return the percentage that is left of `chance` after `loss`. It is rounded so that the
    chance, the points lost and this figure add up on screen."""
    if loss >= chance or not points_lost(loss):
        return percent(chance - loss if loss >= chance else chance)
    return percent(max(1, int(percent(chance)[:-1]) - points_lost(loss)) / 100)


def change_in_points(change: float) -> str:
    """Return what a decision or a piece of luck did to the winning chance, as points with a sign,
    such as "-12". Unlike `signed`, it rounds towards zero."""
    return f"{'+' if change > 0 else '-'}{points_lost(abs(change))}"


def end_label(review: Review) -> str:
    """Return the label, such as "At the end", for the final winning chance in the review's table of
    what caused the result."""
    if len(review.chances) > review.rounds[-1].stop:
        return "Before resigning"
    return "Rounds won" if len(review.rounds) > 1 else "At the end"


def breakdown_lines(breakdown: ResultBreakdown) -> dict[str, int]:
    """Return the percentage points of winning chance that each cause of a result added or cost, by
    label, such as "Luck". The last entry absorbs the rounding, so that they add up."""
    parts = {"Luck": breakdown.luck, "Your play": breakdown.play}
    if breakdown.speed:
        parts["Speed"] = breakdown.speed.advantage
    lines = {label: round(100 * change) for label, change in parts.items()}
    start, end = (int(percent(chance)[:-1]) for chance in (breakdown.start, breakdown.end))
    return {**lines, "Opponents, etc.": end - start - sum(lines.values())}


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
    """Return the review's words on how quickly each side played cards in a real-time game, or on
    how lucky the player was in any other (empty if that is unknown). `rival` is the opponent's
    name."""
    breakdown = review.breakdown
    if review.speed:
        return _speed_sentence(review.speed, breakdown, rival)
    if breakdown is None:
        return ""
    if abs(breakdown.luck) < _EVEN_LUCK:
        return "Luck was about even."
    side = "with" if breakdown.luck > 0 else "against"
    return f"Luck was {side} you, by {count(abs(round(100 * breakdown.luck)), 'point')}."


def _speed_sentence(speed: SpeedComparison, breakdown: ResultBreakdown | None, rival: str) -> str:
    """Return sentences that say how many seconds each side took to play a card, and how much the
    difference mattered."""
    times = f"You took {speed.own:.2f} s a card, and {rival} {speed.theirs:.2f} s."
    if breakdown and breakdown.speed_decided:
        return f"{times} Speed decided it."
    if abs(speed.advantage) < _EVEN_LUCK:
        return f"{times} Speed mattered little."
    return f"{times} Speed {'helped' if speed.advantage > 0 else 'cost'} you."

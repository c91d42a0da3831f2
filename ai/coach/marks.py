"""Marks a decision, and grades a whole game, by the winning chance that the player gave up."""

from collections.abc import Sequence

from ai.analyst import NOTABLE_LOSS

GOOD, INACCURACY, MISTAKE, BLUNDER = "good", "inaccuracy", "mistake", "blunder"
LEAST_LOSS = {BLUNDER: 0.12, MISTAKE: 0.06, INACCURACY: NOTABLE_LOSS}
"""The least loss of winning chance that earns each mark, with the worst mark first."""
SERIOUS_MARKS = (MISTAKE, BLUNDER)
"""The marks of the errors that a review always lists and that may be practised."""

SHARP, SOUND, LOOSE, CARELESS = GRADES = "Sharp", "Sound", "Loose", "Careless"
_MOST_LOSS = (0.5, 1.25, 2.5)
"""The highest mean loss allowed for each grade but the worst, as a multiple of Normal's."""
_MANY_BLUNDERS = 4
"""The number of blunders from which a game always gets the worst grade."""


def mark_for(loss: float) -> str | None:
    """Return the mark for a decision with this loss, or None if the loss is too small to count."""
    return next((mark for mark, least in LEAST_LOSS.items() if loss >= least), None)


def grade_for(relative_loss: float, marks: Sequence[str | None]) -> str:
    """Return a game's grade, given the player's mean loss divided by the Normal bot's.

    The `marks` of the decisions limit the grade, so that a game with a blunder is never Sound.
    """
    best, worst = _grades_allowed(marks)
    rank = sum(relative_loss > most for most in _MOST_LOSS)
    return GRADES[min(max(rank, GRADES.index(best)), GRADES.index(worst))]


def _grades_allowed(marks: Sequence[str | None]) -> tuple[str, str]:
    """Return the best and the worst grade that a game with these marks can get."""
    blunders, mistakes = marks.count(BLUNDER), marks.count(MISTAKE)
    if blunders >= _MANY_BLUNDERS:
        return CARELESS, CARELESS
    if blunders:
        return LOOSE, LOOSE if blunders + mistakes == 1 else CARELESS
    if mistakes:
        return SOUND, SOUND if mistakes == 1 else LOOSE
    return SHARP, SOUND if INACCURACY in marks else SHARP

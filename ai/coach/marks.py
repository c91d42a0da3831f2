"""What the coach calls a decision, and a whole game, by the winning chance that it gave away."""

from collections.abc import Sequence

from ai.analyst import NOTABLE

GOOD, INACCURACY, MISTAKE, BLUNDER = "good", "inaccuracy", "mistake", "blunder"
LEAST_LOSS = {BLUNDER: 0.12, MISTAKE: 0.06, INACCURACY: NOTABLE}
SERIOUS = (MISTAKE, BLUNDER)

SHARP, SOUND, LOOSE, CARELESS = GRADES = "Sharp", "Sound", "Loose", "Careless"
_MOST_LOSS = (0.5, 1.25, 2.5)
"""For each grade but the last, as a multiple of what Normal loses on a decision."""
_MANY_BLUNDERS = 4


def mark_for(loss: float) -> str | None:
    return next((mark for mark, least in LEAST_LOSS.items() if loss >= least), None)


def grade_for(relative_loss: float, marks: Sequence[str | None]) -> str:
    """By the loss beside Normal's, but never better or worse than the marks bear out."""
    best, worst = _grades_allowed(marks)
    rank = sum(relative_loss > most for most in _MOST_LOSS)
    return GRADES[min(max(rank, GRADES.index(best)), GRADES.index(worst))]


def _grades_allowed(marks: Sequence[str | None]) -> tuple[str, str]:
    """The best and the worst."""
    blunders, mistakes = marks.count(BLUNDER), marks.count(MISTAKE)
    if blunders >= _MANY_BLUNDERS:
        return CARELESS, CARELESS
    if blunders:
        return LOOSE, LOOSE if blunders + mistakes == 1 else CARELESS
    if mistakes:
        return SOUND, SOUND if mistakes == 1 else LOOSE
    return SHARP, SOUND if INACCURACY in marks else SHARP

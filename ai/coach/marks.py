"""Labels a decision (as a blunder, say), and grades a whole game, by the winning chance that the
player gave up."""

from collections.abc import Sequence

GOOD, INACCURACY, MISTAKE, BLUNDER = "good", "inaccuracy", "mistake", "blunder"
"""The marks, which are the labels that the coach can give to a single decision."""
LEAST_LOSS = {BLUNDER: 0.12, MISTAKE: 0.06, INACCURACY: 0.03}
"""The least winning chance that a decision must give up to be labelled a blunder, a mistake or an
inaccuracy, in that order."""
_LEAST_HALF = 0.02
"""The least winning chance for which giving up half of what is left counts as a mistake."""
SERIOUS_MARKS = (MISTAKE, BLUNDER)
"""The coach's two worst labels for a decision. Only such decisions are turning points of a review,
and only they can become practice positions."""

SHARP, SOUND, LOOSE, CARELESS = GRADES = "Sharp", "Sound", "Loose", "Careless"
"""The grades for a player's play over a whole game, best first."""
_MOST_LOSS = (0.5, 1.25, 2.5)
"""The thresholds between the grades for a whole game. Each is the most winning chance that the
player may give up in an average decision, as a multiple of what the Normal bot gives up."""
_MANY_BLUNDERS = 4
"""The number of blunders from which a game always gets the worst grade."""


def mark_for(chance: float, loss: float) -> str | None:
    """Return "inaccuracy", "mistake" or "blunder" for a decision that gives up `loss` of the
    winning chance `chance`, or None if that is too little to count.

    In a game that is nearly lost, giving up half of what is left is a mistake, and giving up all of
    it is never as good as playing on.
    """
    if _LEAST_HALF <= loss < LEAST_LOSS[MISTAKE] and 2 * loss >= chance:
        return MISTAKE
    usual = next((mark for mark, least in LEAST_LOSS.items() if loss >= least), None)
    return usual or (INACCURACY if 0 < chance <= loss else None)


def grade_for(relative_loss: float, marks: Sequence[str | None]) -> str:
    """Return the grade for a player's whole game, such as "Sound".

    `relative_loss` is the mean winning chance that they gave up in a decision, divided by the
    Normal bot's. The decisions' `marks` limit the grade, so that a game with a blunder is never
    Sound.
    """
    best, worst = _grades_allowed(marks)
    rank = sum(relative_loss > most for most in _MOST_LOSS)
    return GRADES[min(max(rank, GRADES.index(best)), GRADES.index(worst))]


def _grades_allowed(marks: Sequence[str | None]) -> tuple[str, str]:
    """Return the best and the worst overall grade that a game can get, given the coach's label
    (such as "mistake" or "blunder") for each of its decisions."""
    blunders, mistakes = marks.count(BLUNDER), marks.count(MISTAKE)
    if blunders >= _MANY_BLUNDERS:
        return CARELESS, CARELESS
    if blunders:
        return LOOSE, LOOSE if blunders + mistakes == 1 else CARELESS
    if mistakes:
        return SOUND, SOUND if mistakes == 1 else LOOSE
    return SHARP, SOUND if INACCURACY in marks else SHARP

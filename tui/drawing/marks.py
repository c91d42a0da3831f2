"""The symbol and the colour for each label that the coach can give a move, such as blunder."""

from ai.coach.marks import BLUNDER, GOOD, INACCURACY, MISTAKE
from ai.coach.turning_points import GAIN, GIFT, LUCKY, SETBACK, UNLUCKY

SIGNS = {GOOD: "!", INACCURACY: "·", MISTAKE: "?", BLUNDER: "X"}
SIGNS |= dict.fromkeys((LUCKY, GIFT, GAIN), "+") | dict.fromkeys((UNLUCKY, SETBACK), "-")
INKS = {
    GOOD: "good",
    INACCURACY: "accent",
    MISTAKE: "warn",
    BLUNDER: "bad",
    **dict.fromkeys((LUCKY, UNLUCKY, GIFT, GAIN, SETBACK), "cyan"),
}

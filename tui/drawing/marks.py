"""The symbol and the colour for each label that the coach can give a move, such as blunder."""

from ai.coach.marks import BLUNDER, GOOD, INACCURACY, MISTAKE
from ai.coach.turning_points import LUCKY, UNLUCKY

SIGNS = {GOOD: "!", INACCURACY: "·", MISTAKE: "?", BLUNDER: "X", LUCKY: "+", UNLUCKY: "-"}
INKS = {
    GOOD: "good",
    INACCURACY: "accent",
    MISTAKE: "warn",
    BLUNDER: "bad",
    LUCKY: "cyan",
    UNLUCKY: "cyan",
}

"""The symbol and the colour that are shown for each of the coach's marks, such as a blunder."""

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

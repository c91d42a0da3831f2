"""The Adaptive level: a bot that gets stronger when the player wins and weaker when they lose."""

from collections.abc import Sequence

from ai.catalog import strategy_for
from ai.difficulty import EASIEST, HARDEST, bot_at
from engine.setup import BotSettings

GENTLE_START, MIDDLE_START = EASIEST, 0.5
"""The difficulties at which Adaptive can begin: its easy end, or between Easy and Normal."""
_FIRST_STEP, _LAST_STEP = 0.5, 0.15
"""How far one two-player game moves the difficulty: at first, and after many games."""


def adaptive_bot(game: str, results: Sequence[tuple[float, int]], start: float) -> BotSettings:
    """Return the settings of the player's next Adaptive opponent.

    `results` holds the player's score and the number of players in each game so far, oldest first.
    The bot settles where the player wins a fair share: half with two players, a quarter with four.
    """
    return bot_at(strategy_for(game).levels, difficulty_after(results, start), "adaptive")


def difficulty_after(results: Sequence[tuple[float, int]], start: float) -> float:
    """Return the difficulty, from -1 to 3, after these (score, number of players) results."""
    difficulty = start
    for played, (score, players) in enumerate(results):
        step = max(_LAST_STEP, _FIRST_STEP * 0.85**played)
        difficulty = min(HARDEST, max(EASIEST, difficulty + 2 * step * (score - 1 / players)))
    return difficulty

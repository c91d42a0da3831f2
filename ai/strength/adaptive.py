"""The Adaptive level: a bot that gets stronger when the player wins and weaker when they lose.

Its *difficulty* is a number on which Easy is 0, Normal 1, Hard 2 and Expert 3. At -1, the lowest,
every decision is a mistake.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from ai.catalog import strategy_for
from engine.setup import LEVELS, BotSettings

_EASIEST, _START, _HARDEST = -1.0, 0.5, len(LEVELS) - 1.0
_FIRST_STEP, _LAST_STEP = 0.5, 0.15
"""How far one two-player game moves the difficulty: at first, and after many games."""
_SMALLEST_SEARCH = 1 / 16
"""The fraction of a difficulty level's search iterations that an adaptive bot gets when it is only
just above the previous level. The fraction grows to 1 as the bot nears the level."""


def adaptive_bot(game: str, results: Sequence[tuple[float, int]]) -> BotSettings:
    """Return the settings of the player's next Adaptive opponent.

    `results` holds the player's score and the number of players in each game so far, oldest first.
    The bot settles where the player wins a fair share: half with two players, a quarter with four.
    """
    return _bot_at(game, difficulty_after(results))


def difficulty_after(results: Sequence[tuple[float, int]]) -> float:
    """Return the difficulty, from -1 to 3, after these (score, number of players) results."""
    difficulty = _START
    for played, (score, players) in enumerate(results):
        step = max(_LAST_STEP, _FIRST_STEP * 0.85**played)
        difficulty = min(_HARDEST, max(_EASIEST, difficulty + 2 * step * (score - 1 / players)))
    return difficulty


def describe(game: str, settings: BotSettings) -> str:
    """Return a few words on how strong an Adaptive bot is, such as `between Normal and Hard`."""
    grid = (_EASIEST + tenths / 10 for tenths in range(round(10 * (_HARDEST - _EASIEST)) + 1))
    difficulty = min(grid, key=lambda each: _distance(_bot_at(game, each), settings))
    nearest = round(difficulty)
    if nearest >= 0 and abs(difficulty - nearest) < 0.15:
        return f"about {LEVELS[nearest].title()}"
    if difficulty < 0:
        return f"gentler than {LEVELS[0].title()}"
    return f"between {LEVELS[int(difficulty)].title()} and {LEVELS[int(difficulty) + 1].title()}"


def _bot_at(game: str, difficulty: float) -> BotSettings:
    """Return a bot for a difficulty from -1 to 3 (Expert), between the two nearest levels."""
    levels = [strategy_for(game).levels[level] for level in LEVELS]
    levels.insert(0, replace(levels[0], mistakes=1.0, speed=1.5 * levels[0].speed))
    below = min(int(difficulty - _EASIEST), len(levels) - 2)
    low, high, share = levels[below], levels[below + 1], difficulty - _EASIEST - below

    def between(start: float, end: float) -> float:
        return round(start + share * (end - start), 3)

    if not share:
        return replace(low, level="adaptive")
    # Strength grows with the logarithm of the budget.
    iterations = ceil(high.iterations * _SMALLEST_SEARCH ** (1 - share))
    return BotSettings(
        level="adaptive",
        kind=high.kind,
        iterations=iterations,
        insight=high.insight,
        mistakes=between(low.mistakes, high.mistakes),
        aggression=between(low.aggression, high.aggression),
        speed=between(low.speed, high.speed),
    )


def _distance(one: BotSettings, other: BotSettings) -> float:
    """Return a measure of how much two bots' settings differ, which is 0 if they match."""
    return (
        (one.insight != other.insight)
        + abs(one.iterations - other.iterations) / max(1, one.iterations, other.iterations)
        + abs(one.mistakes - other.mistakes)
        + abs(one.speed - other.speed)
    )

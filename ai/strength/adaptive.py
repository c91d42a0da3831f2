"""The Adaptive level: an opponent that climbs when the player wins and drops when they lose."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil

from ai.catalog import strategy_for
from engine.setup import LEVELS, BotSettings

# Heights on the ladder: Easy stands at 0 and Expert at 3, with a gentler rung below Easy.
_BOTTOM, _START, _TOP = -1.0, 0.5, len(LEVELS) - 1.0
_FIRST_STEP, _LAST_STEP = 0.5, 0.15
_SMALLEST_SEARCH = 1 / 16
"""The share of its budget with which a level's way of searching begins, just above the last."""


def adaptive_bot(game: str, results: Sequence[tuple[float, int]]) -> BotSettings:
    """The next opponent, given the player's (score, number of players) so far, oldest first.

    It settles where the player wins a fair share: half of the duels, a quarter at a table of four.
    """
    return _bot_at(game, height_after(results))


def height_after(results: Sequence[tuple[float, int]]) -> float:
    height = _START
    for played, (score, players) in enumerate(results):
        step = max(_LAST_STEP, _FIRST_STEP * 0.85**played)  # Large at first, then settling.
        height = min(_TOP, max(_BOTTOM, height + 2 * step * (score - 1 / players)))
    return height


def describe(game: str, settings: BotSettings) -> str:
    """Where an adaptive bot stands, in a few words: `between Normal and Hard`."""
    heights = (_BOTTOM + tenths / 10 for tenths in range(round(10 * (_TOP - _BOTTOM)) + 1))
    height = min(heights, key=lambda height: _distance(_bot_at(game, height), settings))
    nearest = round(height)
    if nearest >= 0 and abs(height - nearest) < 0.15:
        return f"about {LEVELS[nearest].title()}"
    if height < 0:
        return f"gentler than {LEVELS[0].title()}"
    return f"between {LEVELS[int(height)].title()} and {LEVELS[int(height) + 1].title()}"


def _bot_at(game: str, height: float) -> BotSettings:
    rungs = [strategy_for(game).levels[level] for level in LEVELS]
    rungs.insert(0, replace(rungs[0], mistakes=1.0, speed=1.5 * rungs[0].speed))
    below = min(int(height - _BOTTOM), len(rungs) - 2)
    low, high, share = rungs[below], rungs[below + 1], height - _BOTTOM - below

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
    return (
        (one.insight != other.insight)
        + abs(one.iterations - other.iterations) / max(1, one.iterations, other.iterations)
        + abs(one.mistakes - other.mistakes)
        + abs(one.speed - other.speed)
    )

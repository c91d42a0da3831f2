"""One scale of strength for all of a game's bots, which the Adaptive level and the slider follow.

A bot's *difficulty* is a number on which Easy is 0, Normal 1, Hard 2 and Expert 3. At -1, the
lowest, every decision is a mistake.
"""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from math import ceil, log2

from engine.setup import LEVELS, BotSettings

Levels = Mapping[str, BotSettings]
"""The settings of a game's four levels, by name."""

EASIEST, HARDEST = -1.0, len(LEVELS) - 1.0
_SHARE_BY_DOUBLINGS = {-4.0: 0.0, 0.0: 1.0, 4.0: 1.25}
"""How a searching bot's strength changes with its number of iterations.

Each key is the number of times that a level's usual iterations are doubled. Its value is the share
that the bot then has of that level's lead over the level below.
"""


def bot_at(levels: Levels, difficulty: float, name: str) -> BotSettings:
    """Return a bot for a difficulty from -1 to 3, between the two nearest levels.

    `name` is the name of its level, such as "adaptive".
    """
    steps = [levels[level] for level in LEVELS]
    steps.insert(0, replace(steps[0], mistakes=1.0, speed=1.5 * steps[0].speed))
    below = min(int(difficulty - EASIEST), len(steps) - 2)
    low, high, share = steps[below], steps[below + 1], difficulty - EASIEST - below

    def between(start: float, end: float) -> float:
        return round(start + share * (end - start), 3)

    if not share:
        return replace(low, level=name)
    return BotSettings(
        level=name,
        kind=high.kind,
        iterations=ceil(high.iterations * 2 ** (min(_SHARE_BY_DOUBLINGS) * (1 - share))),
        insight=high.insight,
        mistakes=between(low.mistakes, high.mistakes),
        aggression=between(low.aggression, high.aggression),
        speed=between(low.speed, high.speed),
    )


def difficulty_of(levels: Levels, bot: BotSettings) -> float:
    """Return the difficulty of a bot's skill, whatever its style and speed.

    It is above 3 for a search that is longer than Expert's.
    """
    if bot.kind == "search":
        level = levels["expert" if bot.insight else "hard"]
        doublings = log2(max(1, bot.iterations) / level.iterations)
        return 1 + bot.insight + interpolate(_SHARE_BY_DOUBLINGS, doublings)
    if bot.kind == "random":
        return EASIEST
    return interpolate({0.0: 1.0, levels["easy"].mistakes: 0.0, 1.0: EASIEST}, bot.mistakes)


def describe(levels: Levels, bot: BotSettings) -> str:
    """Return a few words on how skilful a bot is, such as `between Normal and Hard`."""
    difficulty = min(HARDEST, difficulty_of(levels, bot))
    nearest = round(difficulty)
    if nearest >= 0 and abs(difficulty - nearest) < 0.15:
        return f"about {LEVELS[nearest].title()}"
    if difficulty < 0:
        return f"gentler than {LEVELS[0].title()}"
    return f"between {LEVELS[int(difficulty)].title()} and {LEVELS[int(difficulty) + 1].title()}"


def interpolate(known: Mapping[float, float], x: float) -> float:
    """Interpolate linearly between the known points at `x`, which is clamped to their range."""
    x = min(max(x, min(known)), max(known))
    low, high = next(pair for pair in pairwise(sorted(known)) if x <= pair[1])
    return known[low] + (known[high] - known[low]) * (x - low) / (high - low)

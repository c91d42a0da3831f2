"""The levels that a player can choose, and the bots that they stand for."""

from dataclasses import replace

from ai.catalog import strategy_for
from ai.difficulty import EASIEST, HARDEST, bot_at, difficulty_of
from ai.levels import own_bot
from ai.strength.adaptive import GENTLE_START, MIDDLE_START, adaptive_bot
from engine.setup import LEVELS, BotSettings, is_bot_file
from saves.settings import Settings
from saves.store import Store

LEVEL_CHOICES = (*LEVELS, "adaptive", "custom")
SPEEDS = (3.0, 2.5, 2.0, 1.6, 1.3, 1.1, 0.95, 0.8, 0.65, 0.55, 0.45)
"""The choices for how many seconds a bot takes to play each card in a real-time game."""
LEVEL_HELP = {
    "easy": "Knows the game, but slips up like a beginner.",
    "normal": "Plays soundly, by rules of thumb.",
    "hard": "Looks ahead, but can misjudge a close call.",
    "expert": "Looks ahead, with the finest judgement.",
    "adaptive": "Gets stronger when you win, and gentler when you lose.",
    "custom": "The opponent that you tune under Settings, Difficulty.",
}
OWN_BOT_HELP = "A bot of your own. The game does not count in your statistics."
STRENGTHS = tuple(tenths / 10 for tenths in range(10 * int(EASIEST), 10 * int(HARDEST) + 1))
"""The places on the Strength slider, as difficulties: Easy is 0, and Expert is 3."""
SHARES = tuple(tenths / 10 for tenths in range(11))
"""The choices for a setting that goes from 0 to 1, such as aggression."""


def bot_for(game: str, level: str, settings: Settings, store: Store) -> BotSettings:
    """Return the settings of the bot that plays at `level`, which is one of `LEVEL_CHOICES` or
    the name of a file in the player's `bots` folder."""
    if is_bot_file(level):
        return own_bot(game, level)
    levels = strategy_for(game).levels
    if level == "adaptive":
        from tui.play.statistics import Statistics  # No other level needs it for a first frame.

        return adaptive_bot(game, Statistics(store).adaptive_scores(game), adaptive_start(settings))
    if level == "custom":
        start = replace(levels["normal"], iterations=levels["hard"].iterations)
        return replace(settings.game(game).custom or start, level=level)
    return levels[level]


def adaptive_start(settings: Settings) -> float:
    """Return the difficulty of the player's first Adaptive game, from which all others follow."""
    return GENTLE_START if settings.has_gentle_start else MIDDLE_START


def strength_of(game: str, bot: BotSettings) -> float:
    """Return the place on the Strength slider that is nearest to the bot's skill."""
    difficulty = difficulty_of(strategy_for(game).levels, bot)
    return min(STRENGTHS, key=lambda each: abs(each - difficulty))


def style_of(bot: BotSettings) -> float:
    """Return how aggressively the bot plays, from 0 (cautious) to 1 (reckless)."""
    return bot.search_aggression if bot.kind == "search" else bot.aggression


def with_style(bot: BotSettings, style: float) -> BotSettings:
    """Return the bot with that aggression, which it keeps whether or not it searches."""
    return replace(bot, aggression=style, search_aggression=style)


def with_strength(game: str, bot: BotSettings, strength: float) -> BotSettings:
    """Return the bot with the skill of that place on the Strength slider, and its own style.

    Its speed follows its strength, unless the player has chosen another speed for it.
    """
    levels = strategy_for(game).levels
    before, after = (bot_at(levels, each, "custom") for each in (strength_of(game, bot), strength))
    has_usual_speed = bot.level == "adaptive" or bot.speed == before.speed
    return with_style(after if has_usual_speed else replace(after, speed=bot.speed), style_of(bot))


def named(game: str, bot: BotSettings) -> BotSettings:
    """Return the one of the four levels that plays as this bot does, or else the bot as Custom."""
    levels = strategy_for(game).levels.values()
    return next(
        (x for x in levels if x == replace(bot, level=x.level)), replace(bot, level="custom")
    )

"""The levels that a player can choose, and the bots that they stand for."""

from dataclasses import replace

from ai.catalog import strategy_for
from ai.strength.adaptive import adaptive_bot
from engine.setup import LEVELS, BotSettings
from saves.settings import Settings
from saves.store import Store
from tui.play.statistics import Statistics

LEVEL_CHOICES = (*LEVELS, "adaptive", "custom")
SPEEDS = (3.0, 2.5, 2.0, 1.6, 1.3, 1.1, 0.95, 0.8, 0.65, 0.55, 0.45)
"""The choices for how many seconds a bot takes to play each card in a real-time game."""
LEVEL_HELP = {
    "easy": "Knows the game, but slips up as a beginner does.",
    "normal": "Plays soundly, by rules of thumb.",
    "hard": "Plays the game out many times in its head before it moves.",
    "expert": "Has learned the game by playing itself, and searches too. It never sees your cards.",
    "adaptive": "Gets stronger when you win, and gentler when you lose.",
    "custom": "The bot that you tune on the settings screen.",
}


def bot_for(game: str, level: str, settings: Settings, store: Store) -> BotSettings:
    """Return the settings of the bot that plays at `level`, which is one of `LEVEL_CHOICES`."""
    levels = strategy_for(game).levels
    if level == "adaptive":
        return adaptive_bot(game, Statistics(store).adaptive_scores(game))
    if level == "custom":
        start = replace(levels["normal"], iterations=levels["hard"].iterations)
        return replace(settings.game(game).custom or start, level=level)
    return levels[level]

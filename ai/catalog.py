"""Each game's strategy, by the game's name."""

from ai.strategy import AnyStrategy
from engine.catalog import look_up

STRATEGIES = {
    "jungle-brawl": "ai.games.jungle_brawl.strategy:STRATEGY",
    "manifest-jungle": "ai.games.manifest_jungle.strategy:STRATEGY",
    "brawl": "ai.games.brawl.strategy:STRATEGY",
}


def strategy_for(game: str) -> AnyStrategy:
    strategy: AnyStrategy = look_up(STRATEGIES, game)
    return strategy

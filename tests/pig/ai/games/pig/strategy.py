"""Pig's levels. Easy and Normal follow one rule, and Hard and Expert use the shared search."""

from random import Random

from engine.games.pig.game import BANK, GAME, ROLL, State, View

from ai.simulation import Simulation
from ai.strategy import Strategy
from engine.setup import BotSettings

_WORTH_BANKING = 20
"""The turn total at which to bank, since one more roll would lose as much as it gains."""


class PigStrategy(Strategy[State, str, View]):
    game = GAME
    levels = {
        "easy": BotSettings("easy", "rules", mistakes=0.4),
        "normal": BotSettings("normal", "rules"),
        "hard": BotSettings("hard", "search", iterations=200),
        "expert": BotSettings("expert", "search", iterations=1000),
    }

    def rule_move(self, view: View, settings: BotSettings, rng: Random) -> str:
        if view.at_stake and rng.random() < settings.mistakes:
            return rng.choice((ROLL, BANK))
        needed = view.goal - view.scores[view.seat]
        return BANK if view.at_stake >= min(_WORTH_BANKING, needed) else ROLL

    def simulation(
        self, view: View, settings: BotSettings, rng: Random
    ) -> Simulation[State, str, View]:
        return Simulation(GAME, view, view.seat, len(view.scores), rng)


STRATEGY = PigStrategy()

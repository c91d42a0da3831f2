"""Manifest Jungle for the bots and the coach."""

from collections.abc import Sequence
from random import Random

from ai.games.manifest_jungle.building import build, draw_lot
from ai.games.manifest_jungle.policy import next_move
from ai.games.manifest_jungle.style import SPARRING, style_for
from ai.simulation import Simulation
from ai.strategy import Strategy
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.maps import builder_of
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import State, View
from engine.setup import LEVELS, BotSettings, Setup


class ManifestJungleStrategy(Strategy[State, Move, View]):
    game = GAME
    levels = {level: BotSettings(level) for level in LEVELS}
    sparring = tuple(SPARRING)

    def prepare(self, setup: Setup, rng: Random) -> Setup:
        setup = draw_lot(setup, rng)
        first = builder_of(setup) or 0
        return build(build(setup, first, rng), 1 - first, rng)

    def rule_move(self, view: View, settings: BotSettings, rng: Random) -> Move:
        style = SPARRING.get(settings.kind) or style_for(settings.aggression)
        return next_move(GAME.guess(view, rng), style)

    def simulation(
        self, view: View, settings: BotSettings, rng: Random
    ) -> Simulation[State, Move, View]:
        return Simulation(GAME, view, view.seat, 2, rng)

    def explain(self, view: View, move: Move) -> str:
        return f"{GAME.describe(view, move)}."

    def shortlist(self, view: View, moves: Sequence[Move], rng: Random) -> Sequence[Move]:
        return moves


STRATEGY = ManifestJungleStrategy()

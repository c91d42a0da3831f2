"""Manifest Jungle's `Strategy`, which defines its four levels and connects its bots and coach."""

from collections.abc import Hashable, Sequence
from random import Random

from ai.difficulty import difficulty_of, interpolate
from ai.games.manifest_jungle.bots.heuristics.map_building import (
    build_half,
    choose_builder,
)
from ai.games.manifest_jungle.bots.heuristics.style import SPARRING, style_for
from ai.games.manifest_jungle.bots.mistakes import careless_move
from ai.games.manifest_jungle.bots.plans import TurnPlan
from ai.games.manifest_jungle.bots.rule_bot import next_move
from ai.games.manifest_jungle.bots.simulation import ManifestJungleSimulation
from ai.games.manifest_jungle.bots.tie_offers import answer_tie_offer
from ai.games.manifest_jungle.coach.analyst import ManifestJungleAnalyst, turn_plan_continues
from ai.games.manifest_jungle.coach.appraiser import ManifestJungleAppraiser
from ai.games.manifest_jungle.coach.commentator import ManifestJungleCommentator
from ai.strategy import Strategy
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.maps import builder_of
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import State, View
from engine.setup import BotSettings, Deck, Setup

_HABITS = {1.0: 0.4, 1.5: 0.22, 2.0: 0.13, 2.5: 0.05, 3.0: 0.0}
"""The winning chance by which another turn must beat the rule-based bot's for a searching bot to
play it, keyed by the bot's difficulty. So a weaker level errs only where the choice is close."""


class ManifestJungleStrategy(Strategy[State, Move, View]):
    """Defines Manifest Jungle's difficulty levels, and supplies its bots and coach to the shared AI
    code."""

    game = GAME
    appraiser = ManifestJungleAppraiser()
    levels = {
        "easy": BotSettings("easy", "rules", mistakes=0.6),
        "normal": BotSettings("normal", "rules"),
        "hard": BotSettings("hard", "search", iterations=60),
        "expert": BotSettings("expert", "search", iterations=200, insight=True),
    }
    sparring = tuple(SPARRING)

    def prepare(self, setup: Setup, rng: Random) -> Setup:
        """Decide who builds first, and return the setup with both halves of the map built."""
        if "map" in setup.options:
            return setup
        setup = choose_builder(setup, rng)
        first = builder_of(setup) or 0
        return build_half(build_half(setup, first, rng), 1 - first, rng)

    def rule_move(self, view: View, settings: BotSettings, rng: Random) -> Move:
        if view.offer_open:
            return answer_tie_offer(view, rng)
        state = GAME.guess(view, rng)
        if rng.random() < settings.mistakes and (mistake := careless_move(state, rng)):
            return mistake
        return next_move(state, SPARRING.get(settings.kind) or style_for(settings.aggression))

    def simulation(
        self, view: View, settings: BotSettings, rng: Random
    ) -> ManifestJungleSimulation:
        habit = interpolate(_HABITS, difficulty_of(self.levels, settings))
        return ManifestJungleSimulation(view, rng, habit, style_for(settings.search_aggression))

    def follow(self, view: View, plan: Hashable, rng: Random) -> Move | None:
        if isinstance(plan, TurnPlan) and 0 < (done := view.moves_made - plan.start) < len(
            plan.moves
        ):
            legal = GAME.moves(GAME.guess(view, rng), view.seat)  # An undo can leave a stale plan.
            return plan.moves[done] if plan.moves[done] in legal else None
        return None

    def opponent_names(self, decks: Sequence[Deck], opponents: int) -> list[str]:
        return [decks[1].name.partition(" of ")[0]]

    def analyst(self, view: View) -> ManifestJungleAnalyst:
        return ManifestJungleAnalyst.of(view)

    def commentator(self, view: View, names: Sequence[str]) -> ManifestJungleCommentator:
        return ManifestJungleCommentator(view, names, GAME.guess(view, Random(0)))

    def turn_number(self, view: View) -> int:
        return view.round

    def decision_continues(self, before: View, move: Move, after: View) -> bool:
        return turn_plan_continues(before, move, after)


STRATEGY = ManifestJungleStrategy()

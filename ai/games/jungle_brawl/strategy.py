"""Jungle Brawl's `Strategy`, which defines its four levels and connects its bots and coach."""

from collections.abc import Sequence
from random import Random

from ai.games.jungle_brawl.bots.choices import move_of, summary_at
from ai.games.jungle_brawl.bots.mistakes import careless_move
from ai.games.jungle_brawl.bots.rule_bot import rule_bot
from ai.games.jungle_brawl.bots.simulation import JungleBrawlSimulation
from ai.games.jungle_brawl.bots.sparring import SPARRING
from ai.games.jungle_brawl.coach.analyst import JungleBrawlAnalyst
from ai.games.jungle_brawl.coach.appraiser import JungleBrawlAppraiser
from ai.games.jungle_brawl.coach.commentator import JungleBrawlCommentator
from ai.simulation import Simulation
from ai.strategy import Strategy
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import DEAL, Move, State, View
from engine.setup import BotSettings, Deck


class JungleBrawlStrategy(Strategy[State, Move, View]):
    """Defines Jungle Brawl's difficulty levels, and supplies its bots and coach to the shared AI
    code."""

    game = GAME
    appraiser = JungleBrawlAppraiser()
    levels = {
        "easy": BotSettings("easy", "rules", mistakes=0.75),
        "normal": BotSettings("normal", "rules"),
        "hard": BotSettings("hard", "search", iterations=1000),
        "expert": BotSettings("expert", "search", iterations=2000, insight=True),
    }
    tolerances = (0.17, 0.08)
    sparring = tuple(SPARRING)

    def rule_move(self, view: View, settings: BotSettings, rng: Random) -> Move:
        if GAME.between_rounds(view):
            return DEAL
        bot, hand = rule_bot(view.cards, settings.aggression), tuple(sorted(view.hand))
        summary = summary_at(view, view.hand_sizes)
        choice = bot.cover(hand, summary.powers) if view.covering else bot.choose(hand, summary)
        if trick := SPARRING.get(settings.kind):
            # A one-trick bot plays its trick at its mistake rate, or always if that rate is 0.
            if not view.covering and rng.random() < (settings.mistakes or 1):
                choice = trick(view.cards, hand, summary, choice)
            return move_of(choice, view.covering)
        move = move_of(choice, view.covering)
        return careless_move(view, move, rng) if rng.random() < settings.mistakes else move

    def simulation(
        self, view: View, settings: BotSettings, rng: Random
    ) -> Simulation[State, Move, View]:
        return JungleBrawlSimulation(view, rng)

    def opponent_names(self, decks: Sequence[Deck], opponents: int) -> list[str]:
        return ["Monkey", "Toucan", "Jaguar", "Gecko", "Sloth"][:opponents]

    def analyst(self, view: View) -> JungleBrawlAnalyst:
        return JungleBrawlAnalyst.of(view)

    def commentator(self, view: View, names: Sequence[str]) -> JungleBrawlCommentator:
        return JungleBrawlCommentator(view, names)


STRATEGY = JungleBrawlStrategy()

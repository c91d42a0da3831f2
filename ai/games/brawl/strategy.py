"""Brawl's `Strategy`, which defines its four levels and connects its bots and coach."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from random import Random
from typing import Any

from ai.games.brawl.bots.learned_bot import card_countdown
from ai.games.brawl.bots.mistakes import careless_move
from ai.games.brawl.bots.pairings import fair_rivals, fairest_rival, most_average, results
from ai.games.brawl.bots.reflexes import BrawlMatch, play_on_virtual_time
from ai.games.brawl.bots.rule_bot import choose
from ai.games.brawl.bots.simulation import BrawlSimulation, DelayedMove, ExpertSimulation
from ai.games.brawl.bots.sparring import SPARRING
from ai.games.brawl.coach.analyst import BrawlAnalyst
from ai.games.brawl.coach.appraiser import BrawlAppraiser
from ai.games.brawl.coach.commentator import BrawlCommentator
from ai.strategy import Strategy
from engine.games.brawl.cards import FREEZE
from engine.games.brawl.game import GAME
from engine.games.brawl.state import DEAL, STOP, Move, State, View
from engine.setup import BotSettings, Deck, Seat


class BrawlStrategy(Strategy[State, Move, View]):
    """Defines Brawl's difficulty levels, and supplies its bots and coach to the shared AI code."""

    game = GAME
    appraiser = BrawlAppraiser()
    stake = "round"
    levels = {
        "easy": BotSettings("easy", mistakes=0.5, speed=1.6),
        "normal": BotSettings("normal", speed=1.1),
        "hard": BotSettings("hard", "search", iterations=150, speed=0.8),
        "expert": BotSettings("expert", "search", iterations=240, insight=True, speed=0.55),
    }
    # The best of three widens a small gap 1.5 times. A tenth more allows for replayed draws.
    match_factor = 1.65
    sparring = tuple(SPARRING)

    def rule_move(self, view: View, settings: BotSettings, rng: Random) -> Move | None:
        state, seat, in_turns = GAME.guess(view, rng), view.seat, view.rules.training
        if not (legal := GAME.moves(state, seat)):
            return None
        if view.round_over:
            return DEAL
        if settings.kind in SPARRING:
            move = SPARRING[settings.kind](state, seat, rng)
        elif rng.random() < settings.mistakes:
            move = careless_move(state, seat, rng)
        else:
            move = choose(state, seat, settings.aggression, patient=not in_turns)
        # In Training, the only way to let the opponent go first is an offer to stop.
        return STOP if move is None and in_turns and STOP in legal else move

    def simulation(self, view: View, settings: BotSettings, rng: Random) -> BrawlSimulation:
        return (ExpertSimulation if settings.insight else BrawlSimulation)(view, rng)

    def follow(self, view: View, plan: Hashable, rng: Random) -> Move | None:
        if isinstance(plan, DelayedMove) and plan.countdown == card_countdown(
            GAME.guess(view, rng)
        ):
            return plan.move
        return None

    def analyst(self, view: View) -> BrawlAnalyst:
        return BrawlAnalyst.of(view)

    def commentator(self, view: View, names: Sequence[str]) -> BrawlCommentator:
        return BrawlCommentator(view, names, GAME.guess(view, Random(0)))

    def shows_speed(self, view: View, move: Move) -> bool:
        """Return whether the time taken over this move is a fair measure of how quickly the player
        plays cards in real time.

        Dealing and offering to stop do not count, and nor does a Freeze card, which players may
        delay on purpose.
        """
        return move not in (DEAL, STOP) and view.top is not None and view.top.type != FREEZE

    def random_deck_choices(
        self, built_in: Sequence[Deck], chosen: Sequence[Deck]
    ) -> Sequence[Deck]:
        """Return the decks that are a fair match for the first chosen deck, or else the fairest.

        If no deck has been chosen, return every deck that has a fair opponent.
        """
        if not chosen:
            return [deck for deck in built_in if fair_rivals(deck.name)]
        if chosen[0] not in built_in:  # A player's own deck has not been measured.
            return built_in
        rivals = fair_rivals(chosen[0].name) or [fairest_rival(chosen[0].name)]
        return [deck for deck in built_in if deck.name in rivals]

    def first_deck(self, built_in: Sequence[Deck]) -> Deck:
        """Return the built-in deck that a player has until they choose another. It wins about half
        its rounds, and is evenly matched with at least one other deck."""
        name = most_average([deck.name for deck in self.random_deck_choices(built_in, ())])
        return next(deck for deck in built_in if deck.name == name)

    def deck_score(self, deck: Deck, rival: Deck) -> float:
        return 0.5 if deck == rival else results(deck.name)[rival.name].score

    def arena_options(self) -> Mapping[str, Any]:
        return {"wins": 1}

    def play_out(self, match: BrawlMatch, ask: Callable[[Seat, View], Move | None]) -> None:
        if match.view(0).rules.training:
            super().play_out(match, ask)
        else:
            play_on_virtual_time(match, ask)


STRATEGY = BrawlStrategy()

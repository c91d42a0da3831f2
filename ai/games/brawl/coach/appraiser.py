"""Measures luck in Brawl, from the winning chances with both players' top cards known."""

from collections import Counter
from collections.abc import Sequence

from ai.appraiser import Appraiser
from ai.games.brawl.bots.features import round_score
from ai.games.brawl.bots.learned_bot import LearnedBot, evaluator_under, moves_to_evaluate
from ai.games.brawl.bots.simulation import opponents_pace
from engine.chance import Chance
from engine.events import Event
from engine.game import AnyGame
from engine.games.brawl import rules
from engine.games.brawl.cards import FREEZES
from engine.games.brawl.state import DEAL, SEATS, STOP, Move, State, copy_of, shuffled_deck
from engine.setup import Seat


class BrawlAppraiser(Appraiser[State]):
    """Measures how much the order of the cards helped each player in a finished Brawl game."""

    def involves_chance(self, events: Sequence[Event]) -> bool:
        """Return True, to treat every move as involving luck, since nearly all reveal the deck's
        next card. For a move that reveals none, `alternatives` is empty, so no luck is counted.
        """
        return True

    def reshuffled(self, state: State, chance: Chance) -> State:
        state = copy_of(state)
        state.decks = [shuffled_deck(deck[:-1], chance) + deck[-1:] for deck in state.decks]
        return state

    def alternatives(
        self, game: AnyGame, before: State, seat: Seat, move: Move, chance: Chance
    ) -> list[tuple[State, int]]:
        """Return a state for each card that the move could have revealed next in the deck, with the
        number of copies of that card as its weight.

        Freeze cards are left out, because they always lie at the bottom of the deck.
        """
        if move == DEAL:
            return super().alternatives(game, before, seat, move, chance)
        if move == STOP or move.from_pile:
            return []
        rules.act(before, seat, move)
        found = []
        for card, copies in Counter(before.decks[seat][FREEZES:]).items():
            state = copy_of(before)
            deck = state.decks[seat]
            deck.append(deck.pop(deck.index(card)))
            found.append((state, copies))
        return found

    def chances(self, state: State, mover: Seat) -> Sequence[float]:
        """Return each seat's chance of winning the round, if the mover makes the best play with the
        card that they have just turned up."""
        if state.round_over:
            return [round_score(state, seat) for seat in SEATS]
        if state.turn is not None:
            state.turn = mover
        pace = opponents_pace(state.rules, [len(deck) for deck in state.decks], mover)
        bot = LearnedBot(evaluator_under(state.rules), mover, pace)
        best = max(bot.chances(state, moves_to_evaluate(state, mover)))
        return [best if seat == mover else 1 - best for seat in SEATS]

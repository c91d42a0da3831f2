"""Measures luck in Brawl, from the winning chances with both players' top cards known."""

from collections import Counter
from collections.abc import Sequence

from ai.appraiser import Appraiser
from ai.evaluator.features import index_of_best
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
        for seat, deck in enumerate(state.decks):
            seen = _cards_seen(state, seat)
            state.decks[seat] = shuffled_deck(deck[:-seen], chance) + deck[-seen:]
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
        found, place = [], len(before.decks[seat]) - _cards_seen(before, seat)
        for card, copies in Counter(before.decks[seat][FREEZES : max(0, place + 1)]).items():
            state = copy_of(before)
            deck = state.decks[seat]
            deck.insert(place, deck.pop(deck.index(card)))
            found.append((state, copies))
        return found

    def chances(self, state: State, mover: Seat) -> Sequence[float]:
        """Return each seat's chance of winning the round, if the mover makes the best play with the
        card that they have just turned up, and then with any that a charm shows beneath it."""
        if state.round_over:
            return [round_score(state, seat) for seat in SEATS]
        if state.turn is not None:
            state.turn = mover
        pace = opponents_pace(state.rules, [len(deck) for deck in state.decks], mover)
        bot = LearnedBot(evaluator_under(state.rules), mover, pace)
        moves = moves_to_evaluate(state, mover)
        chances = bot.chances(state, moves)
        best, move = max(chances), moves[index_of_best(chances)]
        if state.rules.powers[mover].peeks and move and move != STOP and not move.from_pile:
            rules.act(state, mover, move)
            if state.decks[mover] and not state.round_over:
                best = max(bot.chances(state, moves_to_evaluate(state, mover)))
        return [best if seat == mover else 1 - best for seat in SEATS]


def _cards_seen(state: State, seat: Seat) -> int:
    """Return the number of cards that the seat sees at the top of its deck."""
    return 1 + state.rules.powers[seat].peeks

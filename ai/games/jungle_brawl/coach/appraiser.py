"""Measures luck in Jungle Brawl, from the winning chances with all hands known."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from ai.appraiser import Appraiser
from ai.evaluator.shipped import evaluator_for
from ai.games.jungle_brawl.bots.choices import hand_after
from ai.games.jungle_brawl.bots.features import UnseenStatistics
from ai.games.jungle_brawl.bots.hand_sampler import HandSampler
from ai.games.jungle_brawl.bots.inference import RECENT_ENTRIES
from ai.games.jungle_brawl.bots.learned_bot import best_choice
from ai.games.jungle_brawl.bots.open_hands import OPEN_HANDS, open_features, with_peeked_cards
from ai.games.jungle_brawl.bots.public_position import public_position_after, public_position_of
from ai.games.jungle_brawl.bots.rule_bot import rule_bot
from engine.chance import Chance
from engine.events import Event
from engine.games.jungle_brawl import rules
from engine.games.jungle_brawl.cards import Kind
from engine.games.jungle_brawl.events import GAME_BEGAN
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import DRAW, NO_CARD, RESOLVE, Move, State, copy_of
from engine.setup import Seat

_GUESSES = 24
"""The number of guesses at the hidden hands with which a move's expected result is measured."""


class JungleBrawlAppraiser(Appraiser[State]):
    """Measures how much the cards drawn helped each player in a finished Jungle Brawl game."""

    def involves_chance(self, events: Sequence[Event]) -> bool:
        return any(event.kind in (DRAW, GAME_BEGAN) for event in events)

    def reshuffled(self, state: State, chance: Chance) -> State:
        state = copy_of(state)
        hidden = max(0, len(state.deck) - max([own.peek for own in state.powers], default=0))
        unseen = state.deck[:hidden]
        chance.shuffle(unseen)
        state.deck[:hidden] = unseen
        return state

    def chances(self, state: State, mover: Seat) -> Sequence[float]:
        """Return each seat's winning chance with all hands known, after the neural-network bot has
        played every seat until someone takes the pile's damage.
        """
        rule_bot(state.cards).cover_all(state, Chance(Random(0)))
        return _chances_after(state, None)

    def luck_of_choice(self, state: State, move: Move, viewer: Seat) -> float:
        """Compare the move with the one that `chances` assumes, against the real hands and against
        those that its maker could expect. An error may happen to work, and a fine move to fail."""
        seat, made = state.turn, NO_CARD if move.verb == RESOLVE else move.card
        if state.covering or len(GAME.moves(state, seat)) < 2:
            return 0.0
        hand, unseen = tuple(sorted(state.hands[seat])), _unseen_in(state)
        assumed = best_choice(evaluator_for(GAME.name), public_position_of(state), hand, unseen)
        if made == assumed:
            return 0.0

        def gain(deal: State) -> float:
            return _chances_after(deal, made)[viewer] - _chances_after(deal, assumed)[viewer]

        sampler = HandSampler(GAME.view(state, seat), Random(0), RECENT_ENTRIES)
        return gain(state) - fmean(gain(sampler.guess()) for _ in range(_GUESSES))


def _unseen_in(state: State) -> UnseenStatistics:
    return UnseenStatistics(state.cards, state.deck + state.covers)


def _chances_after(state: State, first: Kind | None) -> list[float]:
    """Return each seat's winning chance once the brawl is played out. It goes on with the choice
    `first`, if one is given."""
    public, hands = public_position_of(state), [tuple(sorted(hand)) for hand in state.hands]
    unseen, is_over = _unseen_in(state), rules.survivor(state.life) is not None
    deck = state.discards + state.deck
    while not is_over:
        seat, choice, first = public.turn, first, None
        if choice is None:
            choice = best_choice(evaluator_for(GAME.name), public, hands[seat], unseen)
        public, is_over = public_position_after(state.cards, public, choice), choice == NO_CARD
        if not is_over:
            hands[seat] = hand_after(hands[seat], choice, public.hand_sizes[seat], deck)
    public, known = with_peeked_cards(public, hands, deck)
    by_seat = evaluator_for(GAME.name, OPEN_HANDS)(
        [open_features(public, seat, known, unseen) for seat in range(len(hands))]
    )
    return [chance / sum(by_seat) for chance in by_seat]

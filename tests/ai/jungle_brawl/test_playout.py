from copy import deepcopy
from random import Random

import pytest

from ai.games.jungle_brawl.playout import Playout
from ai.games.jungle_brawl.situation import NO_CARD, choices, move_of, spot_in_state
from engine.chance import Chance
from engine.games.jungle_brawl.game import GAME
from tests.ai.jungle_brawl.games import DECKS, positions


class Whim:
    """Plays at random, and notes every question that it is asked."""

    def __init__(self, cards, seed):
        self.cards, self.rng, self.asked = cards, Random(seed), []

    def __call__(self, hand, spot):
        self.asked.append((hand, spot))
        return self.rng.choice(choices(self.cards, hand, spot.top))


def by_the_engine(state, policy, brawls, chance):
    for hand in state.hands:
        hand.sort()
    while brawls and GAME.outcome(state) is None:
        hand, spot = tuple(state.hands[state.turn]), spot_in_state(state)
        forced = choices(state.cards, hand, spot.top) == [NO_CARD]
        choice = NO_CARD if forced else policy(hand, spot)
        GAME.apply(state, state.turn, move_of(choice), chance)
        brawls -= choice == NO_CARD
        for held in state.hands:
            held.sort()


def essence(state):
    turn = None if GAME.outcome(state) else (state.turn, state.direction)
    return state.life, state.hands, state.deck, state.discards, state.pile, turn


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("seats", [2, 3, 6])
def test_a_playout_agrees_with_the_engine_move_for_move(deck, seats):
    cards = DECKS[deck]
    for seed, state in enumerate(positions(seats, 1, cards)):
        if state.covering or seed % 3:
            continue
        brawls = (1, 2, 500)[seed // 3 % 3]
        quick, slow = deepcopy(state), deepcopy(state)
        one, other = Whim(cards, seed), Whim(cards, seed)
        Playout(cards, Random(seed)).play(quick, [one] * seats, brawls)
        by_the_engine(slow, other, brawls, Chance(Random(seed)))
        assert one.asked == other.asked
        assert quick.life == slow.life
        if GAME.outcome(state) is None:
            assert essence(quick) == essence(slow)

from copy import deepcopy
from random import Random

import pytest

from ai.games.jungle_brawl.bots.choices import legal_choices, move_of
from ai.games.jungle_brawl.bots.playout import play_on
from engine.chance import Chance
from engine.games.jungle_brawl.game import GAME
from engine.games.jungle_brawl.state import RESOLVE
from tests.ai.jungle_brawl.games import DECKS, positions


def resolved(state):
    return sum(verb == RESOLVE for _, verb, _ in state.history)


@pytest.mark.parametrize("deck", DECKS)
@pytest.mark.parametrize("seats", [2, 6])
def test_a_playout_offers_the_legal_moves_and_stops_after_its_brawls(deck, seats):
    rng = Random(1)

    def at_random(hand, situation):
        choices = legal_choices(DECKS[deck], hand, situation.top)
        assert set(map(move_of, choices)) == set(GAME.moves(state, state.turn))
        return rng.choice(choices)

    for number, start in enumerate(positions(seats, 1, DECKS[deck])):
        if not start.covering and number % 7 == 0:
            state, brawls = deepcopy(start), rng.choice((1, 2, 500))
            play_on(state, at_random, brawls, Chance(rng))
            made = resolved(state) - resolved(start)
            assert made == brawls or (made < brawls and GAME.outcome(state))

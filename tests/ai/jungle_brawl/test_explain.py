import re

import pytest

from ai.games.jungle_brawl.strategy import STRATEGY
from engine.games.jungle_brawl.game import GAME
from tests.ai.jungle_brawl.games import DECKS, positions
from tests.engine.jungle_brawl.table import Table


def explain(table, word):
    return STRATEGY.explain(table.view(), table.move(word))


def test_resolving_tells_what_it_costs_and_what_it_brings():
    table = Table("drain", "steal", life=(5, 10)).play("drain")
    assert explain(table, "resolve") == (
        "You drop to 8, heal your attacker by 1, save Steal, draw 2 cards and start the next brawl."
    )
    table = Table("drain", "steal", life=(5, 2)).play("drain")
    assert explain(table, "resolve") == "With 2 life left, this knocks you out."


def test_a_play_tells_what_the_pile_becomes_and_who_can_answer():
    table = Table("electrify", "imitate reflect", "drain drain", life=(3, 10, 10)).play("electrify")
    assert (
        explain(table, "reflect")
        == "It sends a deadly 3 back: they have no cards, so must take it."
    )
    assert re.fullmatch(
        r"It sends 6 damage on; they can answer about [56]\d% of the time, and you keep a special.",
        explain(table, "imitate"),
    )


@pytest.mark.parametrize("deck", DECKS)
def test_every_legal_move_gets_one_short_sentence(deck):
    for state in positions(3, 1, DECKS[deck]):
        for move in GAME.moves(state, state.turn):
            sentence = STRATEGY.explain(GAME.view(state, state.turn), move)
            assert re.fullmatch(r"[A-Z].{20,113}\.", sentence)

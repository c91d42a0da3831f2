import re
from itertools import permutations

import pytest

from ai.games.jungle_brawl.strategy import STRATEGY
from engine.games.jungle_brawl.game import GAME
from tests.ai.jungle_brawl.games import DECKS, positions
from tests.engine.jungle_brawl.table import Table

NAMES = ("Ape", "You", "Cat")


def reason(table, better, worse):
    commentator = STRATEGY.commentator(table.view(), NAMES)
    return commentator.reason((table.move(better),), (table.move(worse),))


def test_taking_a_small_pile_is_set_against_spending_a_special_on_it():
    table = Table("drain drain", "steal", life=(5, 10)).play("drain")
    pro, con = reason(table, "resolve", "steal")
    assert "You draw 2 cards and open the next brawl." in pro
    assert "It keeps Steal for a pile that matters more." in pro
    assert "It spends Steal on a pile of 2." in con


def test_a_deadly_pile_is_called_so_and_whoever_gets_it_is_named():
    table = Table("electrify", "imitate reflect", "drain drain", life=(3, 3, 10)).play("electrify")
    pro, con = reason(table, "reflect", "resolve")
    assert pro == "It sends Ape a deadly 3, and Ape cannot answer."
    assert con == "With 3 life left, taking 3 knocks you out."
    pro = reason(table, "imitate", "resolve").pro
    assert re.match(r"It sends Cat 6 damage, and Cat can answer about [56]\d% of the time", pro)


def test_opening_with_a_special_is_not_said_to_meet_a_pile():
    table = Table("reflect drain", "steal")
    assert "It spends Reflect to open" in reason(table, "drain", "reflect").con


@pytest.mark.parametrize("deck", DECKS)
def test_two_moves_never_get_the_same_words_and_nobody_is_called_they(deck):
    for state in positions(3, 1, DECKS[deck]):
        commentator = STRATEGY.commentator(GAME.view(state, state.turn), NAMES)
        for first, other in permutations(GAME.moves(state, state.turn), 2):
            pro, con = commentator.reason((first,), (other,))
            assert pro != con
            for words in (pro, con):
                assert re.fullmatch(r"[A-Z].{15,140}\.", words)
                assert not re.search(r"\bthe[ym]\b", words, re.IGNORECASE)

"""Tests of Hold, Null, Reverse and Double, the cards that lie on a Base itself."""

import pytest

from engine.errors import MalformedMoveError
from engine.games.brawl.cards import MODIFIERS
from engine.games.brawl.game import GAME
from engine.games.brawl.lanes import move_at
from engine.games.brawl.scoring import leader, result_so_far
from tests.engine.brawl.table import MODIFIER_CARDS, Table


@pytest.fixture
def table():
    """Return a table where seat 0 leads Base 1 by a Hit, and seat 1 has Base 2 on the tie."""
    table = Table("colours", *MODIFIER_CARDS)
    table.play(0, "hit 1", card="Red Hit")
    return table


def score(table):
    return result_so_far(table.state.rules, table.state.bases).bases


@pytest.mark.parametrize("type_", MODIFIERS)
def test_c9_a_modifier_goes_on_any_unfrozen_base_and_on_other_modifiers(table, type_):
    table.play(0, "base right", "hold 2", "freeze 3")
    table.hold(1, type_.title())
    assert table.moves(1) == [f"{type_} 1", f"{type_} 2", "discard", "stop"]
    assert table.refusal(1, f"{type_} 3") == "That Base is frozen."
    assert table.refusal(1, f"{type_} 1 far") == "That card goes on the Base, not on a side."


@pytest.mark.parametrize("type_", MODIFIERS)
def test_c9_hits_go_on_as_before_and_the_modifier_stays_through_a_freeze(table, type_):
    table.play(1, f"{type_} 1")
    modifiers = table.base(1).modifiers
    table.play(0, "hit 1", card="Red Hit")
    table.play(0, "freeze 1")
    assert (table.hits(1), table.base(1).modifiers) == ((2, 0), modifiers)


def test_c9_modifiers_leave_with_their_base_and_count_as_seen(table):
    table.play(1, "double 1", "null 1")
    assert [card.name for card in table.view(0).unseen(1)].count("Null") == 1
    table.play(1, "clear 1")
    removed = sorted(card.name for card in table.state.removed)
    assert removed == ["Base", "Clear", "Double", "Null", "Red Hit"]


@pytest.mark.parametrize("cover", ["double 1", "null 1", "reverse 1", "press 1 base"])
def test_c10_a_hold_stops_a_clear_only_while_it_is_on_top(table, cover):
    table.play(0, "hold 1")
    table.play(0, "hit 1", card="Red Hit")
    assert table.refusal(1, "clear 1") == "A Hold protects that Base."
    table.play(1, cover, "clear 1")


@pytest.mark.parametrize(
    ("plays", "bases"),
    [
        ("null", (0, 1)),
        ("double", (2, 1)),
        ("double double", (2, 1)),
        ("double hold", (2, 1)),
        ("null double", (0, 1)),
        ("double null", (0, 1)),
    ],
)
def test_c11_null_counts_for_nobody_and_outweighs_double_which_counts_two(table, plays, bases):
    table.play(0, *(f"{type_} 1" for type_ in plays.split()), "freeze 1", "freeze 2")
    assert table.state.results[-1].bases == bases
    assert table.state.results[-1].winner == (bases[0] < bases[1])


def test_c12_a_reverse_gives_the_base_to_the_fewer_hits_and_two_cancel(table):
    table.play(1, "reverse 1")
    assert score(table) == (0, 2)
    table.play(1, "double 1")
    assert score(table) == (0, 3)
    table.play(0, "reverse 1")
    assert score(table) == (2, 1)


def test_c12_level_hits_still_go_to_the_owner(table):
    table.play(0, "reverse 2")
    assert leader(table.state.rules, table.base(2)) == 1


def test_c13_a_press_cancels_every_modifier_under_it_and_none_above(table):
    table.play(1, "reverse 1", "null 1", "hold 1")
    table.play(0, "press 1 base")
    assert score(table) == (1, 1)
    table.play(0, "double 1")
    assert score(table) == (2, 1)


def test_c13_a_press_needs_an_unfrozen_base_with_a_modifier_in_force(table):
    assert table.refusal(0, "press 1 base") == "That Base has no modifier to cancel."
    assert table.refusal(0, "press 1") == "A Press goes on a Block or a modifier."
    table.play(0, "null 1", "press 1 base")
    assert table.refusal(0, "press 1 base") == "That Base has no modifier to cancel."
    table.play(0, "null 1", "freeze 1")
    assert table.refusal(0, "press 1 base") == "That Base is frozen."


def test_c13_a_press_opens_a_side_or_cancels_the_modifiers_but_never_both(table):
    table.play(1, "block 1 far", card="Red Block")
    table.play(1, "null 1")
    table.play(0, "press 1 base")
    assert (table.closed(1), score(table)) == ((True, False), (1, 1))
    table.play(1, "null 1")
    table.play(0, "press 1")
    assert (table.closed(1), score(table)) == ((False, False), (0, 1))


def test_only_a_press_is_written_as_going_on_the_base(table):
    with pytest.raises(MalformedMoveError):
        GAME.parse(table.state, "null 1 base")


def test_each_of_a_presss_three_places_in_a_lane_has_a_key(table):
    def keys():
        table.hold(0, "Press")
        moves = (move_at(table.view(0), 1, far) for far in (False, True, None))
        return [GAME.notate(table.state, move) for move in moves]

    table.play(1, "null 1")
    assert keys() == ["press 1 base"] * 3
    table.play(1, "block 1 far", card="Red Block")
    assert keys() == ["press 1", "press 1 base", "press 1 base"]
    table.play(1, "hit 1", card="Red Hit")
    table.play(1, "block 1", card="Red Block")
    assert keys() == ["press 1", "press 1 far", "press 1 base"]


def test_a_cards_text_gives_what_a_player_needs_to_place_it():
    table = Table("colours", *MODIFIER_CARDS)
    assert "Two Reverses cancel" in table.card(0, "Reverse").text
    assert "a side of its colour, if a Hit is on top" in table.card(0, "Red Block").text

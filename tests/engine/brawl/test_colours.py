import pytest

from engine.games.brawl.scoring import leader
from engine.games.brawl.state import RoundResult
from tests.engine.brawl.table import Table


@pytest.fixture
def table():
    return Table("colours")


def row(table):
    return [base.id for base in table.state.bases]


@pytest.mark.parametrize(("end", "ids"), [("left", [3, 1, 2]), ("right", [1, 2, 3])])
def test_c1_a_base_goes_at_either_end_of_a_row_of_at_most_three(table, end, ids):
    table.play(0, f"base {end}")
    assert row(table) == ids
    assert table.refusal(1, f"base {end}") == "The row is full."


def test_c2_the_first_hit_fixes_the_colour_of_that_side_alone(table):
    table.play(0, "hit 1", "hit 1", card="Red Hit")
    assert table.refusal(0, "hit 1", card="Blue Hit") == "That side is red."
    table.play(0, "hit 1 far", card="Blue Hit")
    assert [side.colour for side in table.base(1).sides] == ["red", "blue"]


def test_c3_a_hit_2_counts_two_on_a_hit_or_hit_2_of_its_colour(table):
    table.play(0, "hit 1", card="Red Hit")
    assert table.refusal(0, "hit-2 1", card="Blue Hit-2") == "That side is red."
    table.play(0, "hit-2 1", "hit-2 1", card="Red Hit-2")
    assert table.hits(1) == (5, 0)


def test_c3_a_hit_2_never_goes_on_a_base_or_a_press(table):
    assert table.refusal(0, "hit-2 1", card="Red Hit-2") == "A Hit-2 goes straight on a Hit."
    table.play(0, "hit 1", card="Red Hit")
    table.play(1, "block 1 far", card="Red Block")
    table.play(0, "press 1")
    assert table.refusal(0, "hit-2 1", card="Red Hit-2") == "A Hit-2 goes straight on a Hit."


def test_c4_a_block_goes_straight_on_a_hit_of_its_colour_and_never_on_a_block(table):
    table.play(0, "hit 1", card="Red Hit")
    table.play(0, "hit-2 1", card="Red Hit-2")
    assert table.refusal(1, "block 1 far", card="Blue Block") == "That side is red."
    table.play(1, "block 1 far", card="Red Block")
    assert table.refusal(0, "hit 1", card="Red Hit") == "That side is blocked."
    assert table.refusal(0, "block 1", card="Red Block") == "That side is already blocked."
    table.play(0, "press 1")
    assert table.refusal(1, "block 1 far", card="Red Block") == "A Block goes straight on a Hit."
    assert table.hits(1) == (3, 0)


@pytest.mark.parametrize("colour", ["Green", "Blue"])
def test_c5_a_press_reopens_a_side_of_any_colour_which_it_keeps(table, colour):
    table.play(0, "hit 1", card=f"{colour} Hit")
    table.play(1, "block 1 far", card=f"{colour} Block")
    table.play(0, "press 1")
    assert table.refusal(0, "hit 1", card="Red Hit") == f"That side is {colour.lower()}."
    table.play(0, "hit 1", card=f"{colour} Hit")


def test_c6_a_clear_removes_an_end_base_with_its_cards(table):
    table.play(1, "hit 1", card="Red Hit")
    table.play(0, "clear 1")
    assert row(table) == [2]
    assert sorted(card.name for card in table.state.removed) == ["Base", "Clear", "Red Hit"]


def test_c6_not_the_middle_the_only_or_a_frozen_base(table):
    table.play(0, "base right")
    assert table.refusal(0, "clear 2") == "Only an end Base can be cleared."
    table.play(0, "clear 3", "clear 2")
    assert table.refusal(0, "clear 1") == "The only Base cannot be cleared."
    table.play(0, "base left", "freeze 4")
    assert table.refusal(0, "clear 4") == "That Base is frozen."


def test_a_clear_that_leaves_only_frozen_bases_ends_the_round(table):
    table.play(0, "freeze 1", "clear 2")
    assert table.state.results == (RoundResult(0, (1, 0)),)


def test_c7_the_top_discard_is_face_up_and_stays_playable(table):
    table.play(0, "discard", card="Red Hit")
    table.play(0, "discard", card="Press")
    assert [card.name for card in table.view(1).discards[0]] == ["Red Hit", "Press"]
    assert table.refusal(0, "pile hit 1") == "Your card is Press."
    table.play(0, "discard", card="Blue Hit")
    table.play(0, "pile hit 1")
    assert table.base(1).sides[0].colour == "blue"
    assert table.view(0).card(from_pile=True).name == "Press"


def test_c7_a_player_is_out_only_while_the_top_discard_has_no_play(table):
    table.deal(0, "Red Block")
    table.move(0, "discard")
    assert table.moves(0) == []
    table.play(1, "hit 1", card="Red Hit")
    assert table.moves(0) == ["pile block 1 far", "stop"]
    table.play(1, "stop")
    assert not table.state.round_over
    table.move(0, "pile block 1 far")
    table.play(1, "stop")
    assert table.state.round_over


def test_c7_in_training_a_player_who_was_out_gets_the_turn_back():
    table = Table("colours", training=True)
    first = table.state.turn
    table.deal(first, "Red Block")
    table.move(first, "discard")
    table.play(1 - first, "hit 1", card="Blue Hit")
    table.play(1 - first, "hit 2", card="Red Hit")
    assert table.state.turn == first


def test_c8_a_tied_base_goes_to_the_player_whose_card_it_is(table):
    table.play(1, "base left")
    table.play(0, "hit 2", card="Red Hit")
    table.play(1, "hit 2", card="Red Hit")
    assert [leader(table.state.rules, base) for base in table.state.bases] == [1, 0, 1]


def test_b10_equal_bases_draw_the_round_whatever_the_hits(table):
    table.play(0, "hit 1", card="Red Hit")
    table.play(0, "freeze 1", "freeze 2")
    assert table.state.results == (RoundResult(None, (1, 1)),)

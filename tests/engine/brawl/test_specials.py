"""Tests of the special cards of the Standard characters (B13)."""

import pytest

from engine.games.brawl.cards import EFFECTS
from engine.games.brawl.deck import read_deck
from saves.decks import built_in_decks
from tests.engine.brawl.table import Table


def table_with(effect, **amount):
    return Table("standard", {"type": "special", "name": "Special", "effect": effect, **amount})


def test_six_characters_of_35_cards_each_with_a_mix_and_a_special_of_its_own():
    characters = [read_deck(deck.data) for deck in built_in_decks("brawl", "standard")]
    assert [len(character.cards) for character in characters] == [35] * 6
    assert len({tuple(character.mix.items()) for character in characters}) == 6
    assert sorted(card.effect for c in characters for card in c.specials) == sorted(EFFECTS)


@pytest.mark.parametrize("effect", EFFECTS)
def test_no_special_touches_a_frozen_base_or_removes_a_base(effect):
    table = table_with(effect)
    table.play(1, "hit 1", "hit 2", "freeze 2")
    assert table.refusal(0, "special 2") == "That Base is frozen."
    table.move(0, table.moves(0)[0])
    assert table.events[-1].facts["effect"] == effect
    assert len(table.state.bases) == 2


def test_smash_counts_its_amount_and_a_block_stops_it():
    table = table_with("smash", amount=3)
    table.play(0, "special 1", "block 1")
    assert table.hits(1) == (3, 0)
    assert table.refusal(0, "special 1") == "That side is blocked."


def test_pierce_lands_under_a_block_which_stays():
    table = table_with("pierce")
    table.play(0, "special 1", "block 1", "special 1")
    assert (table.hits(1), table.closed(1)) == ((2, 0), (True, False))
    assert table.base(1).sides[0].cards[-1].name == "Block"


def test_sweep_clears_the_top_hits_even_under_a_block():
    table = table_with("sweep", amount=2)
    assert table.refusal(0, "special 1 far") == "There is no Hit on that side."
    table.play(1, "hit 1", "hit 1", "hit 1", "block 1")
    table.play(0, "special 1 far")
    assert (table.hits(1), table.closed(1)) == ((0, 1), (False, True))
    table.play(0, "special 1 far")
    assert table.hits(1) == (0, 0)
    assert sum(card.hits for card in table.state.removed) == 3


def test_a_block_whose_hits_were_swept_can_still_be_cancelled():
    table = table_with("sweep")
    table.play(1, "hit 1")
    table.play(0, "block 1 far", "special 1 far")
    table.play(1, "block 1")
    assert table.closed(1) == (False, False)


def test_steal_moves_the_top_hit_across_unless_that_side_is_closed():
    table = table_with("steal")
    table.play(1, "hit 1", "hit 1")
    table.play(0, "special 1 far")
    assert table.hits(1) == (1, 1)
    table.play(1, "block 1 far")
    assert table.refusal(0, "special 1 far") == "The side across is blocked."


def test_swap_exchanges_the_sides_with_their_blocks():
    table = table_with("swap")
    assert table.refusal(0, "special 1") == "There is nothing to swap."
    table.play(1, "hit 1", "hit 1", "block 1")
    table.play(0, "hit 1", "special 1")
    assert (table.hits(1), table.closed(1)) == ((2, 1), (True, False))


@pytest.mark.parametrize("text", ["press 1", "block 1"])
def test_a_wall_closes_even_an_empty_side_for_good(text):
    table = table_with("wall")
    table.play(0, "special 1 far")
    assert table.refusal(1, "hit 1") == "That side is blocked."
    assert table.refusal(1, text) == "That side is closed for good."


def test_a_pierce_passes_a_wall_which_still_holds():
    table = Table("standard", *({"type": "special", "effect": e} for e in ("wall", "pierce")))
    table.play(0, "special 1 far", card="Wall")
    table.play(1, "special 1", card="Pierce")
    assert table.hits(1) == (0, 1)
    assert table.refusal(1, "press 1") == "That side is closed for good."


@pytest.mark.parametrize(
    ("effect", "amount", "text"),
    [
        ("smash", 2, "A Hit that counts 2."),
        ("sweep", 3, "Clears the top 3 Hits off a side."),
        ("steal", 1, "Moves a side's top Hit across the Base."),
    ],
)
def test_a_specials_text_is_made_from_its_data(effect, amount, text):
    assert table_with(effect, amount=amount).card(0, "Special").text == text

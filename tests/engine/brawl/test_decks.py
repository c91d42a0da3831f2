from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.errors import DeckError, SetupError
from engine.games.brawl.cards import HUES, MODIFIERS
from engine.games.brawl.deck import read_deck
from engine.games.brawl.game import GAME
from engine.match import Match
from saves.decks import find_deck
from tests.engine.brawl.table import deck, setup

PUBLISHED = {  # Hits, Hit-2s and Blocks by colour; Bases, Clears and Presses.
    "Bennett": "4 3 8  0 0 0  1 1 1  7 6 1",
    "Chris": "8 5 7  0 0 0  2 2 2  4 2 0",
    "Darwin": "8 4 4  1 0 1  3 1 3  3 1 3",
    "Hale": "4 8 5  1 1 1  1 1 0  6 4 0",
    "Morgan": "2 6 8  0 0 0  1 2 4  5 4 0",
    "Pearl": "1 7 7  0 1 1  1 1 1  5 5 2",
}
LATER = {  # The columns of `PUBLISHED`; then Holds, Nulls, Reverses and Doubles.
    "Alex": "7 4 5  0 0 0  2 2 1  4 5 0  1 1 0 0",
    "Crane": "9 2 2  0 0 0  2 2 2  5 2 0  2 2 2 0",
    "Gina": "4 1 9  0 0 0  1 1 0  5 5 2  3 1 0 0",
    "Mischo": "4 7 6  0 0 0  0 0 1  5 4 3  1 0 1 0",
    "Rent": "5 6 7  0 0 0  1 1 1  6 1 0  0 1 3 0",
    "Tess": "5 8 3  0 0 0  1 2 1  5 3 0  0 3 1 0",
    "Nickie": "4 4 4  0 0 0  2 1 2  4 7 0  0 0 1 3",
    "Sonia": "4 3 6  0 0 0  1 1 1  6 5 3  0 0 0 2",
    "Tamiya": "10 3 3  1 1 1  0 2 2  3 5 0  0 0 1 0",
}


def recounted(type_, count):
    cards = [{**c, "count": count} if c["type"] == type_ else c for c in deck()["cards"]]
    return {**deck(), "cards": cards}


@pytest.mark.parametrize("name", PUBLISHED | LATER)
def test_the_colours_decks_have_their_published_mixes(name):
    cards = read_deck(find_deck("brawl", name).data).cards
    copies = Counter((card.type, card.colour) for card in cards)
    counts = [copies[type_, hue] for type_ in ("hit", "hit-2", "block") for hue in HUES]
    counts += [copies[type_, ""] for type_ in ("base", "clear", "press")]
    counts += [copies[type_, ""] for type_ in MODIFIERS if name in LATER]
    assert counts == [int(count) for count in (PUBLISHED | LATER)[name].split()]
    assert len(cards) == 35


def test_case_spaces_and_quoted_numbers_read_the_same():
    clean = deck("colours")
    cards = [{f" {k.upper()}": f"{v} ".title() for k, v in card.items()} for card in clean["cards"]]
    typed = {"Name": "Plain", "RULES": " Colours", "Cards ": cards}
    assert read_deck(typed) == read_deck(clean)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (recounted("base", 5), "5 Bases, but the limit under Standard rules is 4"),
        (recounted("base", 0), "no Base"),
        (recounted("freeze", 2), "2 Freezes, but every deck has 3"),
        (recounted("hit", 2), "11 cards, but a deck holds 20 to 60"),
        (recounted("hit", 52), "61 cards, but a deck holds 20 to 60"),
        (deck("standard", {"type": "blok"}), "card 6: unknown type 'blok'; did you mean 'block'"),
        (deck("standard", {"type": "press"}), "card 6: this card is listed twice"),
        (deck("standard", {"type": "clear"}), 'a Clear card needs rules = "colours"'),
        (deck("standard", {"type": "null"}), 'a Null card needs rules = "colours"'),
        (deck("colours", {"type": "hold", "colour": "red"}), "a Hold card has no 'colour'"),
        (deck("standard", {"type": "hit", "colour": "red"}), "has no 'colour' under Standard"),
        (deck("standard", {"type": "special", "name": "Pow"}), "card 'Pow': 'effect' is missing"),
        (deck("standard", {"type": "special", "effect": "swap", "amount": 2}), "no 'amount'"),
        (deck("standard", {"type": "special", "effect": "smash", "amount": 6}), "from 1 to 5"),
        (deck("colours", {"type": "hit"}), "'colour' is missing"),
        (deck("colours", {"type": "hit", "color": "red"}), "did you mean 'colour'"),
        (deck("colours", {"type": "special", "effect": "swap"}), 'needs rules = "standard"'),
        (deck("standard", {"type": "hit", "flavour": "Ow"}), "choose from count, name, art[^,]"),
        (deck("standard", {"type": "claer"}), "choose from base, hit, block, press, special, fr"),
        ({**deck(), "rules": "colors"}, "did you mean 'colours'"),
    ],
)
def test_a_bad_deck_is_refused_with_the_cause(data, message):
    with pytest.raises(DeckError, match=message):
        GAME.check_deck(data)


def test_a_deck_that_could_never_score_is_refused():
    cards = [c for c in deck("colours")["cards"] if c["type"] != "hit"]
    cards.append({"type": "hit-2", "colour": "red", "name": "More", "count": 20})
    with pytest.raises(DeckError, match="could never score"):
        GAME.check_deck({**deck("colours"), "cards": cards})


def test_a_deck_has_at_most_three_different_specials():
    specials = [{"type": "special", "effect": e} for e in ("swap", "wall", "smash", "steal")]
    assert GAME.check_deck(deck("standard", *specials[:3])).size == 36
    with pytest.raises(DeckError, match="4 different specials"):
        GAME.check_deck(deck("standard", *specials))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rules": "colours"}, "'Plain' is a deck for standard, not colours"),
        ({"wins": 0}, "'wins' must be a whole number from 1 to 5"),
        ({"training": "perhaps"}, "'training' must be true or false"),
        ({"trainig": True}, "did you mean 'training'"),
    ],
)
def test_a_bad_table_is_refused_with_the_cause(options, message):
    with pytest.raises(SetupError, match=message):
        Match(GAME, replace(setup(), options=options), 0)


KEYS = ["type", "count", "name", "colour", "effect", "amount", "cards", "rules", "training", "wins"]
words = st.sampled_from(["hit", "special", "smash", "red", "colours", "base", "2", ""])
junk = st.recursive(
    words | st.none() | st.booleans() | st.integers() | st.floats() | st.binary(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=6,
)


@settings(max_examples=150)
@given(st.sampled_from(["standard", "colours"]), st.integers(0, 3), st.sampled_from(KEYS), junk)
def test_only_our_own_errors_come_out_of_any_deck_or_options(rules, place, key, value):
    data, options = deck(rules), {}
    (data, data["cards"][0], data["cards"][3], options)[place][key] = value
    try:
        match = Match(GAME, replace(setup(rules), decks=(data, data), options=options), 0)
    except SetupError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert match.movers()

import pytest

from engine.errors import DeckError
from engine.games.jungle_brawl.cards import Card
from engine.games.jungle_brawl.deck import read_deck

PUNCH = {"name": "Punch", "count": 24, "damage": 2}


def read(*cards):
    return read_deck({"game": "jungle-brawl", "name": "Mine", "cards": list(cards)})


def test_the_smallest_and_the_largest_deck_are_accepted():
    assert read(PUNCH)[0].size == 24
    assert read({**PUNCH, "count": 200, "heal": 3})[0].size == 200


def test_letter_case_spaces_and_quoted_numbers_are_forgiven():
    cards = read(PUNCH, {" Name": "Écho", "COUNT": "3", "special": " Imitate "})[1]
    assert cards[1] == Card("Écho", 3, special="imitate")


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        ([], "0 cards, but a deck holds 24 to 200"),
        ([{**PUNCH, "count": 23}], "23 cards"),
        ([{**PUNCH, "count": 200}, {"name": "Kick", "damage": 1}], "201 cards"),
        ([{**PUNCH, "name": f"P{n}", "count": 2} for n in range(13)], "13 different cards"),
        ([PUNCH, {**PUNCH, "name": "punch"}], "card 'punch': another card has the same name"),
        ([{**PUNCH, "damage": 11}], "card 'Punch': 'damage' must be a whole number from 0 to 10"),
        ([{**PUNCH, "special": "steal"}], "a special has no damage"),
        ([PUNCH, {"name": "Blank"}], "card 'Blank': give it"),
        ([PUNCH, {"name": "Mirror", "special": "reflekt"}], "did you mean 'reflect'"),
        ([PUNCH, {"name": "Kick", "damge": 1}], "did you mean 'damage'"),
        ([{**PUNCH, "damge": 1}], "unknown key 'damge'; choose from heal, art$"),
        ([{**PUNCH, "count": 6}, {"name": "S", "count": 30, "special": "steal"}], "at least 7"),
        ([{**PUNCH, "heal": 4}], "heal 96 in all and deal 48"),
    ],
)
def test_an_unplayable_deck_is_refused_with_the_cause(cards, cause):
    with pytest.raises(DeckError, match=cause):
        read(*cards)

"""The changes that rewards make to a deck."""

import pytest

from engine.catalog import game_named
from engine.errors import DeckError
from engine.modes.expedition.campaign import DeckChange
from engine.modes.expedition.deck_changes import with_change

_DECK = {
    "name": "Few",
    "cards": [{"name": "Nip", "damage": 1, "count": 20}, {"name": "Bite", "damage": 9, "count": 6}],
}
_NIP, _BITE = {"name": "Nip"}, {"name": "Bite"}


@pytest.mark.parametrize(
    ("change", "after"),
    [
        (DeckChange("add", {"name": "Nip", "damage": 5}, 2), [("Nip", 22, 1), ("Bite", 6, 9)]),
        (
            DeckChange("add", {"name": "Paw", "damage": 2}),
            [("Nip", 20, 1), ("Bite", 6, 9), ("Paw", 1, 2)],
        ),
        (DeckChange("remove", _BITE, 2), [("Nip", 20, 1), ("Bite", 4, 9)]),
        (DeckChange("strengthen", _BITE, by={"damage": 1}), [("Nip", 20, 1), ("Bite", 6, 10)]),
        (DeckChange("strengthen", _BITE, 6, into=_NIP), [("Nip", 26, 1)]),
    ],
)
def test_a_change_does_what_it_says(change, after):
    cards = with_change(game_named("jungle-brawl"), _DECK, change)["cards"]
    assert [(card["name"], card["count"], card["damage"]) for card in cards] == after


@pytest.mark.parametrize(
    "change",
    [
        DeckChange("remove", _BITE, 3),
        DeckChange("remove", {"name": "Paw"}),
        DeckChange("strengthen", _BITE, by={"damage": 2}),
        DeckChange("strengthen", _NIP, to={"damage": 1}),
    ],
)
def test_a_change_that_is_illegal_or_does_nothing_is_refused(change):
    with pytest.raises(DeckError):
        with_change(game_named("jungle-brawl"), _DECK, change)

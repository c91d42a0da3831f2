"""What must be true of every built-in deck, and of what its designer is told."""

import re
from collections import Counter
from contextlib import suppress
from copy import deepcopy

import pytest

from engine.catalog import game_named
from engine.chance import SeededChance
from engine.errors import DeckError
from saves.decks import built_in_decks
from tests.conformance.suite import SUITE_GAMES, every_table, finished_match, tables
from tests.pig.install import pig_installed

with pig_installed():
    DECKS = [(name, deck) for name in SUITE_GAMES for deck in built_in_decks(name)]
DECKS_OF_CARDS = [(name, deck) for name, deck in DECKS if deck.size]


def over(decks):
    cases = [pytest.param(name, deck, id=deck.name) for name, deck in decks]
    return pytest.mark.parametrize(("name", "deck"), cases)


def copies_in(game, deck):
    return Counter({(entry.name, entry.text): entry.count for entry in game.deck_entries(deck)})


@over(DECKS)
def test_the_suite_plays_the_deck(name, deck):
    assert any(deck.data in setup.decks for setup in tables(name).values())


@over(DECKS_OF_CARDS)
def test_every_card_has_a_name_of_its_own_and_a_rules_text(name, deck):
    entries = game_named(name).deck_entries(deck)
    assert len({entry.name for entry in entries}) == len(entries)
    assert sum(entry.count for entry in entries) >= deck.size
    assert all(entry.count and entry.text.endswith(".") for entry in entries)


@over(DECKS_OF_CARDS)
def test_a_card_is_either_dealt_by_chance_or_can_be_left_out(name, deck):
    game, replaced = game_named(name), 0
    whole = copies_in(game, deck)
    commonest = max(whole, key=whole.get)
    for card in whole.keys() - {commonest}:
        with suppress(DeckError):
            changed = copies_in(game, game.with_card_replaced(deck, card[0], commonest[0]))
            assert changed == whole - Counter([card]) + Counter([commonest])
            replaced += 1
    assert bool(replaced) != bool(game.dealt_description)


def tables_in(data):
    """Return every card of a deck's data, and every table inside a card."""
    cards = data["cards"]
    return [*cards, *(each for card in cards for each in card.values() if isinstance(each, dict))]


def refusal_of(game, data):
    try:
        game.check_deck(data)
    except DeckError as error:
        return str(error)
    return ""


@pytest.mark.parametrize("name", dict(DECKS_OF_CARDS))
def test_no_key_is_suggested_that_would_be_refused(name):
    game, decks = game_named(name), [deepcopy(deck.data) for deck in built_in_decks(name)]
    examples = {key: value for data in decks for t in tables_in(data) for key, value in t.items()}
    examples |= {"amount": 1, "effect": "hold"} if name == "manifest-jungle" else {}
    kinds = {
        (data.get("rules"), *sorted(table), table.get("type"), table.get("effect")): (data, table)
        for data in decks
        for table in tables_in(data)
    }
    unsuitable = "has no '|takes no|goes with|needs a 'range'|no damage or healing"
    for data, table in kinds.values():
        table["zzz"] = 1
        offered = re.findall(r"(?:from|,) (\w+)", refusal_of(game, data).partition(";")[2])
        del table["zzz"]
        assert table.keys().isdisjoint(offered)
        for key in examples.keys() & offered:
            table[key] = examples[key]
            assert not re.search(unsuitable, refusal_of(game, data)), table
            del table[key]
        for key in table.keys() - {"name"}:
            table[f"{key}s"] = table.pop(key)
            assert f"did you mean '{key}'" in refusal_of(game, data)
            table[key] = table.pop(f"{key}s")


@pytest.mark.parametrize(("name", "table"), every_table(dict(DECKS_OF_CARDS)))
def test_the_cards_dealt_and_played_are_those_of_the_seats_deck(name, table):
    match = finished_match(name, table, 0)
    game, played = match.game, []
    opening = game.start(match.setup, SeededChance(match.seed))
    for seat in match.seats:
        deck = game.check_deck(match.setup.decks[seat if game.deck_per_seat else 0])
        dealt = game.cards_dealt(opening, seat)
        own = game.cards_played(match.view(seat), match.events(None))
        assert {*dealt, *own} <= {entry.name for entry in game.deck_entries(deck)}
        assert bool(dealt) == bool(game.dealt_description)
        played += own
    assert 0 < len(played) <= len(match.log)

"""What must be true of every built-in deck, and of what its designer is told."""

from collections import Counter
from contextlib import suppress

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

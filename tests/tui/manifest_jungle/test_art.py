"""The cards' pictures and labels, and the gallery at the table set-up."""

from dataclasses import replace
from pathlib import Path

import pytest

from engine.games.manifest_jungle.deck import read_deck
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.pictures import PICTURES
from saves.decks import built_in_decks
from tests.engine.manifest_jungle.scene import WILD, field, with_cards
from tests.tui.helpers import choose, running
from tui.games.manifest_jungle.art import GROUND_MARKS, short_name
from tui.games.manifest_jungle.pictures import DRAWINGS, picture_of
from tui.games.manifest_jungle.ui import UI
from tui.games.manifest_jungle.zones.gallery import Gallery
from tui.screens.table_setup import TableSetupPage

HIVE = Path(__file__).parents[2] / "fixtures" / "cases" / "hive.toml"


def test_every_name_has_a_drawing_of_its_own_that_fits_the_narrowest_card():
    assert list(DRAWINGS) == list(PICTURES)
    assert len(set(DRAWINGS.values())) == len(PICTURES)
    assert all(len(lines) == 3 and max(map(len, lines)) <= 11 for lines in DRAWINGS.values())


def test_a_card_has_the_picture_that_it_names_or_else_one_that_fits_its_traits():
    named = read_deck(with_cards(field("Worker", 1, art="ant")))[1][-1]
    assert picture_of(named) == DRAWINGS["ant"]
    pictures = {card.name: picture_of(card) for card in read_deck(WILD)[1]}
    fitting = {"One": "walker", "Bow": "archer", "Giant": "beast", "Ant": "ant", "Summon": "egg"}
    assert {name: pictures[name] for name in fitting} == {
        n: DRAWINGS[a] for n, a in fitting.items()
    }


@pytest.mark.parametrize(
    ("card", "art"),
    [
        (field("Soldier Ant", 3), "ant"),
        (field("Army-ANTS", 3), "ant"),
        (field("Wasp", 2, steps=2), "bee"),
        (field("Spider Monkey", 2), "ape"),
        (field("Shield Bearer", 3), "fighter"),
        (field("Lieutenant", 3), "fighter"),
        (field("Bee Keeper", 1, art="adept"), "adept"),
        ({"name": "Web", "type": "action", "effect": "snare"}, "web"),
    ],
)
def test_a_whole_word_of_its_name_chooses_the_picture_of_a_card_that_names_none(card, art):
    assert picture_of(read_deck(with_cards(card))[1][-1]) == DRAWINGS[art]


@pytest.mark.parametrize("deck", built_in_decks(GAME.name), ids=lambda deck: deck.name)
def test_no_built_in_card_owes_its_picture_to_its_name(deck):
    for card in read_deck(deck.data)[1]:
        assert picture_of(card) == picture_of(replace(card, name="Nameless"))


@pytest.mark.parametrize("deck", built_in_decks(GAME.name), ids=lambda deck: deck.name)
def test_what_a_faction_puts_on_the_map_has_labels_that_differ_at_the_smallest_size(deck):
    cards = [c for c in read_deck(deck.data)[1] if not c.when or c.effect in GROUND_MARKS]
    assert len({short_name(card)[:3].upper() for card in cards}) == len(cards)


@pytest.mark.anyio
async def test_the_gallery_at_the_table_set_up_has_the_chosen_decks_a_players_own_too():
    async def gallery():
        await pilot.press("question_mark", "tab")
        titles = [group.title for group in pilot.app.screen.query_one(Gallery).shown]
        await pilot.press("escape")
        return [title.partition(":")[0] for title in titles]

    async with running(lambda app: app.go_home(TableSetupPage(UI))) as pilot:
        pilot.app.screen._open_file(str(HIVE))
        assert await gallery() == ["The Hive", *(deck.name for deck in built_in_decks(GAME.name))]
        await choose(pilot, "Their faction", "left", "left")
        assert await gallery() == ["The Hive", "Woken Giants"]

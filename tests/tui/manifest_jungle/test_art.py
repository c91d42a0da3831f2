"""The cards' pictures and labels, and the gallery at the table set-up."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from ai.games.manifest_jungle.strategy import STRATEGY
from engine.games.manifest_jungle.cards import FIELD, GENERAL, MOUNT, Card, Traits
from engine.games.manifest_jungle.deck import read_deck
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.pictures import PICTURES, UNITS
from engine.games.manifest_jungle.state import Unit
from engine.match import Match
from saves.decks import built_in_decks
from tests.engine.manifest_jungle.scene import WILD, field, with_cards
from tests.tui.helpers import choose, running
from tests.tui.manifest_jungle.helpers import setup_of
from tui.drawing.cells import width_of
from tui.drawing.sprites import sheet
from tui.games.manifest_jungle.figures import LARGE, SMALL, figure_of
from tui.games.manifest_jungle.labels import label_of
from tui.games.manifest_jungle.pictures import picture_name
from tui.games.manifest_jungle.ui import UI
from tui.games.manifest_jungle.zones.gallery import Gallery
from tui.screens.table_setup import TableSetupPage

HIVE = Path(__file__).parents[2] / "fixtures" / "cases" / "hive.toml"


def test_every_name_has_a_picture_of_its_own_and_every_unit_a_small_one():
    large, small = sheet(LARGE.sheet), sheet(SMALL.sheet)
    assert len({large[name] for name in PICTURES}) == len(PICTURES)
    assert len({small[name] for name in UNITS}) == len(UNITS)


def test_a_card_has_the_picture_that_it_names_or_else_one_that_fits_its_traits():
    named = read_deck(with_cards(field("Worker", 1, art="ant")))[1][-1]
    assert picture_name(named) == "ant"
    pictures = {card.name: picture_name(card) for card in read_deck(WILD)[1]}
    fitting = {"One": "walker", "Bow": "archer", "Giant": "beast", "Ant": "ant", "Summon": "egg"}
    assert {name: pictures[name] for name in fitting} == fitting


@pytest.mark.parametrize("size", [LARGE, SMALL], ids=["large", "small"])
@pytest.mark.parametrize("art", PICTURES)
def test_a_general_a_bow_and_a_rider_show_whatever_the_picture(art, size):
    plain = Card("Plain", FIELD, art=art)
    stacks = (
        [plain],
        [replace(plain, type=GENERAL)],
        [Card("Mount", MOUNT, art="cart" if art == "cat" else "cat"), plain],
    )
    if art not in ("archer", "gunner"):
        stacks += ([replace(plain, traits=Traits(range=2))],)
    figures = {str(figure_of(stack, "cyan", size).pixels) for stack in stacks}
    assert len(figures) == len(stacks)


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
    assert picture_name(read_deck(with_cards(card))[1][-1]) == art


@pytest.mark.parametrize("deck", built_in_decks(GAME.name), ids=lambda deck: deck.name)
def test_no_built_in_card_owes_its_picture_to_its_name(deck):
    for card in read_deck(deck.data)[1]:
        assert picture_name(card) == picture_name(replace(card, name="Nameless"))


ALIKE = with_cards(
    *(field(name, 1) for name in ("Soldier Ant", "Soldier Bee", "Soldiers", "兵", "兵士", "兵隊")),
    *({"name": name, "type": "mount", "power": 1} for name in ("Sold", "Solder")),
)


@pytest.mark.parametrize("width", [3, 4, 7])
@pytest.mark.parametrize("deck", [ALIKE, *(deck.data for deck in built_in_decks(GAME.name))])
def test_no_two_kinds_of_unit_share_a_label(deck, width):
    setup = STRATEGY.prepare(replace(setup_of(), decks=(deck, deck), options={}), Random(1))
    view = Match(GAME, setup, 1).view(0)
    kinds = [k for k in range(view.factions[1].general) if not view.cards[k].when]
    mounts = [kind for kind in kinds if view.cards[kind].traits.mounted]
    stacks = [(k,) for k in kinds] + [(m, k) for m in mounts for k in kinds if k not in mounts]
    labels = {label_of(view, Unit(0, 0, stack, Traits()), width) for stack in stacks}
    assert len(labels) == len(stacks)
    assert all(0 < width_of(label) <= width for label in labels)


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

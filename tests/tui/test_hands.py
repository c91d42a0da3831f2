"""A card in the hand says what it does, and no two kinds in a deck look alike."""

from itertools import combinations

import pytest
from textual.geometry import Region

from engine.catalog import game_named
from engine.games.jungle_brawl.cards import Card
from engine.games.jungle_brawl.deck import read_deck as read_jungle_brawl_deck
from engine.games.manifest_jungle.card_text import rules_text
from engine.games.manifest_jungle.deck import read_deck as read_manifest_jungle_deck
from engine.modes.expedition.campaign import DeckChange
from engine.modes.expedition.deck_changes import with_changes
from saves.decks import built_in_decks
from saves.game_data import campaign_for
from tests.engine.manifest_jungle.scene import turn
from tui.drawing.canvas import Canvas
from tui.games.jungle_brawl import art as jungle_brawl_art
from tui.games.jungle_brawl.looks import look_of
from tui.games.manifest_jungle import art as manifest_jungle_art
from tui.games.manifest_jungle.brief_text import brief_text
from tui.games.manifest_jungle.zones.hand import low_card_widths

FACTIONS = [read_manifest_jungle_deck(deck.data)[1] for deck in built_in_decks("manifest-jungle")]


def words_on(canvas):
    text = " ".join("".join(texts) for texts, _, _ in canvas.rows())
    return " ".join(text.translate(dict.fromkeys(map(ord, "▀│"), " ")).split())


def can_be_held(cards):
    return [card for card in cards if card.type not in ("general", "token")]


@pytest.mark.parametrize("pictures", [True, False])
@pytest.mark.parametrize("height", [7, 8, 10, 13])
def test_a_jungle_brawl_card_says_what_it_does_at_every_size(height, pictures):
    for deck in built_in_decks("jungle-brawl"):
        cards = read_jungle_brawl_deck(deck.data)[1]
        for card in cards:
            canvas = Canvas(17, height, pictures=pictures)
            jungle_brawl_art.draw_card(canvas, canvas.area, card, cards)
            assert jungle_brawl_art.effect_text(card) in words_on(canvas)


@pytest.mark.parametrize("pictures", [True, False])
@pytest.mark.parametrize("size", [(14, 7), (16, 7), (28, 10), (33, 14)])
def test_a_manifest_jungle_card_says_what_it_does_at_every_size(size, pictures):
    for card, deck in ((card, cards) for cards in FACTIONS for card in can_be_held(cards)):
        canvas = Canvas(*size, pictures=pictures)
        manifest_jungle_art.draw_card(canvas, canvas.area, card, deck)
        words = words_on(canvas).lower()
        texts = filter(None, (rules_text(card), brief_text(card)))
        assert any(text.lower() in words for text in texts), card.name


@pytest.mark.parametrize("cards", FACTIONS, ids=lambda cards: cards[0].name)
def test_the_wordiest_hand_at_80_columns_says_each_cards_main_effect(cards):
    held = sorted(can_be_held(cards), key=lambda card: len(brief_text(card)))[-5:]
    widths = low_card_widths(held, ["[1]"] * 5, 80)
    assert sum(widths) + 4 == 80
    for card, width in zip(held, widths, strict=True):
        canvas = Canvas(width, 3)
        manifest_jungle_art.draw_low_card(canvas, Region(0, 0, width, 3), card, "[1]", True)
        assert " ".join(brief_text(card).split()[:4]) in words_on(canvas)


def test_a_strengthened_attack_keeps_its_look_and_no_two_kinds_share_one():
    game, campaign = game_named("jungle-brawl"), campaign_for("jungle-brawl")

    def looks(deck):
        cards = read_jungle_brawl_deck(deck)[1]
        return {card.name: look_of(card, cards) for card in cards}

    for who in campaign.characters:
        deck = campaign.decks[who.deck or campaign.heroes[0].deck]
        before = looks(deck)
        for rewards in [*combinations(campaign.rewards, 1), campaign.rewards]:
            after = looks(with_changes(game, deck, [*rewards, *who.changes]))
            assert len(set(after.values())) == len(after)
            assert all(after[name] == before[name] for name in before.keys() & after.keys())


@pytest.mark.parametrize("kind", [{"damage": 1}, {"special": "steal"}])
def test_even_a_deck_of_twelve_kinds_with_one_effect_has_twelve_looks(kind):
    deck = [Card(f"Card {number}", 2, **kind) for number in range(12)]
    assert len({look_of(card, deck) for card in deck}) == 12


def test_a_strengthened_unit_keeps_its_look_and_no_two_kinds_of_a_faction_share_one():
    game, campaign = game_named("manifest-jungle"), campaign_for("manifest-jungle")
    raised = [
        DeckChange("strengthen", {"type": "field"}, by={"power": 1, "attack": 1, "defence": 1}),
        DeckChange("strengthen", {"type": "field"}, to={"placing": "anywhere"}),
    ]

    def looks(deck):
        cards, art = read_manifest_jungle_deck(deck)[1], manifest_jungle_art
        return {c.name: (art.ink_of(c), str(art.picture_of(c, cards).pixels)) for c in cards}

    for deck in campaign.decks.values():
        before, after = looks(deck), looks(with_changes(game, deck, [*raised, *campaign.rewards]))
        assert len(set(after.values())) == len(after)
        assert all(after[name] == before[name] for name in before.keys() & after.keys())


@pytest.mark.parametrize("cards", range(1, 11))
def test_a_hand_of_any_size_stays_within_the_narrowest_table(cards):
    held = list(turn({}, {}).view().cards[:cards])
    assert sum(low_card_widths(held, ["[1]"] * cards, 80)) + cards - 1 <= 80

"""Reads a deck's data into cards, and refuses a deck that cannot make a game."""

from engine.fields import Fields
from engine.games.jungle_brawl.cards import (
    FULL_LIFE,
    HAND_SIZE,
    MAX_SEATS,
    PICTURES,
    SPECIALS,
    Card,
)
from engine.setup import Data, Deck
from engine.text import fold

MIN_CARDS = MAX_SEATS * (HAND_SIZE + 1)  # Everyone needs a full hand and a cover card.
MAX_CARDS = 200
MAX_KINDS = 12
MAX_HEALING = 1.5
"""The most healing that a deck may hold, as a multiple of its total damage."""
_KEYS = ("name", "count", "damage", "heal", "special", "art")


def read_deck(data: Data) -> tuple[Deck, tuple[Card, ...]]:
    """Return a deck's summary and its kinds of card. Raise `DeckError` if it is not playable."""
    deck = Fields(data, ("game", "name", "about", "cards"))
    cards: dict[str, Card] = {}
    for fields in deck.tables("cards", "card", _KEYS, _keys_allowed):
        card = _read_card(fields)
        if cards.setdefault(fold(card.name), card) is not card:
            fields.fail("another card has the same name")
    size = sum(card.count for card in cards.values())
    if len(cards) > MAX_KINDS:
        deck.fail(f"{len(cards)} different cards, but the limit is {MAX_KINDS}")
    if not MIN_CARDS <= size <= MAX_CARDS:
        deck.fail(f"{size} cards, but a deck holds {MIN_CARDS} to {MAX_CARDS}")
    if sum(card.count for card in cards.values() if card.damage) <= MAX_SEATS:
        deck.fail(f"at least {MAX_SEATS + 1} cards must deal damage, or all could be cover cards")
    damage = sum(card.count * card.damage for card in cards.values())
    heal = sum(card.count * card.heal for card in cards.values())
    if heal > MAX_HEALING * damage:
        deck.fail(
            f"the cards heal {heal} in all and deal {damage}, so games would hardly end; "
            f"the limit is {MAX_HEALING} times the damage"
        )
    return Deck(deck.text("name"), deck.text("about", ""), size, data), tuple(cards.values())


def _keys_allowed(fields: Fields) -> list[str]:
    """Return the keys that suit a card, which is either a special or an attack."""
    if fields.text("special", ""):
        return [key for key in _KEYS if key not in ("damage", "heal")]
    is_attack = any(fields.number(key, 0, FULL_LIFE, default=0) for key in ("damage", "heal"))
    return [key for key in _KEYS if not (is_attack and key == "special")]


def _read_card(fields: Fields) -> Card:
    card = Card(
        name=fields.text("name"),
        count=fields.number("count", 1, MAX_CARDS, default=1),
        damage=fields.number("damage", 0, FULL_LIFE, default=0),
        heal=fields.number("heal", 0, FULL_LIFE, default=0),
        special=fields.choice("special", SPECIALS, default=""),
        art=fields.choice("art", PICTURES, default=""),
    )
    if card.special and (card.damage or card.heal):
        fields.fail("a special has no damage or healing of its own")
    if not (card.special or card.damage or card.heal):
        fields.fail("give it 'damage', 'heal' or 'special'")
    return card

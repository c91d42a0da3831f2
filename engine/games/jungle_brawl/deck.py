"""Reads a deck's data into cards, and refuses a deck that cannot make a game."""

from engine.fields import Fields, all_errors_in, are_sound
from engine.games.jungle_brawl.cards import (
    FULL_LIFE,
    HAND_SIZE,
    MAX_SEATS,
    PICTURES,
    SPECIALS,
    Card,
)
from engine.own_pictures import Frame, OwnPictures
from engine.setup import Data, Deck
from engine.text import fold

MIN_CARDS = MAX_SEATS * (HAND_SIZE + 1)  # Everyone needs a full hand and a cover card.
MAX_CARDS = 200
MAX_KINDS = 12
MAX_HEALING = 1.5
"""The most healing that a deck may hold, as a multiple of its total damage."""
_KEYS = ("name", "count", "damage", "heal", "special", "art")
_EFFECTS = ("damage", "heal", "special")
_CARD = Frame("a card's picture", 12, 10)


def read_deck(data: Data) -> tuple[Deck, tuple[Card, ...]]:
    """Return a deck's summary and its kinds of card. Raise `DeckError` if it is not playable."""
    with all_errors_in(data, ("game", "name", "about", "cards", "pictures")) as deck:
        name, about, pictures = deck.text("name"), deck.text("about", ""), OwnPictures(deck)
        tables, cards = deck.tables("cards", "card", _KEYS, _keys_allowed), list[Card]()
        for fields in tables:
            card = _read_card(fields, pictures)
            if any(fold(other.name) == fold(card.name) for other in cards):
                fields.fail("another card has the same name", "name")
            cards.append(card)
        pictures.check_all_are_used(_CARD)
        size = sum(card.count for card in cards)
        if len(cards) > MAX_KINDS:
            deck.fail(f"{len(cards)} different cards, but the limit is {MAX_KINDS}")
        if are_sound(deck, tables, "count") and not MIN_CARDS <= size <= MAX_CARDS:
            deck.fail(f"{size} cards, but a deck holds {MIN_CARDS} to {MAX_CARDS}")
        if are_sound(deck, tables, "count", "damage", "heal"):
            _check_damage(deck, cards)
    return Deck(name, about, size, data), tuple(cards)


def _check_damage(deck: Fields, cards: list[Card]) -> None:
    """Refuse a deck with so little damage that its games might not end."""
    if sum(card.count for card in cards if card.damage) <= MAX_SEATS:
        deck.fail(f"at least {MAX_SEATS + 1} cards must deal damage, or all could be cover cards")
    damage = sum(card.count * card.damage for card in cards)
    heal = sum(card.count * card.heal for card in cards)
    if heal > MAX_HEALING * damage:
        deck.fail(
            f"the cards heal {heal} in all and deal {damage}, so games would hardly end; "
            f"the limit is {MAX_HEALING} times the damage"
        )


def _keys_allowed(fields: Fields) -> list[str]:
    """Return the keys that suit a card, which is either a special or an attack."""
    if fields.text("special", ""):
        return [key for key in _KEYS if key not in ("damage", "heal")]
    is_attack = any(fields.number(key, 0, FULL_LIFE, default=0) for key in ("damage", "heal"))
    return [key for key in _KEYS if not (is_attack and key == "special")]


def _read_card(fields: Fields, pictures: OwnPictures) -> Card:
    art = pictures.chosen(fields, "art", PICTURES, _CARD)
    card = Card(
        name=fields.text("name"),
        count=fields.number("count", 1, MAX_CARDS, default=1),
        damage=fields.number("damage", 0, FULL_LIFE, default=0),
        heal=fields.number("heal", 0, FULL_LIFE, default=0),
        special=fields.choice("special", SPECIALS, default=""),
        art=art.name,
        picture=art.drawing,
    )
    if card.special and (card.damage or card.heal):
        fields.fail("a special has no damage or healing of its own")
    if not (card.special or card.damage or card.heal):
        fields.fail("give it 'damage', 'heal' or 'special'", *_EFFECTS)
    return card

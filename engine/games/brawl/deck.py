"""Reads a deck's data into cards, and refuses a deck that cannot make a game."""

from collections import Counter
from functools import partial

from engine.fields import Fields
from engine.games.brawl.cards import (
    BASE,
    BLOCK,
    CLEAR,
    COLOURS,
    EFFECTS,
    FIGHTERS,
    FREEZE,
    FREEZES,
    HIT,
    HIT_2,
    HUES,
    MODIFIERS,
    PICTURES,
    PIERCE,
    SMASH,
    SPECIAL,
    STANDARD,
    STEAL,
    SWEEP,
    TYPES,
    Card,
    Character,
)
from engine.setup import Data, Seat
from engine.text import count, fold

MAX_BASES = 4
"""The most Base cards that a deck may hold under Standard rules, since the screen needs a column
for each (ruling B7).
"""
MIN_CARDS, MAX_CARDS = 20, 60
MAX_SPECIALS = 3
MAX_AMOUNT = 5

_KEYS = ("type", "count", "name", "colour", "effect", "amount", "art")
_ONLY_UNDER = {SPECIAL: STANDARD, **dict.fromkeys((HIT_2, CLEAR, *MODIFIERS), COLOURS)}
"""The rule set that a type of card needs, for the types that only one rule set has."""


def read_deck(data: Data, owner: Seat = 0) -> Character:
    """Return the character that a deck file describes. Raise `DeckError` if it is not playable."""
    deck = Fields(data, ("game", "name", "about", "rules", "art", "cards"))
    name, about = deck.text("name"), deck.text("about", "")
    rules = deck.choice("rules", (STANDARD, COLOURS), default=STANDARD)
    cards: list[Card] = []
    names: set[str] = set()
    for fields in deck.tables("cards", "card", _KEYS, partial(_keys_allowed, rules)):
        card = _read_card(fields, rules, owner)
        if fold(card.name) in names:
            fields.fail("this card is listed twice; add up the counts, or give it another name")
        names.add(fold(card.name))
        cards += [card] * fields.number("count", 0, MAX_CARDS, default=1)
    character = Character(name, about, rules, tuple(cards), deck.choice("art", FIGHTERS, ""))
    _check_playable(character, deck)
    return character


def _read_type(fields: Fields, rules: str, default: str | None = None) -> str:
    """Return a card's type, refusing one that the rule set does not have."""
    allowed = [type_ for type_ in TYPES if _ONLY_UNDER.get(type_, rules) == rules]
    type_ = fields.choice("type", TYPES, default, allowed)
    if type_ and type_ not in allowed:
        fields.fail(f'a {type_.title()} card needs rules = "{_ONLY_UNDER[type_]}"')
    return type_


def _keys_allowed(rules: str, fields: Fields) -> list[str]:
    """Return the keys that suit a card's type and effect under the rule set."""
    type_ = _read_type(fields, rules, default="")
    effect = fields.choice("effect", EFFECTS, default="") if type_ == SPECIAL else type_
    applies = {
        "colour": rules == COLOURS and type_ in (HIT, HIT_2, BLOCK),
        "effect": type_ == SPECIAL,
        "amount": effect in (SMASH, PIERCE, SWEEP, STEAL),
    }
    return [key for key in _KEYS if applies.get(key, True)]


def _read_card(fields: Fields, rules: str, owner: Seat) -> Card:
    type_, allowed = _read_type(fields, rules), _keys_allowed(rules, fields)
    effect = fields.choice("effect", EFFECTS) if type_ == SPECIAL else type_
    for key in _KEYS:
        if key in fields and key not in allowed:
            fields.fail(f"a {effect.title()} card has no '{key}' under {rules.title()} rules")
    colour = fields.choice("colour", HUES) if "colour" in allowed else ""
    amount = fields.number("amount", 1, MAX_AMOUNT, default=1) if "amount" in allowed else 0
    hits = {HIT: 1, HIT_2: 2, SMASH: amount, PIERCE: amount}.get(effect, 0)
    name = fields.text("name", f"{colour} {effect}".strip().title())
    art = fields.choice("art", PICTURES, default="")
    return Card(name, type_, effect, owner, colour, hits, amount, rules, art)


def _check_playable(character: Character, deck: Fields) -> None:
    """Raise `DeckError` if the character's cards break a deck-building rule, such as the limits on
    the deck's size or the need for a card that can score."""
    size, mix = len(character.cards), Counter(character.mix)
    if not MIN_CARDS <= size <= MAX_CARDS:
        deck.fail(f"{count(size, 'card')}, but a deck holds {MIN_CARDS} to {MAX_CARDS}")
    if not mix[BASE]:
        deck.fail("no Base, but one from each deck starts in play")
    if character.rules == STANDARD and mix[BASE] > MAX_BASES:
        deck.fail(f"{mix[BASE]} Bases, but the limit under Standard rules is {MAX_BASES}")
    if mix[FREEZE] != FREEZES:
        deck.fail(f"{count(mix[FREEZE], 'Freeze')}, but every deck has {FREEZES}")
    if not any(card.hits and card.type != HIT_2 for card in character.cards):
        deck.fail("no Hit that can start a side, so the deck could never score")
    if len(character.specials) > MAX_SPECIALS:
        deck.fail(f"{len(character.specials)} different specials, but the limit is {MAX_SPECIALS}")

"""Reads a deck's data into cards, and refuses a deck that cannot make a game."""

from collections import Counter
from functools import partial

from engine.fields import Fields, all_errors_in, are_sound
from engine.games.brawl.cards import (
    BASE,
    BLOCK,
    BUILDS,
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
from engine.own_pictures import FACE_MARKS, LETTERS, Frame, OwnPictures
from engine.setup import Data, Seat
from engine.text import count, fold

MAX_BASES = 4
"""The most Base cards that a deck may hold under Standard rules, since the screen needs a column
for each (ruling B7).
"""
MIN_CARDS, MAX_CARDS = 20, 60
MAX_SPECIALS = 3
MAX_AMOUNT = 5

_CARD = Frame("a card's picture", 10, 8)
_HEAD = Frame("a fighter's head", 12, 10, "123456789" + FACE_MARKS)
_DECK_KEYS = ("game", "name", "about", "rules", "art", "build", "skin", "cards", "pictures")
_KEYS = ("type", "count", "name", "colour", "effect", "amount", "art")
_ONLY_UNDER = {SPECIAL: STANDARD, **dict.fromkeys((HIT_2, CLEAR, *MODIFIERS), COLOURS)}
"""The rule set that a type of card needs, for the types that only one rule set has."""


def read_deck(data: Data, owner: Seat = 0) -> Character:
    """Return the character that a deck file describes. Raise `DeckError` if it is not playable."""
    with all_errors_in(data, _DECK_KEYS) as deck:
        name, about, pictures = deck.text("name"), deck.text("about", ""), OwnPictures(deck)
        rules = deck.choice("rules", (STANDARD, COLOURS), default=STANDARD)
        head, build = (
            pictures.chosen(deck, "art", FIGHTERS, _HEAD),
            deck.choice("build", BUILDS, ""),
        )
        if (skin := deck.text("skin", "")) and skin not in set(LETTERS):
            deck.fail(f"'skin' must be the letter of a colour, one of {LETTERS}")
        tables = deck.tables("cards", "card", _KEYS, partial(_keys_allowed, rules))
        if not deck.is_sound("rules") and any("colour" in fields for fields in tables):
            rules = COLOURS  # Otherwise the one error would bring another for every card.
        cards: list[Card] = []
        names: set[str] = set()
        for fields in tables:
            card = _read_card(fields, rules, owner, pictures)
            if fold(card.name) in names:
                cause = "this card is listed twice; add up the counts, or give it another name"
                fields.fail(cause, "name", "type", "colour", "effect")
            names.add(fold(card.name))
            cards += [card] * fields.number("count", 0, MAX_CARDS, default=1)
        pictures.check_all_are_used(_HEAD)
        character = Character(name, about, rules, tuple(cards), *head, build, skin)
        if are_sound(deck, tables, "count") and not MIN_CARDS <= len(cards) <= MAX_CARDS:
            deck.fail(f"{count(len(cards), 'card')}, but a deck holds {MIN_CARDS} to {MAX_CARDS}")
        if are_sound(deck, tables, "type"):
            _check_mix(character, deck, tables)
    return character


def _read_type(fields: Fields, rules: str, default: str | None = None) -> str:
    """Return a card's type, refusing one that the rule set does not have."""
    allowed = [type_ for type_ in TYPES if _ONLY_UNDER.get(type_, rules) == rules]
    type_ = fields.choice("type", TYPES, default, allowed)
    if type_ and type_ not in allowed:
        fields.refuse("type", f'a {type_.title()} card needs rules = "{_ONLY_UNDER[type_]}"')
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


def _read_card(fields: Fields, rules: str, owner: Seat, pictures: OwnPictures) -> Card:
    type_, allowed = _read_type(fields, rules), _keys_allowed(rules, fields)
    effect = fields.choice("effect", EFFECTS) if type_ == SPECIAL else type_
    for key in _KEYS:
        if key in fields and key not in allowed:
            cause = f"a {effect.title()} card has no '{key}' under {rules.title()} rules"
            fields.fail(cause, "type", "effect")
    colour = fields.choice("colour", HUES) if "colour" in allowed else ""
    amount = fields.number("amount", 1, MAX_AMOUNT, default=1) if "amount" in allowed else 0
    hits = {HIT: 1, HIT_2: 2, SMASH: amount, PIERCE: amount}.get(effect, 0)
    name = fields.text("name", f"{colour} {effect}".strip().title())
    art = pictures.chosen(fields, "art", PICTURES, _CARD)
    return Card(
        name, type_, effect, owner, colour, hits, amount, rules, art.name, picture=art.drawing
    )


def _check_mix(character: Character, deck: Fields, tables: list[Fields]) -> None:
    """Refuse a deck that has too many or too few cards of some type.

    A type is passed over if one of its entries in `tables` has an error that hides its number.
    """
    mix = Counter(character.mix)
    faulty = (fields for fields in tables if not fields.is_sound("count", "effect"))
    unknown = {_read_type(fields, character.rules) for fields in faulty}
    if not mix[BASE]:
        deck.fail("no Base, but one from each deck starts in play")
    if character.rules == STANDARD and mix[BASE] > MAX_BASES:
        deck.fail(f"{mix[BASE]} Bases, but the limit under Standard rules is {MAX_BASES}", "rules")
    if mix[FREEZE] != FREEZES and FREEZE not in unknown:
        deck.fail(f"{count(mix[FREEZE], 'Freeze')}, but every deck has {FREEZES}")
    can_score = any(card.hits and card.type != HIT_2 for card in character.cards)
    if not can_score and SPECIAL not in unknown:
        deck.fail("no Hit that can start a side, so the deck could never score")
    if len(character.specials) > MAX_SPECIALS:
        deck.fail(f"{len(character.specials)} different specials, but the limit is {MAX_SPECIALS}")

"""Puts a character's style and special into words. They come from the cards of its deck."""

from math import sqrt
from typing import NamedTuple

from engine.games.brawl import cards
from engine.games.brawl.cards import Character
from engine.text import printable

_STYLES = {
    cards.SMASH: "Heavy hitter",
    cards.PIERCE: "Guard breaker",
    cards.WALL: "Defender",
    cards.SWEEP: "Wrecker",
    cards.STEAL: "Thief",
    cards.SWAP: "Trickster",
    cards.HIT: "Attacker",
    cards.HIT_2: "Heavy hitter",
    cards.BLOCK: "Defender",
    cards.PRESS: "Guard breaker",
    cards.BASE: "Builder",
    cards.CLEAR: "Wrecker",
    cards.HOLD: "Keeper",
    cards.NULL: "Spoiler",
    cards.REVERSE: "Trickster",
    cards.DOUBLE: "Gambler",
}
"""The style of a character whose signature card has that effect."""
_USUAL: dict[str, float] = {
    cards.BASE: 5,
    cards.HIT: 15,
    cards.HIT_2: 1,
    cards.BLOCK: 4,
    cards.PRESS: 1.5,
    cards.CLEAR: 3.5,
    **dict.fromkeys(cards.MODIFIERS, 0.5),
}
"""Roughly how many cards of each type a Colours deck has."""
_STANDS_OUT = 1.1
"""The least `_richness` at which a type of card gives a deck its style."""


class Profile(NamedTuple):
    """What sets a character apart, in words."""

    style: str
    special: str
    """The name and number of its signature card, such as "★ Haymaker ×2"."""
    effect: str
    """What that card does."""


def profile_of(character: Character) -> Profile:
    """Return the style and the special that go with the character's signature card.

    That is its special card, or else the type of card that it is richest in.
    """
    if character.specials:
        card = character.specials[0]
        special = f"★ {printable(card.name)} ×{character.cards.count(card)}"
        return Profile(_STYLES[card.effect], special, card.text)
    mix = character.mix
    richness = {type_: _richness(type_, mix[type_]) for type_ in _USUAL if type_ in mix}
    richest = max(richness, key=richness.__getitem__)
    card = next(card for card in character.cards if card.type == richest)
    style = _STYLES[richest] if richness[richest] >= _STANDS_OUT else "All-rounder"
    return Profile(style, f"{richest.title()} ×{mix[richest]}", card.text)


def _richness(type_: str, copies: int) -> float:
    """Return how far that many copies exceed the usual number. A rare card needs fewer extra."""
    return (copies - _USUAL[type_]) / sqrt(_USUAL[type_])

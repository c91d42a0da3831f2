"""Builds the units' sprites, adding a crown for a general, a bow for range, and any rider."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.cards import Card
from engine.games.manifest_jungle.state import Unit, View
from tui.drawing.palette import mix
from tui.drawing.sprites import (
    Sprite,
    coloured_in,
    cropped,
    drawn,
    layered,
    mirrored,
    shrunk,
    sprite,
)
from tui.games.manifest_jungle.deck_cache import cached_by_deck
from tui.games.manifest_jungle.pictures import figure_name

_SPECIALISTS = {
    "scholar": ("director", "geologist", "cartographer", "botanist", "engineer"),
    "gunner": ("optician",),
    "walker": ("sister",),
    "runner": ("tracker",),
    "fighter": ("wrestler",),
    "ant": ("queen", "leafcutter"),
    "bee": ("firefly", "locust"),
    "spider": ("spiderling",),
    "serpent": ("hydra",),
    "frog": ("toad",),
    "worm": ("below",),
}
"""The sprites that replace a card's picture if they are a word of its name, by that picture."""
_DYES = ("#f088b0", "#7cc850", "#9868d8", "#f8d048", "#e04838", "#4080d8", "#f6f4ea", "#3c3c54")
"""The colours that tell apart the cards of a deck that would still share a sprite."""
_ARMED = ("archer", "gunner", "optician")
"""The sprites that already hold a ranged weapon, and so are not given a bow."""


class FigureSize(NamedTuple):
    """One size of the units' sprites: the sprite sheet, and the width and height in pixels."""

    sheet: str
    width: int
    height: int
    saddle: int
    """The row of pixels in the sprite of a mount, such as a horse, at which its rider sits."""


LARGE, SMALL = FigureSize("units", 10, 10, 6), FigureSize("small-units", 5, 6, 3)


def figure_of(
    stack: Sequence[Card],
    ink: str,
    size: FigureSize = LARGE,
    left: bool = False,
    deck: tuple[Card, ...] = (),
) -> Sprite:
    """Return the sprite of a unit in its owner's `ink`. It faces right unless `left` is true.

    `stack` is the cards that make up the unit, with any mount first. Given their `deck`, no two of
    its cards get the same sprite.
    """
    mount, *riders = stack
    figure = _card_figure(deck, mount, size)
    if riders:
        rider = cropped(_card_figure(deck, lead_rider(riders), size), 0, 0, size.width, size.saddle)
        figure = layered(size.width, size.height, (figure, 0, 0), (rider, -(size is LARGE), 0))
    return mirrored(coloured_in(figure, ink)) if left else coloured_in(figure, ink)


def unit_figure(
    view: View, unit: Unit, ink: str, size: FigureSize = LARGE, left: bool = False
) -> Sprite:
    """Return the sprite of a unit in a game."""
    stack = [view.cards[kind] for kind in unit.cards]
    return figure_of(stack, ink, size, left, deck_of(view, unit.seat))


def deck_of(view: View, seat: int) -> tuple[Card, ...]:
    """Return the different cards of a seat's deck."""
    faction = view.factions[seat]
    return _cards_between(view.cards, faction.general, faction.tokens.stop)


@cached_by_deck
def _cards_between(both_decks: tuple[Card, ...], start: int, end: int) -> tuple[Card, ...]:
    """Return a slice of the cards, as the same object each time so that other caches know it."""
    return both_decks[start:end]


def lead_rider(riders: Sequence[Card]) -> Card:
    """Return the card to draw for a mount's riders: the general, or else the most powerful."""
    return max(riders, key=lambda card: (card.type == cards.GENERAL, card.traits.power))


def _sprite_name(card: Card) -> str:
    """Return the name of the card's sprite, or the rows of the deck's own picture."""
    if card.picture:
        return card.picture
    name, words = figure_name(card), re.findall(r"\w+", card.name.lower())
    own = (each for each in _SPECIALISTS.get(name, ()) if each in words)
    # The Head of Hydra, a token, is one serpent and not the whole beast.
    return name if card.type == cards.TOKEN and name == "serpent" else next(own, name)


@lru_cache(maxsize=64)
def dyed(body: Sprite, alike: int) -> Sprite:
    """Return the sprite for a card that has `alike` cards with the same one before it in its deck.

    The pixels that take the owner's colour are not dyed.
    """
    if not alike:
        return body
    dye = _DYES[(alike - 1) % len(_DYES)]
    return Sprite([[mix(c, dye, 0.7) if len(c) > 1 else c for c in row] for row in body.pixels])


@cached_by_deck
def _card_figure(deck: tuple[Card, ...], card: Card, size: FigureSize) -> Sprite:
    """Return the sprite of one card, with a bow if it has range and a crown if it is a general."""
    name = _sprite_name(card)
    if size is SMALL and card.small_picture:
        body = drawn(card.small_picture)
    elif card.picture:
        body = shrunk(drawn(card.picture), size.width, size.height)
    else:
        body = sprite(size.sheet, name)
    earlier = deck[: deck.index(card)] if card in deck else ()
    alike = sum(each.type != cards.ACTION and _sprite_name(each) == name for each in earlier)
    body = dyed(body, alike)
    layers = [(body, 0, 0)]
    if card.traits.range > 1 and name not in _ARMED:
        bow = sprite(size.sheet, "bow")
        layers.append((bow, size.width - bow.width, 1))
    if card.type == cards.GENERAL:
        crown = sprite(size.sheet, "crown")
        layers.append((crown, (size.width - crown.width) // 2, 0))
    return layered(size.width, size.height, *layers)

"""Builds the units' sprites, adding a crown for a general, a bow for range, and any rider."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.cards import Card
from tui.drawing.sprites import Sprite, coloured_in, cropped, layered, mirrored, sprite
from tui.games.manifest_jungle.pictures import figure_name

_ARMED = ("archer", "gunner")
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
    stack: Sequence[Card], ink: str, size: FigureSize = LARGE, left: bool = False
) -> Sprite:
    """Return the sprite of a unit in its owner's `ink`. It faces right unless `left` is true.

    `stack` is the cards that make up the unit, with any mount first.
    """
    mount, *riders = stack
    figure = _card_figure(mount, size)
    if riders:
        rider = cropped(_card_figure(lead_rider(riders), size), 0, 0, size.width, size.saddle)
        figure = layered(size.width, size.height, (figure, 0, 0), (rider, -(size is LARGE), 0))
    return mirrored(coloured_in(figure, ink)) if left else coloured_in(figure, ink)


def lead_rider(riders: Sequence[Card]) -> Card:
    """Return the card to draw for a mount's riders: the general, or else the most powerful."""
    return max(riders, key=lambda card: (card.type == cards.GENERAL, card.traits.power))


@lru_cache(maxsize=256)
def _card_figure(card: Card, size: FigureSize) -> Sprite:
    """Return the sprite of one card, with a bow if it has range and a crown if it is a general."""
    name = figure_name(card)
    body = sprite(size.sheet, name)
    layers = [(body, 0, 0)]
    if card.traits.range > 1 and name not in _ARMED:
        bow = sprite(size.sheet, "bow")
        layers.append((bow, size.width - bow.width, 1))
    if card.type == cards.GENERAL:
        crown = sprite(size.sheet, "crown")
        layers.append((crown, (size.width - crown.width) // 2, 0))
    return layered(size.width, size.height, *layers)

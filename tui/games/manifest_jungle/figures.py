"""Units as figures: a crown for a general, a bow for range, and riders on their mounts."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.cards import Card
from tui.drawing.sprites import Sprite, cropped, dressed, layered, mirrored, sprite
from tui.games.manifest_jungle.pictures import figure_name

_ARMED = ("archer", "gunner")


class Build(NamedTuple):
    """One size of figure."""

    sheet: str
    width: int
    height: int
    saddle: int
    """The row of a mount on which its rider sits."""


LARGE, SMALL = Build("units", 10, 10, 6), Build("small-units", 5, 6, 3)


def figure_of(stack: Sequence[Card], ink: str, build: Build = LARGE, left: bool = False) -> Sprite:
    """`stack` is a unit's cards, the mount first. It faces right, unless `left`."""
    mount, *riders = stack
    figure = _alone(mount, build)
    if riders:
        rider = cropped(_alone(leader_of(riders), build), 0, 0, build.width, build.saddle)
        figure = layered(build.width, build.height, (figure, 0, 0), (rider, -(build is LARGE), 0))
    return mirrored(dressed(figure, ink)) if left else dressed(figure, ink)


def leader_of(riders: Sequence[Card]) -> Card:
    """The one who is seen, and whom the unit is named for."""
    return max(riders, key=lambda card: (card.type == cards.GENERAL, card.traits.power))


@lru_cache(maxsize=256)
def _alone(card: Card, build: Build) -> Sprite:
    name = figure_name(card)
    body = sprite(build.sheet, name)
    layers = [(body, 0, 0)]
    if card.traits.range > 1 and name not in _ARMED:
        bow = sprite(build.sheet, "bow")
        layers.append((bow, build.width - bow.width, 1))
    if card.type == cards.GENERAL:
        crown = sprite(build.sheet, "crown")
        layers.append((crown, (build.width - crown.width) // 2, 0))
    return layered(build.width, build.height, *layers)

"""Builds the fighters' sprites: each character's head, on a body in one of several poses."""

from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from engine.games.brawl import cards
from engine.games.brawl.cards import Character
from tui.drawing import faces
from tui.drawing.sprites import CLEAR, Sprite, coloured_in, layered, position_of, recoloured, sprite

READY, STRIKE, BLOCK, REEL, CHEER, DOWN = "ready", "strike", "block", "reel", "cheer", "down"
"""The poses in which a fighter can be drawn."""
_MOODS = {
    READY: faces.CALM,
    STRIKE: faces.FIERCE,
    BLOCK: faces.FIERCE,
    REEL: faces.HURT,
    CHEER: faces.HAPPY,
    DOWN: faces.OUT,
}
_FURS = {
    "gorilla": "#55586c",
    "mantis": "#7cc850",
    "tortoise": "#98a858",
    "crocodile": "#48a060",
    "monkey": "#94603a",
    "chameleon": "#38b8a0",
}
_BY_SPECIAL = dict(
    zip(
        (cards.SMASH, cards.PIERCE, cards.WALL, cards.SWEEP, cards.STEAL, cards.SWAP),
        _FURS,
        strict=True,
    )
)
"""The animal head that a fighter gets by default, keyed by the effect of its special card."""
_PEOPLE = [name for name in cards.FIGHTERS if name not in _FURS]
_SKINS = ("#f4c898", "#d8986a", "#b87c50", "#96603c")
_HAIRS = ("#50342c", "#e0b040", "#c04828", "#403c58", "#c8ccd8", "#9868d8")
_NECK = "@"
"""The pixel in a body's sprite that marks where the head goes."""


class Appearance(NamedTuple):
    """A fighter's appearance: the name of its head's sprite, and its skin and hair colours."""

    head: str
    skin: str = _FURS["gorilla"]
    hair: str = _HAIRS[0]


STRANGER = Appearance("stranger")
"""The appearance that stands in for a character who has not been chosen yet."""


def appearance_of(character: Character) -> Appearance:
    """Return the appearance of the character's fighter.

    The head is the one that the character's deck names, or else the animal that goes with its
    special card, or else a human head picked by a hash of its name.
    """
    number = crc32(character.name.encode())
    special = _BY_SPECIAL[character.specials[0].effect] if character.specials else ""
    head = character.art or special or _PEOPLE[number % len(_PEOPLE)]
    skin = _FURS.get(head) or _SKINS[number // 8 % len(_SKINS)]
    return Appearance(head, skin, _HAIRS[number // 64 % len(_HAIRS)])


def pose_for(mood: str) -> str:
    """Return the fighter's pose for a mood, such as `CHEER` for happy, or `READY` if none fits."""
    return next((pose for pose in _MOODS if _MOODS[pose] == mood), READY)


def head(appearance: Appearance, ink: str, pose: str = READY) -> Sprite:
    """Return the sprite of a fighter's head, with the facial expression that goes with the pose.

    `ink` is the colour of the fighter's seat, which is used for the head's trimmings.
    """
    drawn = coloured_in(
        coloured_in(sprite("fighters", appearance.head), appearance.skin, "456"),
        appearance.hair,
        "789",
    )
    return faces.in_mood(coloured_in(drawn, ink), _MOODS[pose])


@lru_cache(maxsize=32)
def fighter(appearance: Appearance, ink: str, pose: str = READY) -> Sprite:
    """Return the sprite of a whole fighter in the pose, facing right, wearing the colour `ink`."""
    body = coloured_in(coloured_in(sprite("fighters", pose), ink), appearance.skin, "456")
    on_top = head(appearance, ink, pose), *position_of(body, _NECK)
    return layered(body.width, body.height, on_top, (recoloured(body, (_NECK, CLEAR)), 0, 0))

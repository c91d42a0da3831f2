"""The fighters: a head for each character, on a body that takes a pose."""

from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from engine.games.brawl import cards
from engine.games.brawl.cards import Character
from tui.drawing import faces
from tui.drawing.sprites import CLEAR, Sprite, dressed, layered, place_of, recoloured, sprite

READY, STRIKE, BLOCK, REEL, CHEER, DOWN = "ready", "strike", "block", "reel", "cheer", "down"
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
_PEOPLE = [name for name in cards.FIGHTERS if name not in _FURS]
_SKINS = ("#f4c898", "#d8986a", "#b87c50", "#96603c")
_HAIRS = ("#50342c", "#e0b040", "#c04828", "#403c58", "#c8ccd8", "#9868d8")
_NECK = "@"


class Look(NamedTuple):
    head: str
    skin: str = _FURS["gorilla"]
    hair: str = _HAIRS[0]


STRANGER = Look("stranger")


def look_of(character: Character) -> Look:
    """The one that it names, or else by its special card or its name."""
    number = crc32(character.name.encode())
    special = _BY_SPECIAL[character.specials[0].effect] if character.specials else ""
    head = character.art or special or _PEOPLE[number % len(_PEOPLE)]
    skin = _FURS.get(head) or _SKINS[number // 8 % len(_SKINS)]
    return Look(head, skin, _HAIRS[number // 64 % len(_HAIRS)])


def pose_for(mood: str) -> str:
    return next((pose for pose in _MOODS if _MOODS[pose] == mood), READY)


def head(look: Look, ink: str, pose: str = READY) -> Sprite:
    drawn = dressed(dressed(sprite("fighters", look.head), look.skin, "456"), look.hair, "789")
    return faces.in_mood(dressed(drawn, ink), _MOODS[pose])


@lru_cache(maxsize=32)
def fighter(look: Look, ink: str, pose: str = READY) -> Sprite:
    """It faces right."""
    body = dressed(dressed(sprite("fighters", pose), ink), look.skin, "456")
    on_top = head(look, ink, pose), *place_of(body, _NECK)
    return layered(body.width, body.height, on_top, (recoloured(body, (_NECK, CLEAR)), 0, 0))

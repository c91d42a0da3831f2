"""Builds the fighters' sprites: each character's head, on its build of body, in a pose."""

from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

from engine.games.brawl import cards
from engine.games.brawl.cards import Character
from tui.drawing import faces
from tui.drawing.palette import BLACK
from tui.drawing.sprites import (
    CLEAR,
    Sprite,
    coloured_in,
    drawn,
    layered,
    position_of,
    recoloured,
    sheet,
    silhouette,
    sprite,
)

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
FIGHTER_HEIGHT, STANCE_WIDTH = 20, 25
"""The height in pixels of every fighter's sprite, and the width of a fighter who stands ready."""
WIDEST = 31
"""The greatest width in pixels of a fighter in any pose but `REEL`."""
_NECK = "@"
"""The pixel in a body's sprite that marks the bottom left corner of the head."""
_LEAN = 0.3
"""The pixels by which each row of a reeling fighter lies behind the row below it."""
_SKINS = _PALE, _TAN, _BROWN, _DARK = "#f4c898", "#d8986a", "#b87c50", "#96603c"
_HAIRS = _CHESTNUT, _BLOND, _GINGER, _SOOT, _GREY, _VIOLET = (
    *("#50342c", "#e0b040", "#c04828", "#403c58", "#c8ccd8", "#9868d8"),
)


class Appearance(NamedTuple):
    """A fighter's appearance: the names of its head and build, and its skin and hair colours."""

    head: str
    build: str
    skin: str
    hair: str = _CHESTNUT
    own_head: str = ""
    """The rows of a deck's own picture, which takes the place of `head`."""


_ANIMALS = {
    cards.SMASH: Appearance("gorilla", "ape", "#62667e"),
    cards.PIERCE: Appearance("mantis", "mantis", "#7cc850"),
    cards.WALL: Appearance("tortoise", "shell", "#98a858"),
    cards.SWEEP: Appearance("crocodile", "crocodile", "#48a060"),
    cards.STEAL: Appearance("monkey", "monkey", "#a06a40"),
    cards.SWAP: Appearance("chameleon", "lizard", "#38b8a0"),
}
"""The animal that a fighter is by default, keyed by the effect of its special card."""
_HUMAN_BUILDS = _BOXER, _KICKER, _WRESTLER, _MONK = "boxer", "kicker", "wrestler", "monk"
_HEROES_AND_BOSSES = (
    Appearance("drifter", _BOXER, _TAN),
    Appearance("warden", _MONK, _DARK),
    Appearance("mason", _WRESTLER, _PALE, _GINGER),
    Appearance("ferryman", "wraith", "#3c7880"),
    Appearance("golem", "golem", "#8c8898"),
    Appearance("kraken", "kraken", "#b850a0"),
)
_BY_HEAD = {figure.head: figure for figure in (*_ANIMALS.values(), *_HEROES_AND_BOSSES)}
_HUMAN_HEADS = [name for name in cards.FIGHTERS if name not in _BY_HEAD]
_PEOPLE = {
    "Alex": Appearance("cap", _BOXER, _TAN),
    "Bennett": Appearance("straw", _MONK, _TAN, _GREY),
    "Chris": Appearance("crop", _BOXER, _DARK, _SOOT),
    "Crane": Appearance("hood", _KICKER, _PALE),
    "Darwin": Appearance("goggles", _MONK, _PALE, _GINGER),
    "Gina": Appearance("curls", _BOXER, _BROWN),
    "Hale": Appearance("beard", _WRESTLER, _TAN, _GINGER),
    "Mischo": Appearance("mask", _WRESTLER, _BROWN),
    "Morgan": Appearance("bandana", _WRESTLER, _PALE),
    "Nickie": Appearance("mohawk", _KICKER, _BROWN, _VIOLET),
    "Pearl": Appearance("bob", _MONK, _DARK, _GREY),
    "Rent": Appearance("spikes", _KICKER, _TAN, _BLOND),
    "Sonia": Appearance("ponytail", _KICKER, _PALE, _GINGER),
    "Tamiya": Appearance("bun", _MONK, _PALE, _SOOT),
    "Tess": Appearance("braids", _BOXER, _PALE, _BLOND),
}
"""The built-in characters who have no special card. No two of them have the same head."""
STRANGER = Appearance("stranger", _BOXER, "#55586c")
"""The appearance that stands in for a character who has not been chosen yet."""


def appearance_of(character: Character) -> Appearance:
    """Return the appearance of the character's fighter, with whatever its deck chooses.

    Unless the deck gives the skin's colour, it is the commonest one in the deck's own head.
    """
    usual, colours = _usual_appearance(character), sheet("key")
    letters = [letter for letter in character.picture if letter in colours or letter in "456"]
    skin = character.skin or max(dict.fromkeys(letters), key=letters.count, default="")
    return usual._replace(
        build=character.build or usual.build,
        skin=colours.get(skin, usual.skin),
        own_head=character.picture,
    )


def _usual_appearance(character: Character) -> Appearance:
    """Return the built-in appearance that suits the character.

    It is the figure that the character's deck names, or else the animal that goes with its special
    card, or else a person. A hash of the name picks whatever is not fixed for that person.
    """
    if character.art in _BY_HEAD:
        return _BY_HEAD[character.art]
    if character.specials and not character.art:
        return _ANIMALS[character.specials[0].effect]
    number = crc32(character.name.encode())
    person = _PEOPLE.get(character.name) or Appearance(
        _HUMAN_HEADS[number % len(_HUMAN_HEADS)],
        _HUMAN_BUILDS[number // 512 % len(_HUMAN_BUILDS)],
        _SKINS[number // 8 % len(_SKINS)],
        _HAIRS[number // 64 % len(_HAIRS)],
    )
    return person._replace(head=character.art or person.head)


def pose_for(mood: str) -> str:
    """Return the fighter's pose for a mood, such as `CHEER` for happy, or `READY` if none fits."""
    return next((pose for pose in _MOODS if _MOODS[pose] == mood), READY)


@lru_cache(maxsize=128)
def head(appearance: Appearance, ink: str, pose: str = READY) -> Sprite:
    """Return the sprite of a fighter's head, with the facial expression that goes with the pose.

    `ink` is the colour of the fighter's seat, which is used for the head's trimmings.
    """
    own = appearance.own_head
    face = drawn(own) if own else sprite("fighters", appearance.head)
    face = coloured_in(coloured_in(face, appearance.skin, "456"), appearance.hair, "789")
    return faces.in_mood(coloured_in(face, ink), _MOODS[pose])


@lru_cache(maxsize=64)
def fighter(appearance: Appearance, ink: str, pose: str = READY) -> Sprite:
    """Return the sprite of a whole fighter in the pose, facing right, wearing the colour `ink`.

    A reeling fighter is its ready stance leaning back.
    """
    build = sprite("builds", f"{appearance.build}-{READY if pose == REEL else pose}")
    x, y = position_of(build, _NECK)
    body = recoloured(build, (_NECK, build.pixels[y][x - 1]))
    body = coloured_in(coloured_in(body, ink), appearance.skin, "456")
    face, top = head(appearance, ink, pose), FIGHTER_HEIGHT - body.height
    width = max(STANCE_WIDTH, body.width, x + face.width)
    figure = layered(width, FIGHTER_HEIGHT, (body, 0, top), (face, x, top + y + 1 - face.height))
    return _leaning_back(figure) if pose == REEL else figure


def _leaning_back(figure: Sprite) -> Sprite:
    """Return the figure with its feet slid forward, and its head where it was."""
    shifts = [round(_LEAN * y) for y in range(figure.height)]
    rows = zip(figure.pixels, shifts, strict=True)
    return Sprite([[*[CLEAR] * n, *row, *[CLEAR] * (shifts[-1] - n)] for row, n in rows])


@lru_cache(maxsize=32)
def turned(figure: Sprite, quarters: int = 1) -> Sprite:
    """Return the sprite turned anticlockwise by that many quarters of a circle."""
    if not quarters:
        return figure
    return turned(Sprite(list(zip(*figure.pixels, strict=True))[::-1]), quarters - 1)


@lru_cache(maxsize=64)
def outlined(figure: Sprite) -> Sprite:
    """Return the sprite with a dark line round it, which sets it off from any stage.

    It grows by a pixel on the left, on the right and at the top.
    """
    edge = silhouette(figure, BLACK)
    around = ((edge, x, y) for x, y in ((0, 1), (2, 1), (1, 0), (1, 2)))
    return layered(figure.width + 2, figure.height + 1, *around, (figure, 1, 1))

"""The fighters' portraits and the cards' faces."""

from typing import NamedTuple

from textual.geometry import Region

from engine.games.brawl import cards
from engine.games.brawl.cards import Card, Character
from tui.drawing.canvas import HEAVY, Canvas

PORTRAIT_WIDTH, PORTRAIT_HEIGHT = 13, 5

_ANIMALS = {
    cards.SMASH: r"""
    .-^-.
  ./ >_< \.
 / | (..)| \
(  |\_==_/  )
(mm)/   \(mm)""",
    cards.PIERCE: r"""
   \     /
  (O)---(O)
 /\ \   / /\
/ /\ \v/ /\ \
V   \_|_/   V""",
    cards.WALL: r"""
   _.--._
 /_/_\/_\_\ _
|_\_/\_/_/(o_)
 \_______/-'
 (_)   (_)""",
    cards.SWEEP: r"""
  (o)(o)
 /     `---.,
|   VvVvVvVv'
 \  ^^^^^^^.
  `-------'""",
    cards.STEAL: r"""
    .-"-.
 c(=o===o=)D
   \ (..)/  @
    \_v_/  /
   /|   |\/""",
    cards.SWAP: r"""
    _.^^^.
  /(@)    `.
 <___,  ,   \
    /|_/|\ (@
 ===^===^====""",
}
_HAIR = ("\\\\\\|///", ".-----.", ",,,,,,,", "_/^^^\\_", "(@@@@@)", "__|||__")
_EYES = ("> <", "o o", "- o", "= =", "O O", "^ ^")
STRANGER = ("   .-----.   ", "   | ? ? |   ", "   \\  ?  /   ", " (?)`---'(?) ", "  \\_/   \\_/  ")


def portrait(character: Character) -> list[str]:
    """By its special card, or else by its name, so that a player's own deck gets a face too."""
    if character.specials:
        return _ANIMALS[character.specials[0].effect].splitlines()[1:]
    number = sum(map(ord, character.name))
    hair, eyes = _HAIR[number % len(_HAIR)], _EYES[number // len(_HAIR) % len(_EYES)]
    return [f"   {hair}", f"   | {eyes} |", "   \\  -  /", " (m)`---'(m) ", "  \\_/   \\_/"]


class Look(NamedTuple):
    ink: str
    art: str


_LOOKS = {
    cards.BASE: Look("text", "[ + ]"),
    cards.HIT: Look("cyan", "──► ✶"),
    cards.HIT_2: Look("cyan", "══► ✶✶"),
    cards.BLOCK: Look("yellow", "╳╳╳╳╳╳╳"),
    cards.PRESS: Look("purple", "╳╳◄ ►╳╳"),
    cards.CLEAR: Look("pink", "≈≈≈≈≈≈►"),
    cards.FREEZE: Look("blue", "* * * *"),
    cards.SMASH: Look("pink", "══► ✶✶✶"),
    cards.PIERCE: Look("pink", "──╳──► ✶"),
    cards.SWEEP: Look("pink", "≈≈≈≈≈≈►"),
    cards.STEAL: Look("pink", "✶ ──► ✶"),
    cards.SWAP: Look("pink", "▲ ⇄ ▼"),
    cards.WALL: Look("pink", "▓▓▓▓▓▓▓"),
}
SHAPES = {"red": "●", "green": "♣", "blue": "■"}
"""A colour is never told by colour alone."""


def ink_of(card: Card) -> str:
    return card.colour or _LOOKS[card.effect].ink


def title_of(card: Card) -> str:
    mark = "★" if card.type == cards.SPECIAL else SHAPES.get(card.colour, "")
    return f"{mark} {card.name.upper()}".strip()


def draw_card(canvas: Canvas, area: Region, card: Card, lines: str = HEAVY) -> None:
    """The card to be played next has heavy lines, and its name on a band of its colour."""
    ink = ink_of(card)
    inside = canvas.box(area, f"{ink} on surface", lines)
    roomy = inside.height > 4
    name = Region(inside.x, inside.y + (not roomy), inside.width, 1)
    band = f"{ink} bold reverse" if lines == HEAVY else f"{ink} bold"
    canvas.fill(name, band)
    canvas.centre(name, 0, title_of(card), band)
    canvas.centre(inside, 2 - roomy, _LOOKS[card.effect].art, ink)
    if roomy:
        canvas.paragraph(inside.shrink((3, 1, 0, 1)), card.text, "muted", centred=True)

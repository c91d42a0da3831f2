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
UNKNOWN_PORTRAIT = (
    "   .-----.   ",
    "   | ? ? |   ",
    "   \\  ?  /   ",
    " (?)`---'(?) ",
    "  \\_/   \\_/  ",
)


def portrait(character: Character) -> list[str]:
    """Chosen by the special card, or else the name, so that a player's own deck gets one too."""
    if character.specials:
        return _ANIMALS[character.specials[0].effect].splitlines()[1:]
    number = sum(map(ord, character.name))
    hair, eyes = _HAIR[number % len(_HAIR)], _EYES[number // len(_HAIR) % len(_EYES)]
    return [f"   {hair}", f"   | {eyes} |", "   \\  -  /", " (m)`---'(m) ", "  \\_/   \\_/"]


class CardStyle(NamedTuple):
    ink: str
    art: str


_STYLES = {
    cards.BASE: CardStyle("text", "[ + ]"),
    cards.HIT: CardStyle("cyan", "──► ✶"),
    cards.HIT_2: CardStyle("cyan", "══► ✶✶"),
    cards.BLOCK: CardStyle("yellow", "╳╳╳╳╳╳╳"),
    cards.PRESS: CardStyle("purple", "╳╳◄ ►╳╳"),
    cards.CLEAR: CardStyle("pink", "≈≈≈≈≈≈►"),
    cards.HOLD: CardStyle("yellow", "►[ + ]◄"),
    cards.NULL: CardStyle("text", "[ ×0 ]"),
    cards.REVERSE: CardStyle("purple", "▼ ⇄ ▲"),
    cards.DOUBLE: CardStyle("cyan", "[ ×2 ]"),
    cards.FREEZE: CardStyle("blue", "* * * *"),
    cards.SMASH: CardStyle("pink", "══► ✶✶✶"),
    cards.PIERCE: CardStyle("pink", "──╳──► ✶"),
    cards.SWEEP: CardStyle("pink", "≈≈≈≈≈≈►"),
    cards.STEAL: CardStyle("pink", "✶ ──► ✶"),
    cards.SWAP: CardStyle("pink", "▲ ⇄ ▼"),
    cards.WALL: CardStyle("pink", "▓▓▓▓▓▓▓"),
}
SHAPES = {"red": "●", "green": "♣", "blue": "■"}
"""Each card colour also has a shape, for those who cannot see the colour."""


def ink_of(card: Card) -> str:
    return card.colour or _STYLES[card.effect].ink


def title_of(card: Card) -> str:
    mark = "★" if card.type == cards.SPECIAL else SHAPES.get(card.colour, "")
    return f"{mark} {card.name.upper()}".strip()


def draw_card(canvas: Canvas, area: Region, card: Card, lines: str = HEAVY) -> None:
    """Draws a card. With heavy lines it is the next to be played, and its name is on a band."""
    ink = ink_of(card)
    inside = canvas.box(area, f"{ink} on surface", lines)
    roomy = inside.height > 4
    name = Region(inside.x, inside.y + (not roomy), inside.width, 1)
    band = f"{ink} bold reverse" if lines == HEAVY else f"{ink} bold"
    canvas.fill(name, band)
    canvas.centre(name, 0, title_of(card), band)
    canvas.centre(inside, 2 - roomy, _STYLES[card.effect].art, ink)
    if roomy:
        canvas.paragraph(inside.shrink((3, 1, 0, 1)), card.text, "muted", centred=True)

"""The faces of the cards."""

from textual.geometry import Region

from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.card_text import rules_text
from engine.games.manifest_jungle.cards import Card
from engine.games.manifest_jungle.pictures import THINGS
from engine.text import printable
from tui.drawing.canvas import ROUND, Canvas
from tui.drawing.cards import draw_body, draw_picture_and_text
from tui.drawing.seats import SEAT_INKS
from tui.drawing.sprites import Sprite, dressed, sprite
from tui.games.manifest_jungle.figures import LARGE, figure_of
from tui.games.manifest_jungle.pictures import picture_name

# The colours of the real cards' banners, but for a general's orange, which is the enemy's here.
_INKS = {
    cards.GENERAL: "purple",
    cards.FIELD: "green",
    cards.MOUNT: "green",
    cards.TOKEN: "green",
    cards.ACTION: "yellow",
}


def ink_of(card: Card) -> str:
    return _INKS[card.type]


def name_of(card: Card) -> str:
    return ("★ " if card.type == cards.GENERAL else "") + printable(card.name)


def picture_of(card: Card, owner: str = SEAT_INKS[0]) -> Sprite:
    """`owner` is the ink of the side that holds it."""
    if card.type == cards.ACTION or picture_name(card) in THINGS:
        return dressed(sprite(LARGE.sheet, picture_name(card)), owner)
    return figure_of([card], owner)


def draw_banner(
    canvas: Canvas, area: Region, title: str, power: str, ink: str, filled: bool = True
) -> None:
    """The top line of a card: its name, and its power in the corner."""
    ink = f"{ink} reverse bold on background" if filled else f"{ink} bold on surface"
    canvas.fill(Region(area.x, area.y, area.width, 1), ink)
    end = canvas.right(area.right, area.y, power and f" {power}", ink)
    canvas.text(area.x, area.y, title, ink, end - area.x)


def printed_power(card: Card) -> str:
    return "" if card.type == cards.ACTION else str(card.traits.power)


def draw_text(canvas: Canvas, area: Region, card: Card, owner: str) -> None:
    """The rules text, with the picture and then the flavour if there is room."""
    picture, flavour = picture_of(card, owner), printable(card.flavour)
    draw_picture_and_text(canvas, area, ink_of(card), picture, rules_text(card), flavour)


def draw_card(
    canvas: Canvas, area: Region, card: Card, lines: str = ROUND, dim: bool = False, key: str = ""
) -> str:
    """Draws as much of the card's face as fits. Returns the ink for writing on its edge."""
    writing = draw_body(canvas, area, ink_of(card), lines, dim)
    edge = area.shrink((0, 1, 0, 1))
    end = canvas.right(edge.right, area.y, printed_power(card), writing)
    start = canvas.text(area.x, area.y, key, f"{'muted' if dim else 'accent bold'} on background")
    start = start + 1 if key else edge.x
    canvas.text(start, area.y, name_of(card), writing, end - start - bool(printed_power(card)))
    has_foot = area.height > 3 or not canvas.pictures
    face, words = edge.shrink((1, 0, has_foot, 0)), (rules_text(card), printable(card.flavour))
    draw_picture_and_text(canvas, face, ink_of(card), picture_of(card), *words, or_picture=True)
    canvas.right(edge.right, area.bottom - 1, card.type * has_foot, writing.removesuffix(" bold"))
    return writing

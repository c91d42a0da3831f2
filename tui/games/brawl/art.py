"""Draws the faces of Brawl's cards."""

from textual.geometry import Region

from engine.games.brawl import cards
from engine.games.brawl.cards import Card
from tui.drawing.canvas import HEAVY, ROUND, Canvas
from tui.drawing.cards import draw_body, draw_picture_and_text, draw_window
from tui.drawing.cells import width_of, wrap
from tui.drawing.sprites import Sprite, coloured_in, drawn, sprite

_INKS = {
    cards.BASE: "muted",
    cards.HIT: "cyan",
    cards.HIT_2: "cyan",
    cards.BLOCK: "yellow",
    cards.PRESS: "purple",
    cards.CLEAR: "pink",
    cards.HOLD: "yellow",
    cards.NULL: "muted",
    cards.REVERSE: "purple",
    cards.DOUBLE: "cyan",
    cards.FREEZE: "blue",
}
_SPECIAL_INK = "pink"
SHAPES = {"red": "●", "green": "♣", "blue": "■"}
"""The shape that stands for each card colour, for players who cannot tell the colours apart."""


def ink_of(card: Card) -> str:
    """Return the colour in which the card is drawn."""
    return card.colour or _INKS.get(card.effect, _SPECIAL_INK)


def picture_of(card: Card) -> Sprite:
    """Return the sprite for the card's picture, in the card's colour."""
    picture = drawn(card.picture) if card.picture else sprite("blows", card.art or card.effect)
    return coloured_in(picture, ink_of(card))


def title_of(card: Card) -> str:
    """Return the card's name in capitals, after ★ if it is special or a shape for each colour that
    it goes on, and before what a charm makes it count or add."""
    mark = "★" if card.type == cards.SPECIAL else SHAPES.get(card.colour, "")
    if card.perks.is_wild:
        mark = "".join(SHAPES.values())
    change = f"+{card.perks.follow_up}" if card.perks.follow_up else ""
    if is_weighted(card):
        change = f"×{card.hits}" if card.type == cards.HIT else f"= {card.hits}"
    return f"{mark} {card.name.upper()} {change}".strip()


def short_title(card: Card) -> str:
    """Return the card's type in capitals, after the shape for its colour."""
    return f"{SHAPES.get(card.colour, '')} {card.type.upper()}".strip()


def is_weighted(card: Card) -> bool:
    """Return whether a charm has changed what a Hit or a Hit-2 counts."""
    return card.hits != {cards.HIT: 1, cards.HIT_2: 2}.get(card.type, card.hits)


def draw_card(canvas: Canvas, area: Region, card: Card, lines: str = HEAVY, foot: str = "") -> bool:
    """Draw the face of a card, with the text `foot` along its bottom edge.

    `lines` is the style of the border. A heavy border marks the card that the player will play
    next, and a card with any other border is dimmed. Return whether the card's text fitted.
    """
    ink, dim = ink_of(card), lines != HEAVY
    writing = draw_body(canvas, area, ink, lines, dim)
    picture = picture_of(card)
    edge, title = area.shrink((0, 1, 0, 1)), title_of(card)
    face = edge.shrink((1, 0, 1, 0))
    if canvas.pictures and area.height <= 5 and not dim:
        # A low card needs its last row. A bright card's foot is only a tip, and gives way.
        face, foot = edge.shrink((1, 0, 0, 0)), ""
    if has_text := len(wrap(card.text, face.width)) <= face.height:
        draw_picture_and_text(canvas, face, ink, picture, card.text)
    else:  # The card is not in the hand, where there is always room for its text.
        is_low = 2 * face.height < picture.height  # The foot then covers the picture's last row.
        draw_window(canvas, face.grow((0, 0, int(is_low), 0)), ink, picture, dim)
        if is_low and foot:
            canvas.paint_over(Region(face.x, face.bottom, face.width, 1), "surface")
    band = writing if canvas.pictures or dim else f"{ink} bold reverse"
    canvas.centre(area, 0, f" {title} " if width_of(title) < edge.width else title, band)
    canvas.centre(area, area.height - 1, foot, writing.removesuffix(" bold"))
    return has_text


def draw_small_card(canvas: Canvas, area: Region, card: Card, foot: str) -> None:
    """Draw a card with only its picture, its type and the shape for its colour."""
    ink = ink_of(card)
    writing = draw_body(canvas, area, ink, ROUND, True)
    picture = picture_of(card)
    draw_window(canvas, area.shrink((1, 1, 1, 1)), ink, picture, False)
    canvas.centre(area, 0, short_title(card), writing)
    canvas.centre(area, area.height - 1, foot, writing.removesuffix(" bold"))

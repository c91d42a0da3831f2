"""Draws the faces of Manifest Jungle's cards."""

from textual.geometry import Region

from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.card_text import rules_text
from engine.games.manifest_jungle.cards import Card
from engine.games.manifest_jungle.pictures import THINGS
from engine.text import printable
from tui.drawing.canvas import ROUND, Canvas
from tui.drawing.cards import draw_body, draw_picture_and_text
from tui.drawing.cells import wrap
from tui.drawing.seats import SEAT_INKS
from tui.drawing.sprites import Sprite, coloured_in, drawn, sprite
from tui.games.manifest_jungle.brief_text import brief_text
from tui.games.manifest_jungle.figures import LARGE, dyed, figure_of
from tui.games.manifest_jungle.pictures import picture_name

# These are the colours of the printed cards' banners. A printed general is orange, but that is
# the opponent's colour on screen.
_INKS = {
    cards.GENERAL: "purple",
    cards.FIELD: "green",
    cards.MOUNT: "green",
    cards.TOKEN: "green",
    cards.ACTION: "yellow",
}


def ink_of(card: Card) -> str:
    """Return the colour in which the card is drawn, which depends on its type."""
    return _INKS[card.type]


def name_of(card: Card) -> str:
    """Return the card's name for display, with a star before it if the card is a general."""
    return ("★ " if card.type == cards.GENERAL else "") + printable(card.name)


def picture_of(card: Card, deck: tuple[Card, ...], owner: str = SEAT_INKS[0]) -> Sprite:
    """Return the sprite for the card's picture, dyed if an earlier card of its `deck` looks alike.

    `owner` is the colour of the seat that owns the card.
    """
    name = picture_name(card)
    if card.picture and card.type == cards.ACTION:
        return coloured_in(drawn(card.picture), owner)
    if card.type != cards.ACTION and name not in THINGS:
        return figure_of([card], owner, deck=deck)
    earlier = [each for each in deck[: deck.index(card)] if not each.picture]
    alike = sum((picture_name(each), ink_of(each)) == (name, ink_of(card)) for each in earlier)
    return coloured_in(dyed(sprite(LARGE.sheet, name), alike), owner)


def draw_banner(
    canvas: Canvas, area: Region, title: str, power: str, ink: str, filled: bool = True
) -> None:
    """Draw the top line of a card, with its title on the left and its power on the right."""
    ink = f"{ink} reverse bold on background" if filled else f"{ink} bold on surface"
    canvas.fill(Region(area.x, area.y, area.width, 1), ink)
    end = canvas.right(area.right, area.y, power and f" {power}", ink)
    canvas.text(area.x, area.y, title, ink, end - area.x)


def printed_power(card: Card) -> str:
    """Return the power that is printed in the card's corner, or "" for an action card."""
    return "" if card.type == cards.ACTION else str(card.traits.power)


def draw_text(canvas: Canvas, area: Region, card: Card, deck: tuple[Card, ...], owner: str) -> None:
    """Draw the card's rules text, and its picture and flavour text if there is room for them."""
    picture, flavour = picture_of(card, deck, owner), printable(card.flavour)
    draw_picture_and_text(canvas, area, ink_of(card), picture, rules_text(card), flavour)


def rules_fit(card: Card, face: Region) -> bool:
    """Return whether the card has rules text, and all of it fits inside its frame."""
    text = rules_text(card)
    return bool(text) and len(wrap(text, face.width)) <= face.height


def draw_card(
    canvas: Canvas,
    area: Region,
    card: Card,
    deck: tuple[Card, ...],
    lines: str = ROUND,
    dim: bool = False,
    key: str = "",
) -> str:
    """Draw as much of the card's face as fits. Return the style for text on the card's border.

    The picture gives way first, and then the rules text to a brief one.
    `lines` is the style of the frame, and `key` is a label for the top left corner, such as "[1]".
    """
    writing = draw_body(canvas, area, ink_of(card), lines, dim)
    edge = area.shrink((0, 1, 0, 1))
    end = canvas.right(edge.right, area.y, printed_power(card), writing)
    start = canvas.text(area.x, area.y, key, f"{'muted' if dim else 'accent bold'} on background")
    start = start + 1 if key else edge.x
    canvas.text(start, area.y, name_of(card), writing, end - start - bool(printed_power(card)))
    has_foot = area.height > 3 or not canvas.pictures
    face, foot, text = edge.shrink((1, 0, has_foot, 0)), card.type, rules_text(card)
    flavour = printable(card.flavour)
    if not text and has_foot:  # The picture can stay if the foot says so.
        foot = brief_text(card).lower()
    elif not rules_fit(card, face):
        text, flavour = brief_text(card), ""
    draw_picture_and_text(canvas, face, ink_of(card), picture_of(card, deck), text, flavour)
    canvas.right(edge.right, area.bottom - 1, foot * has_foot, writing.removesuffix(" bold"))
    return writing


def draw_low_card(canvas: Canvas, area: Region, card: Card, key: str, is_playable: bool) -> None:
    """Draw a card that is too low for a frame: a banner after the `key`, and its text below."""
    canvas.fill(area, "on surface")
    start = canvas.text(area.x, area.y, key, "accent bold" if is_playable else "muted")
    banner = area.shrink((0, 0, 0, start - area.x))
    draw_banner(canvas, banner, name_of(card), printed_power(card), ink_of(card), is_playable)
    face, text = area.shrink((1, 0, 0, 0)), rules_text(card)
    if not rules_fit(card, face):
        text = brief_text(card)
    canvas.paragraph(face, text, "" if is_playable else "muted")

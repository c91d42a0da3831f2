"""Draws the faces of Jungle Brawl's cards."""

from textual.geometry import Region

from engine.games.jungle_brawl.cards import IMITATE, REFLECT, STEAL, Card
from tui.drawing.canvas import ROUND, Canvas
from tui.drawing.cards import draw_body, draw_window
from tui.drawing.cells import truncate
from tui.drawing.sprites import Sprite, sprite

_SPECIALS = {IMITATE: ("cyan", "masks"), REFLECT: ("blue", "mirror"), STEAL: ("pink", "paw")}
_SPECIAL_TEXT = {IMITATE: "copies a card", REFLECT: "sends it back", STEAL: "passes it on"}
_PICTURE_ROWS = 5


def _ink_and_picture(card: Card) -> tuple[str, str]:
    """Return the card's colour and the name of its default picture, both chosen by its effect."""
    if card.special:
        return _SPECIALS[card.special]
    if card.heal:
        return ("green", "heal") if card.heal >= card.damage else ("purple", "drain")
    return ("yellow", "bolt") if card.damage > 2 else ("orange", "arrow")


def ink_of(card: Card) -> str:
    """Return the colour in which the card is drawn."""
    return _ink_and_picture(card)[0]


def picture_of(card: Card) -> Sprite:
    """Return the sprite for the card's picture: the one its deck names, or one for its effect."""
    return sprite("attacks", card.art or _ink_and_picture(card)[1])


def effect_text(card: Card) -> str:
    """Return a few words on what the card does, such as "2 dmg, 1 heal" or "sends it back"."""
    if card.special:
        return _SPECIAL_TEXT[card.special]
    return f"{card.damage} dmg, {card.heal} heal" if card.heal else f"{card.damage} damage"


def title_of(card: Card) -> str:
    """Return the card's name in capitals, after a star if the card is special."""
    return f"★ {card.name.upper()}" if card.special else card.name.upper()


def card_width(height: int) -> int:
    """Return the width in cells that gives a card of this height a playing card's proportions."""
    return max(16, 2 * (4 * height // 5))


def draw_card(
    canvas: Canvas, area: Region, card: Card, foot: str = "", lines: str = ROUND, dim: bool = False
) -> None:
    """Draw a card's name, picture and effect, with the text `foot` along its bottom edge.

    If there is no row to spare for the effect, its damage and healing go beside the picture.
    """
    ink = ink_of(card)
    writing = draw_body(canvas, area, ink, lines, dim)
    edge = area.shrink((0, 1, 0, 1))
    canvas.centre(edge, 0, title_of(card), writing)
    if not canvas.pictures:
        canvas.centre(edge, (area.height - 1) // 2, effect_text(card), "muted" if dim else "")
    elif area.height >= _PICTURE_ROWS + 3:
        draw_window(canvas, edge.shrink((1, 0, 2, 0)), ink, picture_of(card), dim)
        canvas.centre(edge, area.height - 2, effect_text(card), writing.removesuffix(" bold"))
    else:
        draw_window(canvas, edge.shrink((1, 1, 1, 0)), ink, picture_of(card), dim)
        canvas.right(area.right, area.y + 2, f"-{card.damage}" * bool(card.damage), writing)
        canvas.right(area.right, area.y + 4, f"+{card.heal}" * bool(card.heal), writing)
    canvas.centre(edge, area.height - 1, truncate(foot, edge.width), writing)

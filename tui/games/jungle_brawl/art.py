"""Draws the faces of Jungle Brawl's cards."""

from collections.abc import Sequence

from textual.geometry import Region

from engine.games.jungle_brawl.cards import IMITATE, REFLECT, STEAL, Card
from tui.drawing.canvas import ROUND, Canvas
from tui.drawing.cards import draw_body, draw_window
from tui.drawing.cells import truncate
from tui.drawing.sprites import Sprite, cropped, sprite
from tui.games.jungle_brawl.looks import look_of

_SPECIAL_TEXT = {IMITATE: "copies top card", REFLECT: "sends pile back", STEAL: "passes pile on"}


def ink_of(card: Card, deck: Sequence[Card]) -> str:
    """Return the colour in which a card of that deck is drawn."""
    return look_of(card, deck).ink


def picture_of(card: Card, deck: Sequence[Card]) -> Sprite:
    """Return the sprite for the picture on a card of that deck."""
    return sprite("attacks", look_of(card, deck).picture)


def effect_text(card: Card) -> str:
    """Return a few words on what the card does, such as "2 dmg, 1 heal" or "sends pile back"."""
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
    canvas: Canvas,
    area: Region,
    card: Card,
    deck: Sequence[Card],
    foot: str = "",
    lines: str = ROUND,
    dim: bool = False,
) -> None:
    """Draw a card's name, picture and effect, with the text `foot` along its bottom edge.

    On a short card, the picture loses its top and bottom to make room for the effect.
    """
    ink = ink_of(card, deck)
    writing = draw_body(canvas, area, ink, lines, dim)
    edge, effect = area.shrink((0, 1, 0, 1)), effect_text(card)
    canvas.centre(edge, 0, title_of(card), writing)
    if canvas.pictures:
        window, picture = edge.shrink((1, 0, 2, 0)), picture_of(card, deck)
        if (excess := picture.height - 2 * window.height) > 0 and window.height > 2:
            picture = cropped(picture, 0, excess // 2, picture.width, 2 * window.height)
        draw_window(canvas, window, ink, picture, dim)
        canvas.centre(area, area.height - 2, effect, writing.removesuffix(" bold"))
    else:
        inside = edge.shrink(((area.height - 1) // 2, 0, 1, 0))
        canvas.paragraph(inside, effect, "muted" if dim else "", centred=True)
    canvas.centre(edge, area.height - 1, truncate(foot, edge.width), writing)

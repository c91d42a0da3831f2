"""The faces of cards, and the short names that units go by on the map."""

from textual.geometry import Region

from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.card_text import rules_text
from engine.games.manifest_jungle.cards import Card
from engine.games.manifest_jungle.state import Unit, View
from engine.text import printable
from tui.drawing.canvas import ROUND, Canvas
from tui.drawing.cells import cells, width_of, wrap
from tui.games.manifest_jungle.pictures import picture_of

# The colours of the real cards' banners.
_INKS = {
    cards.GENERAL: "orange",
    cards.FIELD: "green",
    cards.MOUNT: "green",
    cards.TOKEN: "green",
    cards.ACTION: "yellow",
}
GROUND_MARKS = {cards.COVER: "▲", cards.HAZARD: "≈", cards.SNARE: "×"}


def ink_of(card: Card) -> str:
    return _INKS[card.type]


def name_of(card: Card) -> str:
    return ("★ " if card.type == cards.GENERAL else "") + printable(card.name)


def clip(text: str, width: int) -> str:
    """The text cut to the width, without an ellipsis: a tile has no room for one."""
    while width_of(text := "".join(cells(text)[:width])) > width:
        text = text[:-1]
    return text


def tag_of(view: View, unit: Unit, width: int) -> str:
    """A unit's name on the map: `GEO`, `★DI`, or `L+P` for a rider and a mount.

    The viewer's own units are in capitals.
    """
    mount, *riders = (short_name(view.cards[kind]) for kind in unit.cards)
    if riders:
        each = max(1, (width - 1) // len(unit.cards))
        mount = "".join(clip(rider, each) for rider in riders)[: width - 1] + "+" + mount
    return clip(in_case(mount, unit.seat == view.seat), width)


def in_case(text: str, own: bool) -> str:
    return text.upper() if own else text.lower()


def short_name(card: Card) -> str:
    return name_of(card).replace("★ ", "★").partition(" ")[0]


def draw_banner(
    canvas: Canvas, area: Region, title: str, power: str, ink: str, filled: bool = True
) -> None:
    """The top line of a card: its name, and its power in the corner."""
    ink = f"{ink} reverse bold" if filled else f"{ink} bold on surface"
    canvas.fill(Region(area.x, area.y, area.width, 1), ink)
    end = canvas.right(area.right, area.y, power and f" {power}", ink)
    canvas.text(area.x, area.y, title, ink, end - area.x)


def printed_power(card: Card) -> str:
    return "" if card.type == cards.ACTION else str(card.traits.power)


def draw_text(canvas: Canvas, area: Region, card: Card) -> None:
    """The rules text, with the picture and then the flavour if there is room."""
    rules = wrap(text, area.width) if (text := rules_text(card)) else []
    flavour = wrap(printable(card.flavour), area.width) if card.flavour else []
    if len(rules) + 3 <= area.height:
        canvas.picture(area, 0, picture_of(card), ink_of(card))
        area = area.shrink((3, 0, 0, 0))
    if text:
        canvas.paragraph(area, text)
    if len(rules) + len(flavour) <= area.height:
        for y, line in enumerate(flavour, area.bottom - len(flavour)):
            canvas.text(area.x, y, line, "muted italic")


def draw_card(canvas: Canvas, area: Region, card: Card, lines: str = ROUND) -> None:
    """Draws as much of the card's face as fits."""
    ink = ink_of(card)
    inside = canvas.box(area, f"{ink} on surface", lines)
    draw_banner(canvas, inside, name_of(card), printed_power(card), ink)
    draw_text(canvas, inside.shrink((1, 0, 0, 0)), card)
    if area.width > len(card.type) + 7:
        canvas.right(area.right - 1, area.y, f" {card.type} ", ink)

"""Draws the picture on the set-up page: the opponents, and the cards of the chosen deck."""

from collections.abc import Sequence

from textual.geometry import Region

from engine.games.jungle_brawl.cards import Card
from engine.games.jungle_brawl.deck import read_deck
from tui.drawing.canvas import Canvas
from tui.drawing.cells import truncate, width_of
from tui.drawing.faces import CALM
from tui.drawing.panels import draw_panel
from tui.drawing.scenery import jungle
from tui.drawing.seats import SEAT_INKS
from tui.games.jungle_brawl.animals import EXPLORER, face
from tui.games.jungle_brawl.art import card_width, draw_card, effect_text, ink_of, title_of
from tui.games.jungle_brawl.zones.felt import FELT
from tui.play.table_choices import TableChoices

_CARD_HEIGHTS = (13, 8)


def draw_setup_picture(canvas: Canvas, choices: TableChoices) -> None:
    """Draw the animal opponents, and below them the cards of the chosen deck."""
    draw_panel(canvas, canvas.area)
    cards = read_deck(choices.decks[0].data)[1]
    rows = min(15, canvas.height - len(cards) - 1, max(8, canvas.height // 4))
    clearing, table = canvas.area.split_horizontal(rows if canvas.pictures else 2)
    canvas.sprite(0, 0, jungle(clearing.width, clearing.height, ground=2))
    names = choices.player_names("")[1:]
    width = (canvas.width - 2) // len(names)
    for place, name in enumerate(names):
        area = Region(1 + place * width, 0, width, clearing.height)
        who, ink = (
            (EXPLORER, SEAT_INKS[place + 1]) if place in choices.friends else (name, SEAT_INKS[0])
        )
        if drawn := face(who, CALM, max(8, width), area.height - 1, ink):
            canvas.sprite_in(area.shrink((0, 0, 1, 0)), drawn)
        canvas.centre(area, area.height - 1, truncate(name, width), f"{SEAT_INKS[place + 1]} bold")
    canvas.paint_over(table, FELT)
    if not (
        canvas.pictures
        and any(_draw_cards_if_they_fit(canvas, table, cards, h) for h in _CARD_HEIGHTS)
    ):
        _draw_card_list(canvas, table.shrink((0, 1, 1, 1)), cards)


def _draw_cards_if_they_fit(
    canvas: Canvas, area: Region, cards: Sequence[Card], height: int
) -> bool:
    """Draw the cards in rows at that height if they all fit the area. Return whether they did."""
    step = card_width(height) + 2
    across = area.width // step
    rows = -(-len(cards) // across)
    if rows * (height + 1) > area.height:
        return False
    across, top = -(-len(cards) // rows), area.y + (area.height - rows * (height + 1) + 1) // 2
    for number, card in enumerate(cards):
        row, column = divmod(number, across)
        left = area.x + 1 + (area.width - step * min(across, len(cards) - row * across)) // 2
        place = Region(left + column * step, top + row * (height + 1), step - 2, height)
        draw_card(canvas, place, card, cards, f"×{card.count}")
    return True


def _draw_card_list(canvas: Canvas, area: Region, cards: Sequence[Card]) -> None:
    """Draw the cards as a list, with each one's number of copies, name and effect."""
    titles = min(16, max(width_of(title_of(card)) for card in cards))
    left = area.x + max(0, area.width - titles - 19) // 2
    for y, card in enumerate(cards, area.y + max(0, area.height + 1 - len(cards)) // 2):
        canvas.text(left, y, f"{card.count:>2}", "muted")
        canvas.text(left + 3, y, title_of(card), ink_of(card, cards), titles)
        canvas.text(left + titles + 4, y, effect_text(card), width=area.right - left - titles - 4)

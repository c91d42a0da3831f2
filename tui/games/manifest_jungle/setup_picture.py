"""Draws the picture on the set-up page: the chosen faction's units and a sample of its cards."""

from collections import Counter
from collections.abc import Sequence

from textual.geometry import Region

from engine.games.manifest_jungle import cards
from engine.games.manifest_jungle.cards import Card
from engine.games.manifest_jungle.deck import read_deck
from engine.text import count, printable
from tui.drawing.canvas import Canvas
from tui.drawing.panels import draw_panel
from tui.drawing.scenery import jungle
from tui.drawing.seats import SEAT_INKS
from tui.drawing.sprites import enlarged_to_fit
from tui.games.manifest_jungle.art import draw_card
from tui.games.manifest_jungle.figures import figure_of
from tui.games.manifest_jungle.pictures import figure_name
from tui.play.table_choices import TableChoices

_CARD = Region(0, 0, 23, 11)
_ABOUT_ROWS = 4


def draw_setup_picture(canvas: Canvas, choices: TableChoices) -> None:
    """Draw the chosen faction's units, its description, and a sample of its cards."""
    deck, deck_cards = read_deck(choices.decks[0].data)
    draw_panel(canvas, canvas.area)
    rows = (6 if canvas.height < 36 else 10) * canvas.pictures
    parade, inside = canvas.area.split_horizontal(rows)
    if rows:
        _draw_parade(canvas, parade, [card for card in deck_cards if card.type != cards.ACTION])
    inside = inside.shrink((1, 1, not canvas.pictures, 1))
    canvas.text(inside.x, inside.y, printable(deck.name), "accent bold", inside.width)
    about = Region(inside.x, inside.y + 1, inside.width, _ABOUT_ROWS)
    y = canvas.paragraph(about, printable(deck.about))
    numbers = Counter(card.type for card in deck_cards for _ in range(card.count))
    kinds = (cards.FIELD, cards.MOUNT, cards.ACTION, cards.TOKEN)
    tally = ", ".join(count(numbers[kind], f"{kind} card") for kind in kinds if numbers[kind])
    y = canvas.paragraph(Region(inside.x, y, inside.width, 3), f"{tally}.", "muted")
    _draw_sample(canvas, inside.shrink((y + 1 - inside.y, 0, 0, 0)), deck_cards)


def _draw_parade(canvas: Canvas, area: Region, units: Sequence[Card]) -> None:
    """Draw the faction's different figures in a row, with the general leading at the right."""
    canvas.sprite(0, 0, jungle(area.width, area.height, ground=2))
    general, *others = units
    unlike = {card.picture or figure_name(card): card for card in others}.values()
    figures = [figure_of([card], SEAT_INKS[0]) for card in (general, *unlike)]
    figures = [enlarged_to_fit(figure, 15, 2 * area.height) for figure in figures]
    step = figures[0].width + 2
    shown = figures[: area.width // step]
    for place, figure in enumerate(shown):
        x = (area.width + step * len(shown)) // 2 - step * (place + 1) + 1
        canvas.sprite(x, area.bottom - (figure.height + 1) / 2, figure)


def _draw_sample(canvas: Canvas, area: Region, deck_cards: tuple[Card, ...]) -> None:
    """Draw the general's card, and as many cards picked evenly from the deck as will fit."""
    across, rows = area.width // (_CARD.width + 1), (area.height + 1) // (_CARD.height + 1)
    if not rows:
        if area.height > 2:
            draw_card(canvas, area._replace(height=min(7, area.height)), deck_cards[0], deck_cards)
        return
    left = area.x + (area.width - across * (_CARD.width + 1)) // 2
    for place, card in enumerate(
        deck_cards[:: max(1, len(deck_cards) // (across * rows))][: across * rows]
    ):
        row, column = divmod(place, across)
        offset = left + column * (_CARD.width + 1), area.y + row * (_CARD.height + 1)
        draw_card(canvas, _CARD.translate(offset), card, deck_cards)

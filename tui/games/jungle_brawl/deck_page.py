"""The page beside the rules that lists the cards of the deck in play."""

from functools import partial

from textual.geometry import Region
from textual.widget import Widget

from engine.games.jungle_brawl.cards import Card
from engine.games.jungle_brawl.deck import read_deck
from engine.setup import Data, Deck
from engine.text import printable
from tui.drawing.canvas import Canvas
from tui.games.jungle_brawl.art import ink_of, title_of
from tui.widgets.labels import Picture

_HEADING_ROWS = 5


def deck_page(data: Data) -> Widget:
    """Return a widget that lists each card of the deck with its number of copies and its text."""
    deck, cards = read_deck(data)
    page = Picture(partial(_draw, deck, cards))
    page.styles.height = _HEADING_ROWS + len(cards)
    return page


def _draw(deck: Deck, cards: tuple[Card, ...], canvas: Canvas) -> None:
    """Draw the deck's name and description, and then one line for each of its cards."""
    canvas.text(2, 1, f"{printable(deck.name)}, {deck.size} cards", "bold")
    canvas.paragraph(Region(2, 2, canvas.width - 4, 2), printable(deck.about), "muted")
    for y, card in enumerate(cards, _HEADING_ROWS):
        canvas.text(2, y, f"{card.count:>3}", "muted")
        canvas.text(6, y, title_of(card), ink_of(card, cards), 21)
        canvas.text(28, y, card.text)

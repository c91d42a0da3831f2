"""Cards laid out in full: a deck on the rule page, a unit's cards, the discards."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from textual.geometry import Region, Size

from engine.games.manifest_jungle.card_text import rules_text
from engine.games.manifest_jungle.cards import Card, Kind
from engine.games.manifest_jungle.deck import read_deck
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.state import View
from engine.setup import Data
from engine.text import printable
from tui.drawing.canvas import Canvas
from tui.drawing.cells import wrap
from tui.games.manifest_jungle.art import draw_card
from tui.games.manifest_jungle.pointing import ManifestSight
from tui.games.manifest_jungle.scene import known_hand
from tui.screens.rules import Reader
from tui.widgets.key_bar import key
from tui.widgets.zone import Zone

_CARD_WIDTH = 26


class Shelf(NamedTuple):
    title: str
    cards: Sequence[tuple[Card, int]]
    """Each with its number of copies."""


def deck_shelf(data: Data) -> Shelf:
    deck, cards = read_deck(data)
    title = f"{deck.name}: {deck.about}" if deck.about else deck.name
    return Shelf(title, [(card, card.count) for card in cards])


def pile_shelf(title: str, view: View, kinds: Iterable[Kind]) -> Shelf:
    return Shelf(title, [(view.cards[kind], copies) for kind, copies in Counter(kinds).items()])


class Gallery(Zone[Sequence[Shelf]]):
    """As tall as its cards need."""

    DEFAULT_CSS = "Gallery { height: auto; }"

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max((area.bottom for area, _ in _lay_out(self.shown or (), width)), default=0)

    def draw(self, canvas: Canvas, shelves: Sequence[Shelf]) -> None:
        for area, thing in _lay_out(shelves, canvas.width):
            if isinstance(thing, str):
                canvas.paragraph(area, thing, "accent bold")
                continue
            card, copies = thing
            draw_card(canvas, area, card)
            if copies > 1:
                canvas.text(area.x + 1, area.y, f" ×{copies} ", "bold")


def _lay_out(
    shelves: Sequence[Shelf], width: int
) -> Iterator[tuple[Region, str | tuple[Card, int]]]:
    across, y = max(1, width // _CARD_WIDTH), 0
    left = max(0, width - across * _CARD_WIDTH) // 2
    for title, cards in shelves:
        heading = printable(title) + ("" if cards else ": none")
        lines = len(wrap(heading, width - left - 1))
        yield Region(left + 1, y + 1, width - left - 1, lines), heading
        y += 1 + lines
        for first in range(0, len(cards), across):
            row = cards[first : first + across]
            height = max(_height_of(card) for card, _ in row)
            for place, counted in enumerate(row):
                yield Region(left + place * _CARD_WIDTH, y, _CARD_WIDTH, height), counted
            y += height


def _height_of(card: Card) -> int:
    """The frame, the banner and the picture take six lines."""
    texts = rules_text(card), printable(card.flavour)
    return 6 + sum(len(wrap(text, _CARD_WIDTH - 2)) for text in texts if text)


class CardsPage(Reader):
    BINDINGS = [key("enter,i,d", "back")]

    def __init__(self, title: str, shelves: Sequence[Shelf]) -> None:
        super().__init__(GAME.title, {title: partial(Gallery, shelves)})


def piles_page(sight: ManifestSight) -> CardsPage:
    view = sight.view
    shelves = [
        pile_shelf("Your discards", view, view.discards[sight.seat]),
        pile_shelf("Their discards", view, view.discards[1 - sight.seat]),
    ]
    known = [pile_shelf("In their hand", view, hand)] if (hand := known_hand(sight)) else []
    return CardsPage("Cards off the map", known + shelves)

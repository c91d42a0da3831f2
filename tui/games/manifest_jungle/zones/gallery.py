"""Shows cards at full size in rows, for a deck's list, a unit's cards or the discard piles."""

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
from tui.games.manifest_jungle.figures import deck_of
from tui.games.manifest_jungle.seat_view import SeatView, known_hand
from tui.screens.rules import ReaderPage
from tui.widgets.bindings import key
from tui.widgets.zone import Zone

_CARD_WIDTH = 26


class CardGroup(NamedTuple):
    """A set of cards that the gallery shows under one heading."""

    title: str
    cards: Sequence[tuple[Card, int]]
    """The different cards in the group, each with its number of copies."""
    decks: Sequence[tuple[Card, ...]]
    """The decks from which the cards come."""


def deck_group(data: Data) -> CardGroup:
    """Return a group of all the cards in a deck, headed by its name and description."""
    deck, cards = read_deck(data)
    title = f"{deck.name}: {deck.about}" if deck.about else deck.name
    return CardGroup(title, [(card, card.count) for card in cards], [cards])


def pile_group(title: str, view: View, kinds: Iterable[Kind]) -> CardGroup:
    """Return a titled group of the given cards, with the copies of each kind counted."""
    cards = [(view.cards[kind], copies) for kind, copies in Counter(kinds).items()]
    return CardGroup(title, cards, [deck_of(view, 0), deck_of(view, 1)])


class Gallery(Zone[Sequence[CardGroup]]):
    """Shows groups of cards in rows, and grows as tall as they need."""

    DEFAULT_CSS = "Gallery { height: auto; }"

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return max((area.bottom for area, _ in _lay_out(self.shown or (), width)), default=0)

    def draw(self, canvas: Canvas, groups: Sequence[CardGroup]) -> None:
        for area, thing in _lay_out(groups, canvas.width):
            if isinstance(thing, str):
                canvas.paragraph(area, thing, "accent bold")
                continue
            card, copies = thing
            deck = next(deck for group in groups for deck in group.decks if card in deck)
            writing = draw_card(canvas, area, card, deck)
            canvas.text(area.x + 1, area.bottom - 1, f"×{copies}" * (copies > 1), writing)


def _lay_out(
    groups: Sequence[CardGroup], width: int
) -> Iterator[tuple[Region, str | tuple[Card, int]]]:
    """Yield the area of each heading and card, with the text, or the card and its count."""
    across, y = max(1, width // _CARD_WIDTH), 0
    left = max(0, width - across * _CARD_WIDTH) // 2
    for title, cards, _ in groups:
        heading = printable(title) + ("" if cards else ": none")
        lines = len(wrap(heading, width - left - 1))
        yield Region(left + 1, y + 1, width - left - 1, lines), heading
        y += 1 + lines
        for first in range(0, len(cards), across):
            row = cards[first : first + across]
            height = max(_height_of(card) for card, _ in row)
            for place, counted in enumerate(row):
                yield Region(left + place * _CARD_WIDTH, y, _CARD_WIDTH - 2, height), counted
            y += height + 1


def _height_of(card: Card) -> int:
    """Return the rows that a card needs: eight for its edges and picture, and more for its text."""
    texts = rules_text(card), printable(card.flavour)
    return 8 + sum(len(wrap(text, _CARD_WIDTH - 4)) for text in texts if text)


class CardsPage(ReaderPage):
    """A scrolling page that shows groups of cards at full size."""

    BINDINGS = [key("enter,i,d", "back")]

    def __init__(self, title: str, groups: Sequence[CardGroup]) -> None:
        super().__init__(GAME.title, {title: partial(Gallery, groups)})


def piles_page(seat_view: SeatView) -> CardsPage:
    """Return a page of the cards off the map: known enemy hand, discards and cards set aside."""
    view = seat_view.view
    groups = [
        pile_group("Your discards", view, view.discards[seat_view.seat]),
        pile_group("Their discards", view, view.discards[1 - seat_view.seat]),
    ]
    known = [pile_group("In their hand", view, hand)] if (hand := known_hand(seat_view)) else []
    aside = [pile_group("Tokens set aside", view, view.set_aside)] if view.set_aside else []
    return CardsPage("Cards off the map", known + groups + aside)

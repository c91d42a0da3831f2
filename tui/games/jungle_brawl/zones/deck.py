"""The zone that shows the deck and the discard pile."""

from collections import Counter

from textual.geometry import Region

from engine.games.jungle_brawl.cards import Card
from engine.games.jungle_brawl.powers import powers_of
from tui.drawing.canvas import Canvas
from tui.drawing.cards import draw_back, draw_body, draw_empty_slot, draw_window
from tui.drawing.cells import truncate, width_of
from tui.games.jungle_brawl.art import ink_of, picture_of
from tui.games.jungle_brawl.seat_view import SeatView
from tui.games.jungle_brawl.zones.felt import draw_felt
from tui.widgets.zone import Zone

_MAX_KINDS_IN_ONE_COLUMN = 7
"""The most kinds of card that can be listed in one column on the smallest screen."""
_STACK = Region(0, 0, 14, 7)


class DeckAndDiscards(Zone[SeatView]):
    """Shows the size of the deck, and how many copies of each card have been discarded.

    The bots count cards, so the player is given the same information.
    """

    def show(self, seat_view: SeatView) -> None:
        view = seat_view.view
        # The row of charms, and the line of peeked cards, each take a row from this zone.
        rows = len(view.cards) + bool(view.powers) + bool(powers_of(view.powers, view.seat).peek)
        self.set_class(rows > _MAX_KINDS_IN_ONE_COLUMN, "-many-cards")
        super().show(seat_view)

    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        draw_felt(canvas)
        view, kinds = seat_view.view, range(len(seat_view.view.cards))
        area = canvas.area.shrink((0, 1, 0, 0))
        peeks = bool(powers_of(view.powers, view.seat).peek)
        rows = len(kinds) + peeks
        has_stacks = area.width > 2 * _STACK.width and area.height > rows + _STACK.height
        needed = 1 + rows + has_stacks * _STACK.height
        area = area.shrink((max(0, area.height - needed) // 2, 0, 0, 0))
        if has_stacks:
            self._draw_stacks(canvas, area, seat_view)
            area = area.shrink((_STACK.height, 0, 0, 0))
        canvas.spans(0, area.y, [("Deck ", "muted"), (str(view.deck_size), "bold")])
        canvas.right(area.right, area.y, f"Discards {len(view.discards)}", "muted")
        area = area.shrink((1, 0, 0, 0))
        if peeks:
            self._draw_peeked(canvas, area, seat_view)
            area = area.shrink((1, 0, 0, 0))
        if len(kinds) <= area.height:
            self._draw_counts(canvas, area, seat_view, kinds)
            return
        rows, width = (len(kinds) + 1) // 2, (area.width - 1) // 2
        left = Region(0, area.y, width, rows)
        self._draw_counts(canvas, left, seat_view, kinds[:rows])
        canvas.fill(Region(width, area.y, 1, rows), "line", "│")
        self._draw_counts(canvas, left.translate((width + 1, 0)), seat_view, kinds[rows:])

    def _draw_peeked(self, canvas: Canvas, area: Region, seat_view: SeatView) -> None:
        """Name the cards at the top of the deck that a charm shows to the player."""
        cards = seat_view.view.cards
        peeked = [cards[kind] for kind in seat_view.view.peeked]
        x = canvas.text(0, area.y, "Next " if peeked else "Next comes a shuffle", "bold")
        fits = width_of(" ".join(card.name for card in peeked)) <= area.right - x
        room = area.width if fits else (area.right - x + 1) // max(1, len(peeked)) - 1
        for card in peeked:
            x = 1 + canvas.text(
                x, area.y, truncate(card.name, room), f"{ink_of(card, cards)} reverse"
            )

    def _draw_counts(self, canvas: Canvas, area: Region, seat_view: SeatView, kinds: range) -> None:
        """List each kind of card, with how many of its copies are in the discard pile."""
        cards, gone = seat_view.view.cards, Counter(seat_view.view.discards)
        digits = max(len(str(cards[kind].count)) for kind in kinds)
        for y, kind in enumerate(kinds, area.y):
            card = cards[kind]
            tally = f"{gone[kind]}/{card.count:<{digits}}"
            end = canvas.right(area.right, y, tally, "" if gone[kind] else "muted")
            canvas.text(area.x, y, card.name, ink_of(card, cards), end - area.x - 1)

    def _draw_stacks(self, canvas: Canvas, area: Region, seat_view: SeatView) -> None:
        """Draw the deck and the top discard, side by side. A peeked card lies face up."""
        view, deck = seat_view.view, _STACK.translate(area.offset)
        discards = deck.translate((area.width - deck.width - 1, 0))
        if view.peeked:
            _draw_face_up(canvas, deck, view.cards[view.peeked[0]], view.cards, dim=False)
        else:
            (draw_back if view.deck_size else draw_empty_slot)(canvas, deck)
        if view.discards:
            _draw_face_up(canvas, discards, view.cards[view.discards[-1]], view.cards, dim=True)
        else:
            draw_empty_slot(canvas, discards)


def _draw_face_up(
    canvas: Canvas, area: Region, card: Card, deck: tuple[Card, ...], dim: bool
) -> None:
    ink = ink_of(card, deck)
    draw_body(canvas, area, ink, dim=dim)
    draw_window(canvas, area.shrink((1, 1, 1, 1)), ink, picture_of(card, deck), dim)

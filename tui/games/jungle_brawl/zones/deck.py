"""The zone that shows the deck and the discard pile."""

from collections import Counter

from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.cards import draw_back, draw_body, draw_empty_slot, draw_window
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
        self.set_class(len(seat_view.view.cards) > _MAX_KINDS_IN_ONE_COLUMN, "-many-cards")
        super().show(seat_view)

    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        draw_felt(canvas)
        view, kinds = seat_view.view, range(len(seat_view.view.cards))
        area = canvas.area.shrink((0, 1, 0, 0))
        has_stacks = area.width > 2 * _STACK.width and area.height > len(kinds) + _STACK.height
        needed = 1 + len(kinds) + has_stacks * _STACK.height
        area = area.shrink((max(0, area.height - needed) // 2, 0, 0, 0))
        if has_stacks:
            self._draw_stacks(canvas, area, seat_view)
            area = area.shrink((_STACK.height, 0, 0, 0))
        canvas.spans(0, area.y, [("Deck ", "muted"), (str(view.deck_size), "bold")])
        canvas.right(area.right, area.y, f"Discards {len(view.discards)}", "muted")
        area = area.shrink((1, 0, 0, 0))
        if len(kinds) <= area.height:
            self._draw_counts(canvas, area, seat_view, kinds)
            return
        rows, width = (len(kinds) + 1) // 2, (area.width - 1) // 2
        left = Region(0, area.y, width, rows)
        self._draw_counts(canvas, left, seat_view, kinds[:rows])
        canvas.fill(Region(width, area.y, 1, rows), "line", "│")
        self._draw_counts(canvas, left.translate((width + 1, 0)), seat_view, kinds[rows:])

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
        """Draw the deck face down and the top discard face up, side by side."""
        view, deck = seat_view.view, _STACK.translate(area.offset)
        discards = deck.translate((area.width - deck.width - 1, 0))
        (draw_back if view.deck_size else draw_empty_slot)(canvas, deck)
        if not view.discards:
            draw_empty_slot(canvas, discards)
            return
        card = view.cards[view.discards[-1]]
        ink, picture = ink_of(card, view.cards), picture_of(card, view.cards)
        draw_body(canvas, discards, ink, dim=True)
        draw_window(canvas, discards.shrink((1, 1, 1, 1)), ink, picture, dim=True)

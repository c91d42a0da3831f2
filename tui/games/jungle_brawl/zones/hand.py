"""The player's hand."""

from textual.geometry import Region

from engine.games.jungle_brawl.cards import HAND_SIZE
from tui.drawing.canvas import DASHED, HEAVY, ROUND, Canvas
from tui.drawing.cells import truncate, width_of
from tui.games.jungle_brawl.art import draw_card
from tui.games.jungle_brawl.input.choices import card_move, card_preview
from tui.games.jungle_brawl.seat_view import SeatView
from tui.widgets.zone import Zone


class Hand(Zone[SeatView]):
    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        view = seat_view.view
        width = min(22, canvas.width // HAND_SIZE)
        for place in range(HAND_SIZE):
            area = Region(place * width, 0, width, canvas.height)
            if place >= len(view.hand):
                canvas.box(area, lines=DASHED)
                continue
            kind = view.hand[place]
            move = card_move(view, kind)
            legal = move in seat_view.moves
            ink = "muted" if seat_view.moves and not legal else ""
            inside = draw_card(canvas, area, view.cards[kind], HEAVY if legal else ROUND, ink)
            canvas.text(inside.x, 0, f" {place + 1} ", "accent reverse bold" if legal else "muted")
            if preview := card_preview(seat_view, kind):
                text = truncate(preview, inside.width)
                text = f" {text} " if width_of(text) + 2 <= inside.width else text
                canvas.centre(area, area.height - 1, text, "bold" if legal else "muted")
            canvas.clickable(area, move)

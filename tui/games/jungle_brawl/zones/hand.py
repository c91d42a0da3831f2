"""The zone that shows the player's hand."""

from textual.geometry import Region

from engine.games.jungle_brawl.powers import powers_of
from tui.drawing.canvas import HEAVY, ROUND, Canvas
from tui.drawing.cards import draw_empty_slot
from tui.drawing.scenery import WOOD
from tui.games.jungle_brawl.art import card_width, draw_card
from tui.games.jungle_brawl.input.choices import bonus_of, card_move, card_previews
from tui.games.jungle_brawl.seat_view import SeatView
from tui.widgets.curtain import draw_curtain
from tui.widgets.zone import Zone

_MIN_HEIGHT_TO_RAISE = 10
"""The least height of the zone at which the playable cards are raised by a row."""


class Hand(Zone[SeatView]):
    """Shows the player's cards, with those that can be played raised above the others."""

    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        if seat_view.is_concealed:
            draw_curtain(canvas, seat_view)
            return
        canvas.paint_over(canvas.area, WOOD)
        view, lift = seat_view.view, int(canvas.height >= _MIN_HEIGHT_TO_RAISE)
        height, own = canvas.height - lift, powers_of(view.powers, view.seat)
        step = min(card_width(height) + 4, canvas.width // own.hand_size)
        left = (canvas.width - own.hand_size * step + 1) // 2
        for place in range(own.hand_size):
            area = Region(left + place * step, lift, step - 1 - lift * (step > 19), height)
            if place >= len(view.hand):
                draw_empty_slot(canvas, area)
                continue
            kind = view.hand[place]
            move = card_move(view, kind)
            legal = move in seat_view.moves
            area = area.translate((0, -lift * legal))
            foot, dim = card_previews(seat_view, kind), bool(seat_view.moves) and not legal
            lines = HEAVY if legal else ROUND
            card, bonus, is_wild = view.cards[kind], bonus_of(view, kind), kind in own.wild
            draw_card(canvas, area, card, view.cards, foot, lines, dim, bonus, is_wild)
            key = "accent bold on background" if legal else "muted on background"
            canvas.text(
                area.x + 1, area.y + 1, f"[{place + 1}]" if legal else f" {place + 1} ", key
            )
            canvas.clickable(area, move)

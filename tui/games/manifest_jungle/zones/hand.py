"""The zones that show the player's hand, and what is known of the opponent's."""

from textual.geometry import Region

from engine.games.manifest_jungle import moves
from tui.drawing.canvas import DASHED, DOUBLE, HEAVY, ROUND, Canvas
from tui.drawing.scenery import WOOD
from tui.games.manifest_jungle.art import draw_banner, draw_card, ink_of, name_of, printed_power
from tui.games.manifest_jungle.input.model import InHand, TableModel
from tui.games.manifest_jungle.seat_view import SeatView, hand_of, known_hand
from tui.games.manifest_jungle.zones.scoreboard import PILES
from tui.widgets.zone import Zone


def opponent_hand_text(seat_view: SeatView) -> str:
    """Return "They hold …" with the opponent's cards that the player has seen, or "" if none."""
    names = ", ".join(name_of(seat_view.view.cards[kind]) for kind in known_hand(seat_view))
    return names and f"They hold {names}"


class OpponentHand(Zone[TableModel]):
    """Names the cards in the opponent's hand that the player has been shown."""

    def draw(self, canvas: Canvas, model: TableModel) -> None:
        seat_view = model.seat_view
        area = canvas.area.shrink((0, 0, 0, 1))
        canvas.paragraph(area, opponent_hand_text(seat_view), seat_view.ink(1 - seat_view.seat))
        canvas.clickable(area, PILES)


class Hand(Zone[TableModel]):
    """Shows the player's cards side by side, or as a list when there are too many for that."""

    def draw(self, canvas: Canvas, model: TableModel) -> None:
        seat_view, hand = model.seat_view, hand_of(model.seat_view.view)
        canvas.paint_over(canvas.area, WOOD)
        if not hand:
            inside = canvas.box(canvas.area.shrink((0, 1, 0, 0)), lines=DASHED)
            waits = seat_view.view.hand_sizes[seat_view.seat]
            text = "You see your hand once your general stands." if waits else "No cards in hand."
            canvas.centre(inside, (inside.height - 1) // 2, text, "muted")
            return
        playable = {move.card for move in seat_view.moves if move.verb in (moves.PLACE, moves.PLAY)}
        step = min(34 if canvas.height > 3 else 48, canvas.width // len(hand))
        for place, kind in enumerate(hand):
            card, digit = seat_view.view.cards[kind], (place + 1) % 10
            chosen, copies = kind == model.selection.card, seat_view.view.hand.count(kind)
            stack, is_playable = f" ×{copies}" if copies > 1 else "", kind in playable
            number = f"►{digit} " if chosen else f"[{digit}]" if is_playable else f" {digit} "
            if step >= (14 if canvas.pictures and canvas.height > 6 else 20):
                left = (canvas.width - step * len(hand) + 1) // 2
                area = Region(left + place * step, 0, step - 1, canvas.height)
                lines = DOUBLE if chosen else HEAVY if is_playable else ROUND
                draw_card(canvas, area, card, lines, not is_playable, number + stack)
            else:
                area = self._row(canvas, place, len(hand))
                name, face = name_of(card) + stack, area.shrink((0, 1, 0, 3))
                draw_banner(canvas, face, name, printed_power(card), ink_of(card), is_playable)
                canvas.text(area.x, area.y, number, "accent bold" if is_playable else "muted")
            canvas.clickable(area, InHand(place))

    def _row(self, canvas: Canvas, place: int, held: int) -> Region:
        """Return the area of the line for the card at index `place`, in a list of `held` cards."""
        rows = min(canvas.height, 4)
        column, row = divmod(place, rows)
        width = min(26, canvas.width // -(-held // rows))
        return Region(column * width, row * (1 + (canvas.height > 6)), width, 1)

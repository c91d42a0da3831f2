"""The zones that show the player's hand, and what is known of the opponent's."""

from collections.abc import Sequence
from functools import lru_cache

from textual.geometry import Region

from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.cards import Card
from tui.drawing.canvas import DASHED, DOUBLE, HEAVY, ROUND, Canvas
from tui.drawing.cells import width_of, wrap
from tui.drawing.scenery import WOOD
from tui.games.manifest_jungle.art import draw_card, draw_low_card, name_of, printed_power
from tui.games.manifest_jungle.brief_text import brief_text
from tui.games.manifest_jungle.figures import deck_of
from tui.games.manifest_jungle.input.model import InHand, TableModel
from tui.games.manifest_jungle.seat_view import SeatView, hand_of, known_hand
from tui.games.manifest_jungle.zones.scoreboard import PILES
from tui.widgets.curtain import draw_curtain
from tui.widgets.zone import Zone

_LOW_ROWS, _NARROWEST, _WIDEST = 3, 11, 33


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
    """Shows the player's cards side by side, each with what it does."""

    def draw(self, canvas: Canvas, model: TableModel) -> None:
        seat_view, hand = model.seat_view, hand_of(model.seat_view.view)
        if seat_view.is_concealed:
            draw_curtain(canvas, seat_view)
            return
        canvas.paint_over(canvas.area, WOOD)
        if not hand:
            inside = canvas.box(canvas.area.shrink((0, 1, 0, 0)), lines=DASHED)
            waits = seat_view.view.hand_sizes[seat_view.seat]
            text = "You see your hand once your general stands." if waits else "No cards in hand."
            canvas.centre(inside, (inside.height - 1) // 2, text, "muted")
            return
        playable = {move.card for move in seat_view.moves if move.verb in (moves.PLACE, moves.PLAY)}
        held, keys = [seat_view.view.cards[kind] for kind in hand], []
        for digit, kind in enumerate(hand, 1):
            chosen, copies = kind == model.selection.card, seat_view.view.hand.count(kind)
            number = f"►{digit} " if chosen else f"[{digit}]" if kind in playable else f" {digit} "
            gap = " " * (canvas.height <= _LOW_ROWS)
            keys.append(number + f" ×{copies}{gap}" * (copies > 1))
        if is_low := canvas.height <= _LOW_ROWS:
            widths = low_card_widths(held, keys, canvas.width)
        else:
            widths = [min(_WIDEST, canvas.width // len(hand) - 1)] * len(hand)
        x = (canvas.width - sum(widths) - len(widths) + 1) // 2
        for place, (kind, card, key) in enumerate(zip(hand, held, keys, strict=True)):
            area, chosen = Region(x, 0, widths[place], canvas.height), kind == model.selection.card
            if is_low:
                draw_low_card(canvas, area, card, key, kind in playable)
                for y in range(canvas.height if place else 0):  # Low cards have no frame.
                    canvas.text(x - 1, y, "│", "muted")
            else:
                lines = DOUBLE if chosen else HEAVY if kind in playable else ROUND
                deck = deck_of(seat_view.view, seat_view.seat)
                draw_card(canvas, area, card, deck, lines, kind not in playable, key)
            canvas.clickable(area, InHand(place))
            x = area.right + 1


def low_card_widths(held: Sequence[Card], keys: Sequence[str], room: int) -> list[int]:
    """Share the room among low cards: first for their brief texts, then names, and then evenly."""
    widths = [min(_NARROWEST, (room + 1) // len(held) - 1)] * len(held)
    spare = room - sum(widths) - len(held) + 1
    titles = (f"{key}{name_of(c)} {printed_power(c)}" for c, key in zip(held, keys, strict=True))
    for wanted in (
        [_width_for_text(card) for card in held],
        [width_of(title.rstrip()) for title in titles],
        [_WIDEST] * len(held),
    ):
        while spare > 0 and (short := [n for n, most in enumerate(wanted) if widths[n] < most]):
            widths[min(short, key=widths.__getitem__)] += 1
            spare -= 1
    return widths


@lru_cache(128)
def _width_for_text(card: Card) -> int:
    """Return the least width at which the card's brief text fits below its banner."""
    text = brief_text(card)
    widths = range(max(map(width_of, text.split())), _WIDEST)
    return next((each for each in widths if len(wrap(text, each)) < _LOW_ROWS), _WIDEST)

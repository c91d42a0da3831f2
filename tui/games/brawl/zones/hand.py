"""The panels at the bottom of the table: the player's top card, and both discard piles."""

from typing import NamedTuple

from textual.containers import Horizontal
from textual.geometry import Region

from engine.games.brawl.events import MOVE_KINDS
from engine.games.brawl.state import DEAL, DISCARD, FREE_DISCARDS, View, thaw_size
from engine.setup import Seat
from engine.text import count
from tui.drawing.canvas import HEAVY, ROUND, Canvas
from tui.drawing.cards import draw_back, draw_empty_slot
from tui.drawing.lettering import draw_big_text
from tui.drawing.palette import WHITE
from tui.drawing.scenery import WOOD
from tui.games.brawl.art import draw_card, draw_small_card
from tui.games.brawl.seat_view import SeatView
from tui.games.brawl.zones.display_state import FlipStage, ForSeat, HandState
from tui.games.brawl.zones.meters import STUNNED
from tui.widgets.curtain import draw_curtain
from tui.widgets.zone import Zone

DECK, PILE, RESUME = "deck", "pile", "resume"
"""The values that identify a click on the deck, the discard pile and the paused game's panel."""
_PILE_WIDTH = 20
_WIDTHS = {
    FlipStage.FACE_DOWN: 1.0,
    FlipStage.EDGE_ON: 0.2,
    FlipStage.NEARLY_UP: 1.0,
    FlipStage.FACE_UP: 1.0,
}
"""The share of its full width at which the card is drawn, at each stage of turning over."""


class TopCardModel(NamedTuple):
    """The data for drawing a person's top card."""

    hand: HandState
    countdown: int = 0
    is_stunned: bool = False


def _card_area(canvas: Canvas, share: float = 1.0, margin: int = 1) -> Region:
    """Paint the zone's wooden background, and return the area for a card in the middle of it.

    `share` is the fraction of a card's full width to use, and `margin` the least room beside it.
    """
    canvas.paint_over(canvas.area, WOOD)
    full = min(canvas.width - 2 * margin, 12 + 4 * canvas.height)
    width = full - 2 * round((1 - share) * full / 2)
    return Region((canvas.width - width) // 2, 0, width, canvas.height)


def _draw_pile(canvas: Canvas, area: Region, seat_view: SeatView, seat: Seat) -> Region:
    """Draw a face-down discard pile with its owner and its number of cards. Return its area."""
    size = seat_view.view.discard_sizes[seat]
    label = f"{'yours' if seat == seat_view.seat else 'theirs'} {size}"
    if seat_view.is_among_friends:  # A name would not fit, and its place says whose it is.
        label = count(size, "card")
    spare = max(0, area.width - _PILE_WIDTH) // 2  # A pile matters less than a card to play.
    area = area.shrink((0, spare, 0, spare))
    (draw_back if size else draw_empty_slot)(canvas, area)
    ink = WHITE if size and canvas.pictures else ""
    canvas.centre(area, 0, " discarded " if area.width > 12 else "discarded", ink)
    canvas.centre(area, area.height - 1, f" {label} ", f"{ink} bold")
    return area


def _own_pile_label(view: View) -> str:
    """Return the size of the player's discards, and how they stand with any Freeze lock."""
    seat, size = view.seat, view.discard_sizes[view.seat]
    added = thaw_size(view.rules, seat, 0) - thaw_size(view.rules, seat, size)
    if added and view.freeze_wait(seat):
        return f"{size}: Freeze lock +{added}"
    if view.rules.freeze_lock and seat == 0 and size <= FREE_DISCARDS:
        return f"{size}/{FREE_DISCARDS} free discards"
    return f"{size} discarded"


def _lines(hand: HandState, from_pile: bool) -> str:
    """Return the border of one of the person's two cards. It is heavy on the one to be played."""
    is_waiting = hand.is_in_a_duel and hand.seat_view.view.turn == 1 - hand.seat_view.seat
    return HEAVY if hand.from_pile == from_pile and not is_waiting else ROUND


class TopCard(Zone[TopCardModel]):
    """Shows the top card of the player's deck, which is the next to be played.

    The player's eyes are on this zone, so the countdown and the round's result show here too.
    """

    def draw(self, canvas: Canvas, model: TopCardModel) -> None:
        """Draw the top card of the player's deck, or else the countdown or the round's result."""
        hand, view = model.hand, model.hand.seat_view.view
        area = _card_area(canvas, _WIDTHS[hand.flip], margin=0)
        if view.round_over:
            verdicts = {None: ("DRAW", "accent"), view.seat: ("WON", "good")}
            verdict = verdicts.get(winner := view.results[-1].winner, ("LOST", "bad"))
            if winner is not None and hand.seat_view.is_among_friends and not hand.is_in_a_duel:
                verdict = f"{hand.seat_view.name(winner)} won", hand.seat_view.ink(winner)
            draw_big_text(canvas, canvas.area, *verdict)
            canvas.clickable(canvas.area, DEAL)
        elif hand.seat_view.is_concealed:
            draw_curtain(canvas, hand.seat_view, "card")
        elif model.countdown:
            draw_big_text(canvas, canvas.area, str(model.countdown), "accent")
        elif (card := view.card()) is None:
            draw_empty_slot(canvas, _card_area(canvas, margin=0), "deck empty")
        elif not hand.is_readable:
            draw_back(canvas, area)
            if model.is_stunned:
                canvas.centre(
                    canvas.area, area.height // 2, STUNNED, "bad bold reverse on background"
                )
        else:
            foot = "click to pick up" if hand.from_pile else "click to discard"
            if hand.is_in_a_duel or not hand.is_playing or hand.flip is not FlipStage.FACE_UP:
                foot = ""
            draw_card(canvas, area, card, _lines(hand, from_pile=False), foot)
            canvas.clickable(area, DECK)


class NextCard(Zone[SeatView]):
    """Shows the card under the top of the player's deck, if a charm lets them see it."""

    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        area = _card_area(canvas, margin=0).shrink((0, 0, 0, 1))
        if card := seat_view.view.next_card:
            draw_small_card(canvas, area, card, "next")
        else:
            draw_empty_slot(canvas, area, "no next")


class Discards(Zone[HandState]):
    """Shows the player's discard pile.

    If the rule set lets the top discard be played, a click selects that card.
    """

    def draw(self, canvas: Canvas, hand: HandState) -> None:
        """Draw the player's discard pile, with its top card face up if that may be played."""
        view, area = hand.seat_view.view, _card_area(canvas, margin=int(not hand.is_in_a_duel))
        if card := view.card(from_pile=True):
            draw_card(canvas, area, card, _lines(hand, from_pile=True), _own_pile_label(view))
            canvas.clickable(area, PILE)
        else:
            _draw_pile(canvas, area, hand.seat_view, view.seat)
            canvas.clickable(area, DISCARD)


class HandPanel(Horizontal):
    """Holds one person's discards and top card. In a duel, it says whose a click on them is."""

    def __init__(self, id: str) -> None:
        self._discards, self._top_card = Discards(), TopCard()
        self._owner: Seat | None = None
        super().__init__(self._discards, self._top_card, id=id)

    def show(self, hand: HandState, countdown: int, is_stunned: bool) -> None:
        self._owner = hand.seat_view.seat if hand.is_in_a_duel else None
        self._top_card.show(TopCardModel(hand, countdown, is_stunned))
        self._discards.show(HandState(hand.seat_view, hand.from_pile, hand.keys))
        self.set_class(hand.from_pile and hand.is_in_a_duel, "-from-pile")

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        if self._owner is not None:
            message.target = ForSeat(self._owner, message.target)


class OpponentCard(Zone[SeatView]):
    """Shows the opponent's discard pile, and any offer of theirs to end the round early.

    The top discard is face up if the rules make it public. If the opponent's cards are revealed, as
    after a game, the top card of their deck is shown instead.
    """

    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        """Draw the opponent's discard pile or revealed top card, and any offer to end the round."""
        view, opponent, area = seat_view.view, 1 - seat_view.seat, _card_area(canvas)
        pile, size, ink = (
            view.discards[opponent],
            view.discard_sizes[opponent],
            seat_view.ink(opponent),
        )
        if opponent in seat_view.revealed and (top := seat_view.revealed[opponent].top):
            draw_card(canvas, area, top, ROUND, "top card")
        elif pile:
            draw_card(canvas, area, pile[-1], ROUND, f"{size} discarded")
        else:
            area = _draw_pile(canvas, area, seat_view, opponent)
        moves = (e for e in reversed(seat_view.events) if e.kind in MOVE_KINDS)
        if size and next((e.kind for e in moves if e.facts["seat"] == opponent), "") == "discard":
            canvas.text(area.right, area.height // 2, "◄", f"{ink} bold")
        if view.offers[opponent] and not view.round_over:
            band = Region(0, min(2, area.height // 2), canvas.width, 1)
            canvas.fill(band, "warn reverse on background")
            words = "OFFERS TO STOP" if band.width >= 14 else "OFFERS A STOP"
            canvas.centre(band, 0, words, "warn bold reverse")


class PauseCover(Zone[bool]):
    """Hides the table while the clock is stopped."""

    def draw(self, canvas: Canvas, shown: bool) -> None:
        """Cover the table with a "PAUSED" notice that resumes on a click. `shown` is unused."""
        canvas.paint_over(canvas.area, WOOD)
        word, rest = canvas.area.split_horizontal(2 * canvas.height // 3)
        draw_big_text(canvas, word, "PAUSED", "accent", max_scale=2)
        canvas.centre(rest, 0, "The table is hidden while the clock is stopped.")
        canvas.clickable(canvas.area, RESUME)

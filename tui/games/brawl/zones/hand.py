"""Below the lanes: the top card, and the discards on either side of it."""

from typing import NamedTuple

from textual.geometry import Region

from engine.games.brawl.state import DEAL, DISCARD
from tui.drawing.canvas import DASHED, HEAVY, ROUND, Canvas
from tui.drawing.lettering import big_text
from tui.games.brawl.art import draw_card
from tui.games.brawl.seat_view import SeatView
from tui.games.brawl.zones.overlay import Flip
from tui.widgets.zone import Zone

DECK, PILE, RESUME = "deck", "pile", "resume"
_WIDTHS = {Flip.DOWN: 1.0, Flip.EDGE: 0.2, Flip.NEARLY: 0.8, Flip.UP: 1.0}


class HandModel(NamedTuple):
    """What `TopCard` and `Discards` are shown."""

    seat_view: SeatView
    from_pile: bool
    flip: Flip = Flip.UP
    countdown: int = 0
    playing: bool = False


def _card_area(canvas: Canvas, share: float = 1.0) -> Region:
    width = round(share * min(canvas.width - 2, 26) / 2) * 2
    return Region((canvas.width - width) // 2, 0, width, canvas.height)


class TopCard(Zone[HandModel]):
    """The card to be played. The player looks here, so the countdown and the result show here."""

    def draw(self, canvas: Canvas, model: HandModel) -> None:
        view, middle = model.seat_view.view, (canvas.height - 5) // 2
        area = _card_area(canvas, _WIDTHS[model.flip])
        if view.round_over:
            verdicts = {None: ("DRAW", "accent"), view.seat: ("WON", "good")}
            word, ink = verdicts.get(view.results[-1].winner, ("LOST", "bad"))
            canvas.picture(canvas.area, middle, big_text(word, 1), ink)
            canvas.clickable(canvas.area, DEAL)
        elif model.countdown:
            canvas.picture(canvas.area, middle, big_text(str(model.countdown), 3), "accent")
        elif view.top is None:
            inside = canvas.box(_card_area(canvas), lines=DASHED)
            canvas.centre(inside, inside.height // 2, "deck empty", "muted")
        elif model.flip in (Flip.DOWN, Flip.EDGE):
            canvas.fill(canvas.box(area), "line", "▒")
        else:
            draw_card(canvas, area, view.top, ROUND if model.from_pile else HEAVY)
            canvas.clickable(area, DECK)
            if model.playing and model.flip is Flip.UP:
                click = " click to pick up " if model.from_pile else " click to discard "
                canvas.centre(area, area.height - 1, click, "muted")


class Discards(Zone[HandModel]):
    """The player's discards. Under Colours rules the top one is playable: a click picks it up."""

    def draw(self, canvas: Canvas, model: HandModel) -> None:
        view, area = model.seat_view.view, _card_area(canvas)
        size = view.discard_sizes[view.seat]
        if card := view.card(from_pile=True):
            draw_card(canvas, area, card, HEAVY if model.from_pile else ROUND)
            canvas.clickable(area, PILE)
        else:
            inside = canvas.box(area, lines=DASHED)
            canvas.fill(inside, "line", "░" if size else " ")
            canvas.centre(inside, inside.height // 2, " your discards ", "muted")
            canvas.clickable(area, DISCARD)
        canvas.centre(area, area.height - 1, f" {size} discarded ", "muted")


class OpponentCard(Zone[SeatView]):
    """The opponent's top discard, if that is public; in a finished game, their top card."""

    def draw(self, canvas: Canvas, seat_view: SeatView) -> None:
        view, opponent, area = seat_view.view, 1 - seat_view.seat, _card_area(canvas)
        pile, name = view.discards[opponent], seat_view.name(opponent)
        caption = f"{view.discard_sizes[opponent]} discarded"
        if opponent in seat_view.revealed and (top := seat_view.revealed[opponent].top):
            draw_card(canvas, area, top, ROUND)
            caption = "top card"
        elif pile:
            draw_card(canvas, area, pile[-1], ROUND)
        else:
            inside = canvas.box(area, lines=ROUND if view.discard_sizes[opponent] else DASHED)
            canvas.fill(inside, "line", "░" if view.discard_sizes[opponent] else " ")
        moves = (e.kind for e in reversed(seat_view.events) if e.facts.get("seat") == opponent)
        just_now = view.discard_sizes[opponent] and next(moves, None) == "discard"
        canvas.centre(area, 0, f" {name} ", f"{seat_view.ink(opponent)} bold")
        canvas.centre(area, area.height - 1, f" {caption} ", "muted")
        if just_now:
            canvas.text(area.right, area.height // 2, "◄", f"{seat_view.ink(opponent)} bold")
        if view.offers[opponent] and not view.round_over:
            canvas.centre(area, area.height - 1, " OFFERS TO STOP ", "warn bold reverse")


class PauseCover(Zone[bool]):
    """Hides the table while the clock is stopped."""

    def draw(self, canvas: Canvas, shown: bool) -> None:
        top = canvas.height // 2 - 4
        canvas.picture(canvas.area, top, big_text("PAUSED"), "accent")
        canvas.centre(canvas.area, top + 7, "The table is hidden while the clock is stopped.")
        canvas.clickable(canvas.area, RESUME)

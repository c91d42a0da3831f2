"""Below the lanes: the top card, and the discards on either side of it."""

from typing import NamedTuple

from textual.geometry import Region

from engine.games.brawl.state import DEAL, DISCARD
from tui.drawing.canvas import DASHED, HEAVY, ROUND, Canvas
from tui.drawing.lettering import big
from tui.games.brawl.art import draw_card
from tui.games.brawl.cues import BrawlSight, Face
from tui.widgets.zone import Zone

DECK, PILE, RESUME = "deck", "pile", "resume"
_WIDTHS = {Face.DOWN: 1.0, Face.EDGE: 0.2, Face.NEARLY: 0.8, Face.UP: 1.0}


class Held(NamedTuple):
    sight: BrawlSight
    from_pile: bool
    face: Face = Face.UP
    countdown: int = 0
    playing: bool = False


def _card_area(canvas: Canvas, share: float = 1.0) -> Region:
    width = round(share * min(canvas.width - 2, 26) / 2) * 2
    return Region((canvas.width - width) // 2, 0, width, canvas.height)


class TopCard(Zone[Held]):
    """Where the player's eyes are, so the countdown and a round's verdict stand here too."""

    def draw(self, canvas: Canvas, held: Held) -> None:
        view, middle = held.sight.view, (canvas.height - 5) // 2
        area = _card_area(canvas, _WIDTHS[held.face])
        if view.round_over:
            verdicts = {None: ("DRAW", "accent"), view.seat: ("WON", "good")}
            word, ink = verdicts.get(view.results[-1].winner, ("LOST", "bad"))
            canvas.picture(canvas.area, middle, big(word, 1), ink)
            canvas.target(canvas.area, DEAL)
        elif held.countdown:
            canvas.picture(canvas.area, middle, big(str(held.countdown), 3), "accent")
        elif view.top is None:
            inside = canvas.box(_card_area(canvas), lines=DASHED)
            canvas.centre(inside, inside.height // 2, "deck empty", "muted")
        elif held.face in (Face.DOWN, Face.EDGE):
            canvas.fill(canvas.box(area), "line", "▒")
        else:
            draw_card(canvas, area, view.top, ROUND if held.from_pile else HEAVY)
            canvas.target(area, DECK)
            if held.playing and held.face is Face.UP:
                click = " click to pick up " if held.from_pile else " click to discard "
                canvas.centre(area, area.height - 1, click, "muted")


class Discards(Zone[Held]):
    """The player's own. Under Colours rules the top one can be played, so a click picks it up."""

    def draw(self, canvas: Canvas, held: Held) -> None:
        view, area = held.sight.view, _card_area(canvas)
        size = view.discard_sizes[view.seat]
        if card := view.card(from_pile=True):
            draw_card(canvas, area, card, HEAVY if held.from_pile else ROUND)
            canvas.target(area, PILE)
        else:
            inside = canvas.box(area, lines=DASHED)
            canvas.fill(inside, "line", "░" if size else " ")
            canvas.centre(inside, inside.height // 2, " your discards ", "muted")
            canvas.target(area, DISCARD)
        canvas.centre(area, area.height - 1, f" {size} discarded ", "muted")


class RivalCard(Zone[BrawlSight]):
    """The opponent's top discard, where that is public. A finished game shows its top card."""

    def draw(self, canvas: Canvas, sight: BrawlSight) -> None:
        view, rival, area = sight.view, 1 - sight.seat, _card_area(canvas)
        pile, name = view.discards[rival], sight.name(rival)
        caption = f"{view.discard_sizes[rival]} discarded"
        if rival in sight.revealed and (top := sight.revealed[rival].top):
            draw_card(canvas, area, top, ROUND)
            caption = "top card"
        elif pile:
            draw_card(canvas, area, pile[-1], ROUND)
        else:
            inside = canvas.box(area, lines=ROUND if view.discard_sizes[rival] else DASHED)
            canvas.fill(inside, "line", "░" if view.discard_sizes[rival] else " ")
        moves = (e.kind for e in reversed(sight.events) if e.facts.get("seat") == rival)
        just_now = view.discard_sizes[rival] and next(moves, None) == "discard"
        canvas.centre(area, 0, f" {name} ", f"{sight.ink(rival)} bold")
        canvas.centre(area, area.height - 1, f" {caption} ", "muted")
        if just_now:
            canvas.text(area.right, area.height // 2, "◄", f"{sight.ink(rival)} bold")
        if view.offers[rival] and not view.round_over:
            canvas.centre(area, area.height - 1, " OFFERS TO STOP ", "warn bold reverse")


class Curtain(Zone[bool]):
    """Hides the table while the clock is stopped."""

    def draw(self, canvas: Canvas, shown: bool) -> None:
        top = canvas.height // 2 - 4
        canvas.picture(canvas.area, top, big("PAUSED"), "accent")
        canvas.centre(canvas.area, top + 7, "The table is hidden while the clock is stopped.")
        canvas.target(canvas.area, RESUME)

"""A Base: its lane's name, who is winning it, and what its modifiers make of it."""

from textual.geometry import Region

from engine.games.brawl import cards
from engine.games.brawl.places import lane_name
from engine.games.brawl.scoring import leader
from engine.games.brawl.state import Base, Modifiers, View
from tui.drawing.canvas import DOUBLE, HEAVY, ROUND, Canvas
from tui.drawing.palette import mix
from tui.drawing.scenery import faded
from tui.games.brawl.seat_view import SeatView

BASE_HEIGHT = 5
_STONE, _ICE = faded("#8890a0", 0.45), "#a8d8f8"
_SHORT = {cards.DOUBLE: "DBL", cards.REVERSE: "REV"}


def draw_base(
    canvas: Canvas, area: Region, base: Base, seat_view: SeatView, takes_a_press: bool
) -> None:
    """In its leader's colour, pointing to that side. Ice or double lines mean frozen."""
    view, worth = seat_view.view, base.modifiers.worth
    seat = leader(view.rules, base)
    ink = "muted" if seat is None else seat_view.ink(seat)
    lines = DOUBLE if base.freeze else HEAVY if base.card.owner == view.seat else ROUND
    inside = canvas.box(area, f"{'blue' if base.freeze else ink} on background", lines)
    canvas.wash(area, _ICE if base.freeze else _STONE)
    face = ink if seat is None else f"{ink} reverse on background"
    if canvas.pictures:  # Dark, or it would pass for one more card of the stack.
        face = f"text on {mix(ink, 'background', 0.9 if seat is None else 0.68)}"
    canvas.fill(inside, face)
    name = lane_name(view.rules, base.lane)
    if takes_a_press:  # The lane's number is the key for the Base itself.
        name = name.replace(str(base.lane), f"[{base.lane}]")
    canvas.centre(inside, 0, name if worth == 1 else f"{name} ×{worth}", face)
    canvas.centre(inside, 1, _standing(view, base), f"bold {face}")
    if base.modifiers.in_force:
        canvas.centre(inside, 2, _effects(base.modifiers, inside.width), f"bold {face}")
    elif base.freeze:
        canvas.centre(inside, 2, "frozen", face)
    for y, side in ((0, 1 - view.seat), (area.height - 1, view.seat)):
        canvas.centre(
            area, y, f" {base.sides[side].hits} ", f"{seat_view.ink(side)} bold on background"
        )


def _standing(view: View, base: Base) -> str:
    """An arrow for each Base that it counts as, and the player's lead, allowing for a Reverse."""
    seat, modifiers = leader(view.rules, base), base.modifiers
    if not modifiers.worth:
        return "frozen" if base.freeze else "nobody's"
    if base.freeze or view.round_over:
        return "TIED" if seat is None else "WON" if seat == view.seat else "LOST"
    arrows = "" if seat is None else ("▼" if seat == view.seat else "▲") * modifiers.worth
    side = view.seat ^ modifiers.reversed
    lead = base.sides[side].hits - base.sides[1 - side].hits
    return f"{arrows} {lead:+}" if lead else f"{arrows} =".strip()


def _effects(modifiers: Modifiers, width: int) -> str:
    """Those that have an effect now: a covered Hold and a pair of Reverses have none."""
    effective = {
        cards.NULL: modifiers.worth == 0,
        cards.DOUBLE: modifiers.worth == 2,
        cards.REVERSE: modifiers.reversed,
        cards.HOLD: modifiers.held,
    }
    names = [name for name, has_effect in effective.items() if has_effect]
    if len(" ".join(names)) > width:
        names = [_SHORT.get(name, name) for name in names]
    return " ".join(names).upper() or "no effect"

"""Draws each seat's combo, dodges, hindrances and next card in the empty outer lanes."""

from textual.geometry import Region

from engine.games.brawl.placing import LEFT, RIGHT
from engine.games.brawl.state import View
from engine.setup import Seat
from tui.drawing.canvas import Canvas
from tui.games.brawl.art import ink_of, short_title

STUNNED = " ✶ STUNNED ✶ "


def draw_meters(
    canvas: Canvas, rows: list[Region], view: View, seat: Seat, lane: int, is_stunned: bool
) -> None:
    """Draw the seat's meters that belong in this lane. `rows` run outwards from the middle."""
    powers, lines = view.rules.powers[seat], []
    if lane == LEFT and powers.combo:
        if view.streaks[seat] >= powers.combo:
            lines.append((" COMBO ×2 ", "good bold reverse on background"))
        else:
            lines.append((f"combo {_pips(view.streaks[seat], powers.combo)}", "text"))
    if lane == LEFT and powers.dodges:
        lines.append((f"dodge {_pips(view.dodges[seat], powers.dodges)}", "text"))
    if lane == RIGHT and is_stunned and seat != view.seat and not view.round_over:
        lines.append((STUNNED, "bad bold reverse on background"))
    if lane == RIGHT and (wait := view.freeze_wait(seat)):
        lines.append((f"Freeze lock {wait}", "blue"))
    if lane == RIGHT and seat == view.seat and (card := view.next_card):
        lines.append((f"next {short_title(card)}", f"{ink_of(card)} bold"))
    for area, (text, ink) in zip(rows, lines, strict=False):
        canvas.centre(area, 0, text, ink)


def _pips(filled: int, total: int) -> str:
    return ("●" * filled).ljust(total, "○")

"""Draws the moves that the coach suggests over the map."""

from collections.abc import Sequence

from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import NOWHERE, Space
from engine.games.manifest_jungle.moves import Move
from engine.games.manifest_jungle.state import View
from engine.games.manifest_jungle.units import unit_at
from tui.drawing.palette import mix
from tui.games.manifest_jungle.labels import card_label, label_of
from tui.games.manifest_jungle.zones.grid import Grid, arrow

_INK = "accent bold"
_BADGE = "accent bold reverse on background"
_GHOST = mix("accent", "background", 0.75)


def draw_plan(grid: Grid, view: View, plan: Sequence[Move]) -> None:
    """Mark on the map a sequence of moves that the coach suggests.

    A unit that moves gets an arrow, a free space gets the label of the unit that will arrive there,
    and the target of an attack or a card gets a star.
    """

    canvas = grid.canvas

    def badge(space: Space, glyph: str) -> None:
        tile = grid.tile(space)
        y = tile.y if grid.has_figures else tile.bottom - 1
        canvas.text(tile.right - 1, y, glyph, _BADGE)

    def ghost(space: Space, name: str, glyph: str) -> None:
        if not unit_at(view, space):
            tile = grid.tile(space)
            canvas.fill(tile, f"on {_GHOST if canvas.pictures else 'line'}")
            canvas.centre(tile, tile.height // 2 - 1, name, _INK)
            canvas.centre(tile, tile.height // 2, glyph, _INK)

    for move in plan:
        if move.verb == moves.MOVE:
            unit = view.units[view.seat].get(move.unit)
            name = label_of(view, unit, grid.tile(move.to).width) if unit else ""
            ghost(move.to, name, "◇")
            badge(move.unit, arrow(move.unit, move.to))
        elif move.verb == moves.PLACE:
            ghost(move.to, card_label(view, move.card, grid.tile(move.to).width), "+")
            grid.draw_cursor(move.to, _INK)
        elif move.verb == moves.PORTAL:
            ghost(move.to, "(X)", "◎")
        elif move == moves.ROLL:
            grid.draw_cursor(view.portals[view.seat], _INK)
        elif move.target != NOWHERE:
            if move.to != NOWHERE:
                ghost(move.to, "", arrow(move.target, move.to))
            if move.unit != NOWHERE:
                badge(
                    move.unit, arrow(move.unit, move.target) if move.verb == moves.ATTACK else "*"
                )
            grid.draw_cursor(move.target, "bad bold" if move.verb == moves.ATTACK else _INK)
            badge(move.target, "*")

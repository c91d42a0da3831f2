"""Draws a thumbnail of a game of Manifest Jungle: the map, with a general on either side."""

from textual.geometry import Region

from engine.games.manifest_jungle.board import NOWHERE, SIDE, rank_and_row, side_of
from tui.drawing.canvas import Canvas
from tui.drawing.faces import OUT, in_mood
from tui.drawing.palette import WHITE
from tui.drawing.scenery import faded
from tui.drawing.sprites import Sprite, enlarged_to_fit
from tui.games.manifest_jungle.figures import figure_of
from tui.games.manifest_jungle.seat_view import SeatView
from tui.games.manifest_jungle.stages import Look


def draw_miniature(canvas: Canvas, area: Region, seat_view: SeatView) -> None:
    """Draw a small picture of the map and its units, with each side's general beside it."""
    view, outcome = seat_view.view, seat_view.outcome
    colours = {space: faded(Look().grounds[side_of(space)], 0.35) for space in view.board.spaces}
    colours |= dict.fromkeys(set(view.portals) - {NOWHERE}, WHITE)
    for seat, units in enumerate(view.units):
        colours |= dict.fromkeys(units, seat_view.ink(seat))
    size = max(1, min(2 * area.height // SIDE, (area.width - 20) // (2 * SIDE)))
    pixels = [["background"] * (2 * SIDE * size) for _ in range(SIDE * size)]
    for space, colour in colours.items():
        rank, row = rank_and_row(space)
        for line in pixels[row * size : (row + 1) * size]:
            line[rank * size : (rank + 1) * size] = [colour] * size
    canvas.sprite_in(area, Sprite(pixels))
    side = area._replace(width=(area.width - 2 * SIDE * size) // 2)
    for seat, faction in enumerate(view.factions):
        general = figure_of([view.cards[faction.general]], seat_view.ink(seat), left=bool(seat))
        general = in_mood(general, OUT) if outcome and seat not in outcome.winners else general
        place = side.translate((seat * (area.width - side.width), 0))
        canvas.sprite_in(place, enlarged_to_fit(general, side.width, 2 * side.height))

"""Draws what is on a space of the map: a unit, a portal or an affixed card.

An affixed card is an action card that stays on the ground, as cover, a hazard or a snare.
"""

from textual.geometry import Region

from engine.games.manifest_jungle import cards, moves
from engine.games.manifest_jungle.board import Space
from engine.games.manifest_jungle.state import Unit
from engine.games.manifest_jungle.units import power, unit_at
from tui.drawing.palette import BLACK
from tui.drawing.sprites import Sprite, coloured_in, enlarged_to_fit, sprite, tinted
from tui.games.manifest_jungle.figures import LARGE, SMALL, FigureSize, unit_figure
from tui.games.manifest_jungle.labels import label_of
from tui.games.manifest_jungle.seat_view import SeatView
from tui.games.manifest_jungle.zones.grid import Grid

ENEMY_MARK = "◄"
"""The mark on the opponent's pieces.

Lower-case labels are not enough, as some scripts lack them.
"""
RANGE_MARK, SPEED_MARK, _PORTAL_MARK = "↗", "≡", "◎"
_MARKS = {cards.COVER: "▲", cards.HAZARD: "≈", cards.SNARE: "×"}
_SIGNS = {cards.COVER: "+", cards.HAZARD: "-"}
_LARGE_PICTURES = {cards.COVER: "tent", cards.HAZARD: "pit", cards.SNARE: "web"}


def _size_for(tile: Region) -> FigureSize:
    """Return the size of unit sprite, `LARGE` or `SMALL`, that suits a map tile of this size."""
    return LARGE if tile.width >= 7 and tile.height >= 5 else SMALL


def _draw_standing(grid: Grid, tile: Region, figure: Sprite) -> None:
    """Draw a sprite standing at the bottom of the tile. A tall one overlaps the tile above."""
    if _size_for(tile) is LARGE:  # A small one has too few pixels to be enlarged.
        figure = enlarged_to_fit(figure, tile.width + 2, 2 * tile.height + 1)
    x = tile.x + (tile.width - figure.width + 1) // 2
    grid.canvas.sprite(x, tile.bottom - 1 - figure.height / 2, figure)


def draw_ground_picture(grid: Grid, seat_view: SeatView, space: Space) -> None:
    """Draw the picture of the portal, or of the card fixed to the ground, on a space.

    If a unit stands there, only tint the space in the colour of the portal's or card's owner.
    """
    view, tile = seat_view.view, grid.tile(space)
    size = _size_for(tile)
    if space in view.portals:
        seat, name = view.portals.index(space), "portal"
    else:
        seat, effect = view.affixed[space].seat, view.cards[view.affixed[space].card].effect
        name = _LARGE_PICTURES[effect] if size is LARGE else effect
    if unit_at(view, space):  # Behind a figure, a picture would only blur it.
        grid.highlight(space, seat_view.ink(seat), 0.5 if space in view.portals else 0.2)
    else:
        _draw_standing(grid, tile, coloured_in(sprite(size.sheet, name), seat_view.ink(seat)))


def draw_portal_frame(grid: Grid, seat_view: SeatView, space: Space) -> None:
    """Draw the posts of a portal on each side of the unit that hides it."""
    view, tile = seat_view.view, grid.tile(space)
    seat = view.portals.index(space)
    ink = f"{seat_view.ink(seat)} bold reverse on background"
    for x, top in ((tile.x - 1, "╔"), (tile.right, "╗")):
        grid.canvas.fill(Region(x, tile.y, 1, tile.height), ink, "║")
        grid.canvas.text(x, tile.y, top, ink)


def draw_ground_label(grid: Grid, seat_view: SeatView, space: Space) -> None:
    """Write the label of the portal, or of the card fixed to the ground, on a space with no unit.

    Such a card gets symbols and no name, so that it is never mistaken for a unit.
    """
    view = seat_view.view
    mark, ink = _ground_mark(seat_view, space)
    if space in view.portals:
        _write_on_ground(grid, space, ink, *_portal_label(space == view.portals[view.seat]))
        return
    seat, kind = view.affixed[space]
    card = view.cards[kind]
    amount = f"{_SIGNS[card.effect]}{card.amount}" if card.amount else ""
    lower = mark * grid.has_figures + amount + ENEMY_MARK * (seat != view.seat)
    _write_on_ground(grid, space, ink, mark * 3, lower)


def draw_empty_portal(grid: Grid, space: Space, ink: str, is_own: bool) -> None:
    """Draw a portal with its label, on a map that has no game yet."""
    tile = grid.tile(space)
    grid.canvas.erase_text(tile)
    if grid.has_figures:
        _draw_standing(grid, tile, coloured_in(sprite(_size_for(tile).sheet, "portal"), ink))
    _write_on_ground(grid, space, ink, *_portal_label(is_own))


def _portal_label(is_own: bool) -> tuple[str, str]:
    return f"({_PORTAL_MARK})", "(H)" if is_own else "(X)"


def _write_on_ground(grid: Grid, space: Space, ink: str, upper: str, lower: str) -> None:
    """Write two lines on a space. The upper one stands in for a picture on a small map."""
    canvas, tile = grid.canvas, grid.tile(space)
    canvas.erase_text(tile)
    if grid.has_figures:
        canvas.centre(tile, tile.height - 1, lower, f"{ink} bold on background")
    else:
        paper = f"{ink} bold on {'surface' if canvas.pictures else 'panel'}"
        canvas.fill(tile, paper)
        canvas.centre(tile, tile.height // 2 - 1, upper, paper)
        canvas.centre(tile, tile.height // 2, lower, paper)


def _ground_mark(seat_view: SeatView, space: Space) -> tuple[str, str]:
    """Return the symbol and colour of the portal or the card fixed to a space, or ("", "")."""
    view = seat_view.view
    if space in view.portals:
        return _PORTAL_MARK, seat_view.ink(view.portals.index(space))
    if space in view.affixed:
        seat, kind = view.affixed[space]
        return _MARKS[view.cards[kind].effect], seat_view.ink(seat)
    return "", ""


def draw_figure(grid: Grid, tile: Region, seat_view: SeatView, unit: Unit) -> None:
    """Draw the unit's sprite on the tile, darkened if the unit has already acted in this phase."""
    figure = unit_figure(
        seat_view.view, unit, seat_view.ink(unit.seat), _size_for(tile), left=unit.seat == 1
    )
    # A small sprite is hard to see on bright ground.
    if _size_for(tile) is SMALL:
        grid.canvas.shade(tile, share=0.45)
    _draw_standing(
        grid, tile, tinted(figure, BLACK, 0.35) if _has_acted(seat_view, unit) else figure
    )


def draw_unit_label(
    grid: Grid,
    tile: Region,
    seat_view: SeatView,
    space: Space,
    unit: Unit,
    status: str,
    chosen: bool,
) -> None:
    """Write a unit's label and power on its map tile, with its symbols round them.

    They are for any portal or card on the ground under it, its range, its speed, and its `status`.
    """
    view, canvas, ink = seat_view.view, grid.canvas, seat_view.ink(unit.seat)
    now = power(view, unit, space)
    figure = "text" if now == unit.traits.power else "good" if now > unit.traits.power else "bad"
    plate = f"{ink} bold{'' if _has_acted(seat_view, unit) else ' reverse'} on background"
    paper = "background" if canvas.pictures else "panel"
    body = f"{ink} bold{' reverse' * chosen} on {paper}"
    strength = body if chosen else f"{figure} bold on {paper}"
    if grid.has_figures:
        row = Region(tile.x, tile.bottom - 1, tile.width, 1)
        number = f"{now:^3}" if tile.width > 7 else str(now)
        name = row.shrink((0, len(number), 0, 0))
        canvas.text(name.right, row.y, number, "accent bold reverse" if chosen else strength)
    else:
        name = tile._replace(height=1)
        canvas.fill(tile, body)
        canvas.centre(tile, 1, str(now), strength)
    canvas.fill(name, plate)
    canvas.centre(name, 0, label_of(view, unit, name.width), plate)
    mark, mark_ink = _ground_mark(seat_view, space)
    marks = [(mark, f"{mark_ink} bold reverse on background")] * bool(mark)
    for glyph, amount in ((RANGE_MARK, unit.traits.range), (SPEED_MARK, unit.traits.steps)):
        number = str(amount) * (grid.has_figures and (tile.width > 6 or amount > 2))
        marks += [
            (glyph + number, body if chosen and not grid.has_figures else f"accent on {paper}")
        ] * (amount > 1)
    if grid.has_figures:
        places = [(tile.x, y) for y in range(tile.y, tile.bottom - 1)]
        if status != ENEMY_MARK or not label_of(view, unit, name.width).islower():
            canvas.text(tile.right - 1, tile.y, status, body)
    else:  # What does not fit beside the power goes in the gaps between the tiles.
        is_crowded = tile.height == 2 and len(str(now)) > tile.width - 2
        columns = (tile.x, tile.right - 1, tile.right, tile.x - 1)[is_crowded:]
        places = [(x, tile.bottom - 1) for x in columns]
        marks = [*(marks or [("", "")]), (status, body)]
    for (x, y), (text, text_ink) in zip(places, marks, strict=False):
        canvas.text(x, y, text, text_ink)


def _has_acted(seat_view: SeatView, unit: Unit) -> bool:
    """Return whether the unit is the player's, and has already moved or attacked in this phase."""
    view = seat_view.view
    done = {moves.MOVEMENT: view.moved, moves.COMBAT: view.attacked}.get(view.phase, frozenset())
    return unit.seat == view.seat == view.active and unit.id in done

"""The map, and all that stands on it."""

from collections.abc import Iterator

from textual.geometry import Region

from engine.events import Event
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import GRID, NOWHERE, Space
from engine.games.manifest_jungle.state import Unit
from engine.games.manifest_jungle.units import is_held, power, unit_at
from tui.drawing.canvas import Canvas
from tui.games.manifest_jungle.art import GROUND_MARKS, clip, in_case, short_name, tag_of
from tui.games.manifest_jungle.input.cursor import GO_HOME, MARCH, targets
from tui.games.manifest_jungle.input.marching import goal_of, route
from tui.games.manifest_jungle.input.model import OnSpace, TableModel
from tui.games.manifest_jungle.seat_view import SeatView
from tui.games.manifest_jungle.zones.grid import Grid, arrow
from tui.games.manifest_jungle.zones.plan import draw_plan
from tui.widgets.zone import Zone


class Board(Zone[TableModel]):
    def show(self, model: TableModel) -> None:
        is_new = self.shown is None or self.shown.seat_view is not model.seat_view
        super().show(model)
        if is_new and any(event.kind == "move" for event in model.seat_view.new_events):
            self.start_animation(0.12)

    def draw(self, canvas: Canvas, model: TableModel) -> None:
        grid, seat_view, selection = Grid(canvas), model.seat_view, model.selection
        view, legal = seat_view.view, targets(seat_view, selection.draft)
        grid.draw_frame()
        for space in GRID:
            canvas.clickable(grid.click_area(space), OnSpace(space))
        grid.draw_land(view.board.spaces, legal)
        if not model.plan:
            _draw_trails(grid, seat_view)
        _draw_route(grid, model)
        for space in {*view.portals, *view.affixed} - {NOWHERE}:
            if not unit_at(view, space):
                _draw_ground_feature(canvas, grid.tile(space), seat_view, space)
        came_from = {
            e.facts["to"]: e.facts["from"] for e in seat_view.new_events if e.kind == "move"
        }
        walked = {e.facts["unit"] for e in _their_last_turn(seat_view) if e.kind == "move"}
        for space, unit in (*view.units[0].items(), *view.units[1].items()):
            tile = grid.tile(space)
            back = grid.tile(came_from.get(space, space)).offset - tile.offset
            tile = tile.translate(back * (1 - self.animation_progress))
            _draw_unit(canvas, tile, model, unit, space, _status_mark(model, unit, space, walked))
        for space in legal:
            if unit_at(view, space) or space in (*view.portals, *view.affixed):
                canvas.text(grid.tile(space).x - 1, grid.tile(space).y, "►", "accent bold")
            else:
                grid.mark(space, "●", "accent")
        draw_plan(canvas, grid, view, model.plan)
        if view.clash:
            for space in {view.clash.attacker, view.clash.defender} - {NOWHERE}:
                grid.draw_cursor(space, "bad bold")
        if selection.cursor != NOWHERE:
            grid.draw_cursor(selection.cursor)


def _their_last_turn(seat_view: SeatView) -> Iterator[Event]:
    """Everything since the opponent's last turn began, the newest first."""
    for event in reversed(seat_view.events):
        if event.kind == "turn" and event.facts["seat"] != seat_view.seat:
            return
        yield event


def _draw_trails(grid: Grid, seat_view: SeatView) -> None:
    """An arrow on each space that an enemy left, and a cross where a unit fell."""
    for event in reversed(list(_their_last_turn(seat_view))):
        facts = event.facts
        if event.kind == "discard":
            grid.mark(facts["space"], "†", f"{seat_view.ink(facts['seat'])} bold")
        elif event.kind == "move" and facts["seat"] != seat_view.seat:
            glyph = arrow(facts["from"], facts["to"])
            grid.mark(facts["from"], glyph, f"{seat_view.ink(facts['seat'])} bold")


def _draw_route(grid: Grid, model: TableModel) -> None:
    """Marks the way that the chosen unit is going, or would go if sent to the cursor."""
    seat_view, selection = model.seat_view, model.selection
    if not selection.draft or selection.draft.verb != moves.MOVE:
        return
    goal = goal_of(
        model.orders, seat_view.view.units[seat_view.seat][selection.unit], selection.unit
    )
    if (intent := model.intent) and intent.label in (MARCH, GO_HOME):
        goal = intent.move.to
    if goal != NOWHERE:
        for space in route(seat_view.view, model.orders, selection.unit, goal):
            grid.mark(space, "◇" if space == goal else "○", seat_view.ink(seat_view.seat))


def _ground_feature(seat_view: SeatView, space: Space) -> tuple[str, str, str]:
    """The name, mark and ink of the portal or affixed card on a space."""
    view = seat_view.view
    if space in view.portals:
        seat = view.portals.index(space)
        return "(H)" if seat == seat_view.seat else "(X)", "◎", seat_view.ink(seat)
    if space in view.affixed:
        seat, kind = view.affixed[space]
        card = view.cards[kind]
        name = in_case(short_name(card), seat == seat_view.seat)
        return name, GROUND_MARKS[card.effect], seat_view.ink(seat)
    return "", "", ""


def _draw_ground_feature(canvas: Canvas, tile: Region, seat_view: SeatView, space: Space) -> None:
    name, mark, ink = _ground_feature(seat_view, space)
    is_portal = space in seat_view.view.portals
    canvas.fill(tile)
    if is_portal and tile.height > 2:
        canvas.centre(canvas.box(tile, f"{ink} bold", "╔╗╚╝═║"), 0, name, f"{ink} bold")
    else:
        canvas.centre(tile, 0, clip(name, tile.width), f"{ink} bold" if is_portal else ink)
        canvas.centre(tile, 1, f"({mark})" if is_portal else mark, f"{ink} bold")


def _status_mark(model: TableModel, unit: Unit, space: Space, walked: set[int]) -> str:
    if is_held(model.seat_view.view, unit):
        return "!"
    if unit.seat != model.seat_view.seat:  # Not every script has capitals to tell the sides by.
        return "«" if unit.id in walked else "◄"
    return "" if goal_of(model.orders, unit, space) == NOWHERE else "»"


def _draw_unit(
    canvas: Canvas, tile: Region, model: TableModel, unit: Unit, space: Space, status: str
) -> None:
    """Draws its name over its power, with the ground's mark to the left and its status right."""
    seat_view, view = model.seat_view, model.seat_view.view
    own, ink = unit.seat == seat_view.seat, seat_view.ink(unit.seat)
    done = {moves.MOVEMENT: view.moved, moves.COMBAT: view.attacked}.get(view.phase, frozenset())
    spent = own and view.active == seat_view.seat and unit.id in done
    body = " reverse" if space == model.selection.unit else ""
    banner = f"{ink} bold" if spent else f"{ink} bold reverse"
    canvas.fill(tile, f"{ink}{body} on panel")
    canvas.fill(Region(*tile.offset, tile.width, 1), banner)
    canvas.centre(tile, 0, tag_of(view, unit, tile.width), banner)
    _, mark, mark_ink = _ground_feature(seat_view, space)
    if mark:
        canvas.text(tile.x, tile.bottom - 1, mark, f"{mark_ink} bold{'' if body else ' reverse'}")
    canvas.right(tile.right, tile.bottom - 1, status, f"{ink} bold{body}")
    now = power(view, unit, space)
    change = ink if body else "good" if now > unit.traits.power else "bad"
    figure = change if body or now != unit.traits.power else "text"
    canvas.centre(tile, 1, str(now), f"{figure} bold{body}")

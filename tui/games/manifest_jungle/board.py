"""The map, and all that stands on it."""

from collections.abc import Iterator

from textual.geometry import Region

from engine.events import Event
from engine.games.manifest_jungle import moves
from engine.games.manifest_jungle.board import GRID, NOWHERE, Space, rank_and_row
from engine.games.manifest_jungle.state import Unit
from engine.games.manifest_jungle.units import is_held, power, unit_at
from tui.drawing.canvas import Canvas
from tui.games.manifest_jungle.art import GROUND_MARKS, clip, in_case, short_name, tag_of
from tui.games.manifest_jungle.grid import Grid
from tui.games.manifest_jungle.marching import goal_of, route
from tui.games.manifest_jungle.pointing import GO_HOME, MARCH, ManifestSight, targets
from tui.games.manifest_jungle.scene import OnSpace, Scene
from tui.widgets.zone import Zone

_HEADINGS = ("↖↑↗", "←·→", "↙↓↘")


class Board(Zone[Scene]):
    def show(self, scene: Scene) -> None:
        is_news = self.shown is None or self.shown.sight is not scene.sight
        super().show(scene)
        if is_news and any(event.kind == "move" for event in scene.sight.fresh):
            self.set_in_motion(0.12)

    def draw(self, canvas: Canvas, scene: Scene) -> None:
        grid, sight, focus = Grid(canvas), scene.sight, scene.focus
        view, legal = sight.view, targets(sight, focus.draft)
        grid.draw_frame()
        for space in GRID:
            canvas.target(grid.reach(space), OnSpace(space))
        grid.draw_land(view.board.spaces, legal)
        _draw_trails(grid, sight)
        _draw_route(grid, scene)
        for space in {*view.portals, *view.affixed} - {NOWHERE}:
            if not unit_at(view, space):
                _draw_fixture(canvas, grid.tile(space), sight, space)
        came_from = {e.facts["to"]: e.facts["from"] for e in sight.fresh if e.kind == "move"}
        walked = {e.facts["unit"] for e in _their_last_turn(sight) if e.kind == "move"}
        for space, unit in (*view.units[0].items(), *view.units[1].items()):
            tile = grid.tile(space)
            back = grid.tile(came_from.get(space, space)).offset - tile.offset
            tile = tile.translate(back * (1 - self.motion))
            _draw_unit(canvas, tile, scene, unit, space, _state(scene, unit, space, walked))
        for space in legal:
            if unit_at(view, space) or space in (*view.portals, *view.affixed):
                canvas.text(grid.tile(space).x - 1, grid.tile(space).y, "►", "accent bold")
            else:
                grid.mark(space, "●", "accent")
        if view.clash:
            for space in {view.clash.attacker, view.clash.defender} - {NOWHERE}:
                grid.draw_cursor(space, "bad bold")
        if focus.cursor != NOWHERE:
            grid.draw_cursor(focus.cursor)


def _their_last_turn(sight: ManifestSight) -> Iterator[Event]:
    """Everything since the opponent's last turn began, the newest first."""
    for event in reversed(sight.events):
        if event.kind == "turn" and event.facts["seat"] != sight.seat:
            return
        yield event


def _draw_trails(grid: Grid, sight: ManifestSight) -> None:
    """An arrow on each space that an enemy left, and a cross where a unit fell."""
    for event in reversed(list(_their_last_turn(sight))):
        facts = event.facts
        if event.kind == "discard":
            grid.mark(facts["space"], "†", f"{sight.ink(facts['seat'])} bold")
        elif event.kind == "move" and facts["seat"] != sight.seat:
            start, end = rank_and_row(facts["from"]), rank_and_row(facts["to"])
            across, down = (1 + (b > a) - (b < a) for a, b in zip(start, end, strict=True))
            grid.mark(facts["from"], _HEADINGS[down][across], f"{sight.ink(facts['seat'])} bold")


def _draw_route(grid: Grid, scene: Scene) -> None:
    """The way that the chosen unit is going, or would go if sent to the cursor."""
    sight, focus = scene.sight, scene.focus
    if not focus.draft or focus.draft.verb != moves.MOVE:
        return
    goal = goal_of(scene.orders, sight.view.units[sight.seat][focus.unit], focus.unit)
    if (meant := scene.intent) and meant.label in (MARCH, GO_HOME):
        goal = meant.move.to
    if goal != NOWHERE:
        for space in route(sight.view, scene.orders, focus.unit, goal):
            grid.mark(space, "◇" if space == goal else "○", sight.ink(sight.seat))


def _fixture(sight: ManifestSight, space: Space) -> tuple[str, str, str]:
    """The name, mark and ink of the portal or affixed card on a space."""
    view = sight.view
    if space in view.portals:
        seat = view.portals.index(space)
        return "(H)" if seat == sight.seat else "(X)", "◎", sight.ink(seat)
    if space in view.affixed:
        seat, kind = view.affixed[space]
        card = view.cards[kind]
        name = in_case(short_name(card), seat == sight.seat)
        return name, GROUND_MARKS[card.effect], sight.ink(seat)
    return "", "", ""


def _draw_fixture(canvas: Canvas, tile: Region, sight: ManifestSight, space: Space) -> None:
    name, mark, ink = _fixture(sight, space)
    is_portal = space in sight.view.portals
    canvas.fill(tile)
    if is_portal and tile.height > 2:
        canvas.centre(canvas.box(tile, f"{ink} bold", "╔╗╚╝═║"), 0, name, f"{ink} bold")
    else:
        canvas.centre(tile, 0, clip(name, tile.width), f"{ink} bold" if is_portal else ink)
        canvas.centre(tile, 1, f"({mark})" if is_portal else mark, f"{ink} bold")


def _state(scene: Scene, unit: Unit, space: Space, walked: set[int]) -> str:
    if is_held(scene.sight.view, unit):
        return "!"
    if unit.seat != scene.sight.seat:  # Not every script has capitals to tell the sides by.
        return "«" if unit.id in walked else "◄"
    return "" if goal_of(scene.orders, unit, space) == NOWHERE else "»"


def _draw_unit(
    canvas: Canvas, tile: Region, scene: Scene, unit: Unit, space: Space, state: str
) -> None:
    """Its name over its power, with what lies beneath to the left and its state to the right."""
    sight, view = scene.sight, scene.sight.view
    own, ink = unit.seat == sight.seat, sight.ink(unit.seat)
    done = {moves.MOVEMENT: view.moved, moves.COMBAT: view.attacked}.get(view.phase, frozenset())
    spent = own and view.active == sight.seat and unit.id in done
    body = " reverse" if space == scene.focus.unit else ""
    banner = f"{ink} bold" if spent else f"{ink} bold reverse"
    canvas.fill(tile, f"{ink}{body} on panel")
    canvas.fill(Region(*tile.offset, tile.width, 1), banner)
    canvas.centre(tile, 0, tag_of(view, unit, tile.width), banner)
    _, mark, mark_ink = _fixture(sight, space)
    if mark:
        canvas.text(tile.x, tile.bottom - 1, mark, f"{mark_ink} bold{'' if body else ' reverse'}")
    canvas.right(tile.right, tile.bottom - 1, state, f"{ink} bold{body}")
    now = power(view, unit, space)
    change = ink if body else "good" if now > unit.traits.power else "bad"
    figure = change if body or now != unit.traits.power else "text"
    canvas.centre(tile, 1, str(now), f"{figure} bold{body}")

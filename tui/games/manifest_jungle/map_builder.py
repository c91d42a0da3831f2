"""The map builder: the player's half, made before the deal (M1 to M4)."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.geometry import Region
from textual.message import Message

from ai.games.manifest_jungle.heuristics.map_building import build, draw_lot
from engine.errors import CardJungleError
from engine.games.manifest_jungle import maps
from engine.games.manifest_jungle.board import SIDE, Space, mirror, space_at
from engine.games.manifest_jungle.game import GAME
from engine.games.manifest_jungle.mapmaker import make_half
from engine.games.manifest_jungle.maps import Half, MapCheck
from engine.match import Match
from engine.setup import Setup
from saves.record import Record
from tui.drawing.canvas import Canvas
from tui.game_ui import GameUI
from tui.games.manifest_jungle.input.cursor import shifted
from tui.games.manifest_jungle.input.keys import CURSOR_KEYS
from tui.games.manifest_jungle.input.model import OnSpace
from tui.games.manifest_jungle.settings import last_map
from tui.games.manifest_jungle.zones.grid import Grid
from tui.screens.page import Page
from tui.screens.rules import RulesPage
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import InkedText, Paragraph, Title
from tui.widgets.zone import Zone

_LAST = "last"
_PRESETS = {
    "compact": ("Clearing", "A ragged clearing, for a brisk game."),
    "maze": ("Maze", "Narrow ways, where one unit can hold up many."),
    "fortress": ("Fortress", "A keep behind a wall with few gates."),
    "open": ("Open ground", "Nothing to hide behind: numbers and speed count."),
    _LAST: ("Your last map", "The half that you played with last time."),
}


class BuilderModel(NamedTuple):
    """What `MapEditor` and `PresetList` are shown."""

    half: Half
    other: Half | None
    cursor: Space
    preset: str
    """Empty once the half has been edited."""
    presets: tuple[str, ...]


class MapEditor(Zone[BuilderModel]):
    """Shows both halves. A click adds or removes a space, and a drag every space it crosses."""

    @dataclass
    class Painted(Message):
        """The mouse was pressed on a space, which `begins` a drag, or dragged over it."""

        space: Space
        begins: bool

    _dragging = False

    def draw(self, canvas: Canvas, model: BuilderModel) -> None:
        grid = Grid(canvas)
        grid.draw_frame()
        grid.draw_land(model.half | {mirror(space) for space in model.other or ()})
        for space in maps.AREA:
            canvas.clickable(grid.click_area(space), OnSpace(space))
            if space in model.half:
                grid.mark(space, "■", "cyan")
        for space in model.other or ():
            grid.mark(mirror(space), "□", "orange")
        for space in maps.crossings(model.half, model.other):
            tile = grid.tile(space)
            canvas.text(tile.right, tile.y + (tile.height - 1) // 2, "══", "good bold")
        if model.other is None:
            far = grid.tile(space_at(SIDE + 1, 2)).union(grid.tile(space_at(2 * SIDE - 2, 5)))
            text = "You build first. They will see your half, and fit theirs to it."
            canvas.paragraph(far, text, "muted", centred=True)
        grid.draw_cursor(model.cursor)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._dragging = self.target_at(event) is not None
        self._paint(event, begins=True)

    def on_mouse_up(self) -> None:
        self._dragging = False

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button and self._dragging:
            self._paint(event, begins=False)

    def _paint(self, event: events.MouseEvent, begins: bool) -> None:
        if isinstance(target := self.target_at(event), OnSpace):
            self.post_message(self.Painted(target.space, begins))


class PresetList(Zone[BuilderModel]):
    def draw(self, canvas: Canvas, model: BuilderModel) -> None:
        inside = canvas.box(Region(0, 1, canvas.width, len(model.presets) + 2), title="Presets")
        for number, preset in enumerate(model.presets):
            row, chosen = Region(1, inside.y + number, inside.width, 1), preset == model.preset
            canvas.fill(row, "on panel" if chosen else "")
            spans = [(f"{'►' if chosen else ' '}{number + 1} ", "accent bold")]
            canvas.spans(row.x, row.y, [*spans, (_PRESETS[preset][0], "bold" if chosen else "")])
            canvas.clickable(row, preset)
        about = _PRESETS[model.preset][1] if model.preset else "A half of your own making."
        canvas.paragraph(canvas.area.shrink((inside.bottom + 1, 1, 0, 1)), about, "muted")


class MapBuilderPage(Page):
    DEFAULT_CSS = """
    MapBuilderPage #editor { height: 1fr; }
    MapBuilderPage MapEditor { width: 1fr; height: 100%; }
    MapBuilderPage PresetList { width: 20; height: 100%; }
    MapBuilderPage #check { height: 2; }
    """
    BINDINGS = [
        *CURSOR_KEYS,
        key("enter", "accept", "accept"),
        key("r", "reroll", "reroll"),
        key("1,ampersand", "preset(0)"),
        key("2,é", "preset(1)"),
        key("3,quotation_mark", "preset(2)"),
        key("4,apostrophe", "preset(3)"),
        key("5,left_parenthesis", "preset(4)"),
        key("space", "flip", "add or remove"),
        key("c", "clear", "clear"),
        key("question_mark", "rules", "rules"),
    ]

    def __init__(self, ui: GameUI, setup: Setup, seed: int) -> None:
        """Maps already in the setup are those of the last game, and are dropped."""
        super().__init__()
        self._ui = ui
        self._seed = seed
        self._rng = Random(f"{seed}/table")
        self._seat = setup.human or 0
        self._setup = draw_lot(Setup(setup.players, setup.decks), self._rng)
        if maps.builder_of(self._setup) != self._seat:
            self._setup = build(self._setup, 1 - self._seat, self._rng)
        self._other = maps.half_of(self._setup, 1 - self._seat)
        self._needed = maps.spaces_needed(setup, self._seat)
        self._last = last_map(self.host.settings)
        self._presets = tuple(name for name in _PRESETS if name != _LAST or self._last)
        self._cursor = space_at(SIDE // 2, SIDE // 2)
        self._adding = True
        self._style = self._presets[0]
        self._load(self._presets[-1] if self._last else self._style)
        if self._check_half().faults:
            self._load(self._style)

    def compose(self) -> ComposeResult:
        yield Title(f"{GAME.title}  ›  Build your half of the map")
        yield Horizontal(MapEditor(), PresetList(), id="editor")
        yield Paragraph(id="check")
        yield Paragraph(id="message")
        yield KeyBar()

    def on_mount(self) -> None:
        self._update()

    def on_map_editor_painted(self, message: MapEditor.Painted) -> None:
        self._cursor = message.space
        if message.begins:
            self._adding = message.space not in self.half
        self._edit(self.half | {message.space} if self._adding else self.half - {message.space})

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        if message.target in self._presets:
            self.action_preset(self._presets.index(message.target))

    def action_cursor(self, across: int, down: int) -> None:
        self._cursor = shifted(self._cursor, across, down, SIDE)
        self._update()

    def action_flip(self) -> None:
        self._edit(self.half ^ {self._cursor})

    def action_clear(self) -> None:
        self._edit(frozenset())

    def action_preset(self, number: int) -> None:
        if number < len(self._presets):
            self._load(self._presets[number])
            self._update()

    def action_reroll(self) -> None:
        self._load(self._style)
        self._update()

    def action_rules(self) -> None:
        self.app.push_screen(RulesPage(self._ui, self._setup))

    def action_accept(self) -> None:
        if not self.is_active:
            return
        if self._check_half().faults:
            self._update(
                InkedText("This half cannot be played yet. r makes one that can.", "bad bold")
            )
            return
        setup = maps.with_half(self._setup, self._seat, self.half)
        try:
            match = Match(GAME, build(setup, 1 - self._seat, self._rng), self._seed)
        except CardJungleError as error:
            self._update(InkedText(str(error), "bad bold"))
            return
        self.host.remember(GAME.name, "map", maps.to_rows(self.half))
        self.host.open_game(Record.new(match))

    def _check_half(self) -> MapCheck:
        return maps.check_half(self.half, self._needed, self._other)

    def _load(self, preset: str) -> None:
        self._preset = preset
        if preset == _LAST and self._last:
            self.half: Half = self._last
        else:
            self._style = preset
            self.half = make_half(preset, self._needed, self._rng, self._other)

    def _edit(self, half: Half) -> None:
        self.half, self._preset = half, ""
        self._update()

    def _update(self, notice: InkedText | None = None) -> None:
        check = self._check_half()
        model = BuilderModel(self.half, self._other, self._cursor, self._preset, self._presets)
        self.query_one(MapEditor).show(model)
        self.query_one(PresetList).show(model)
        verdict = " ".join(check.faults) or "Ready: press Enter."
        ink = "warn bold" if check.faults else "good bold"
        self.query_one("#check", Paragraph).show(InkedText(f"{check}. {verdict}", ink))
        advice = (
            "Their portal will stand on your half, so make it hard to cross, and easy to leave. "
            "Arrows and Space edit it, and so does a drag of the mouse."
        )
        self.query_one("#message", Paragraph).show(notice or InkedText(advice, "muted"))

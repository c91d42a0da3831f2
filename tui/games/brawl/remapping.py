"""The lane keys in the settings."""

from collections.abc import Hashable
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.geometry import Region

from engine.games.brawl.game import GAME
from tui.drawing.canvas import HEAVY, ROUND, Canvas
from tui.games.brawl.keys import (
    PRESETS,
    ROW_LENGTH,
    LaneKeys,
    can_be_lane_key,
    lane_keys,
)
from tui.screens.page import Page
from tui.widgets.key_bar import KeyBar, key
from tui.widgets.labels import Paragraph, Title, Words
from tui.widgets.menu import Item, dial
from tui.widgets.zone import Zone

if TYPE_CHECKING:
    from tui.app import CardJungle

_HOW = "Type a key for the marked lane. If it is in use, the two change places."


def key_items(app: "CardJungle") -> list[Item]:
    keys = lane_keys(app.settings)
    names = {preset: name for name, preset in PRESETS.items()}
    return [
        dial(
            "Keyboard",
            list(names),
            keys,
            lambda preset: app.remember(GAME.name, "keys", preset.keys),
            "Puts your side of the lanes on the home row, and the opponent's on the row above.",
            lambda chosen: names.get(chosen, "Your own"),
        ),
        Item(
            "Lane keys",
            f"{keys.keys[:ROW_LENGTH]}  {keys.keys[ROW_LENGTH:]}",
            "Change any single key.",
            lambda: app.push_screen(RemapPage()),
        ),
    ]


class Keyboard(Zone[tuple[LaneKeys, int]]):
    def draw(self, canvas: Canvas, shown: tuple[LaneKeys, int]) -> None:
        keys, cursor = shown
        left, top = (canvas.width - 8 * ROW_LENGTH) // 2, (canvas.height - 11) // 2
        canvas.centre(canvas.area, top, "The opponent's side", "orange bold")
        canvas.centre(canvas.area, top + 10, "Your side", "cyan bold")
        for place, letter in enumerate(keys.keys):
            far, lane = divmod(place, ROW_LENGTH)
            cap = Region(left + 8 * lane, top + (2 if far else 6), 7, 3)
            ink, lines = ("accent", HEAVY) if place == cursor else ("line", ROUND)
            canvas.centre(canvas.box(cap, f"{ink} on surface", lines), 0, letter, "bold")
            canvas.text(cap.x + 3, top + 5, str(lane + 1), "muted")
            canvas.target(cap, place)


class RemapPage(Page):
    BINDINGS = [
        key("left,shift+tab", "move(-1)"),
        key("right,tab", "move(1)", "lane", "←→"),
        key("up,down", f"move({ROW_LENGTH})", "side", "↑↓"),
        key("enter", "back"),
    ]
    DEFAULT_CSS = "RemapPage Keyboard { height: 1fr; }"

    def __init__(self) -> None:
        super().__init__()
        self._cursor = 0
        self._keyboard = Keyboard()
        self._help = Paragraph(id="help")

    def compose(self) -> ComposeResult:
        yield Title("Settings  ›  Lane keys")
        yield self._keyboard
        yield self._help
        yield KeyBar()

    def on_mount(self) -> None:
        self._point_at(0)

    def on_zone_picked(self, message: Zone.Picked) -> None:
        self._point_at(message.meaning)

    def on_key(self, event: events.Key) -> None:
        if not (self.is_active and event.character and event.is_printable):
            return
        if can_be_lane_key(letter := event.character.lower()):
            keys = lane_keys(self.app.settings).with_key(self._cursor, letter)
            self.app.remember(GAME.name, "keys", keys.keys)
            self.action_move(1)
        else:
            text = f"'{event.character}' cannot be a lane's key: Space, ? and ! have other jobs, "
            self._help.show(Words(text + "and a key must be one narrow character.", "bad bold"))

    def action_move(self, places: int) -> None:
        self._point_at((self._cursor + places) % (2 * ROW_LENGTH))

    def _point_at(self, place: Hashable) -> None:
        assert isinstance(place, int)
        self._cursor = place
        self._keyboard.show((lane_keys(self.app.settings), place))
        self._help.show(Words(_HOW, "muted"))

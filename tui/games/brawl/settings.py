"""Brawl's rows on the settings page, and the page on which lane keys are changed."""

from collections.abc import Hashable

from textual.app import ComposeResult
from textual.geometry import Region

from ai.strength.rating import HUMAN_SPEED
from engine.games.brawl.game import GAME
from saves.settings import Settings, remembering
from tui.drawing.canvas import HEAVY, ROUND, Canvas
from tui.games.brawl.input.lane_keys import (
    PRESETS,
    ROW_LENGTH,
    LaneKeys,
    can_be_lane_key,
    lane_keys,
)
from tui.host import Host
from tui.screens.page import Page
from tui.terminal.layouts import Keypress
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import InkedText, Paragraph, Title
from tui.widgets.menu import MenuItem, option_item
from tui.widgets.zone import Zone

_HELP = "Type a key for the marked lane. If it is in use, the two change places."


def clock_waits(settings: Settings) -> bool:
    """Return whether the player has asked for an expedition's clock to wait for them."""
    return settings.game(GAME.name).remembered.get("clock_waits") is True


def settings_items(host: Host) -> list[MenuItem]:
    """Return Brawl's rows for the settings page: the keys, and the expedition's clock."""
    keys = lane_keys(host.settings)
    names = {preset: name for name, preset in PRESETS.items()}
    return [
        option_item(
            "Keyboard",
            list(names),
            keys,
            lambda preset: host.change_settings(remembering(GAME.name, "keys", preset.keys)),
            "Puts your side of the lanes on the home row, and the opponent's on the row above.",
            lambda chosen: names.get(chosen, "Your own"),
        ),
        MenuItem(
            "Lane keys",
            f"{keys.keys[:ROW_LENGTH]}  {keys.keys[ROW_LENGTH:]}",
            "Change any single key.",
            lambda: host.push_screen(LaneKeysPage()),
        ),
        option_item(
            "Expedition clock",
            [False, True],
            clock_waits(host.settings),
            lambda waits: host.change_settings(remembering(GAME.name, "clock_waits", waits)),
            f"A clock that waits stops {HUMAN_SPEED} s into each card, so you can take your time.",
            lambda waits: "Waits for you" if waits else "Runs",
        ),
    ]


class Keyboard(Zone[tuple[LaneKeys, int]]):
    """A diagram of the two rows of lane keys, with the key that is being changed highlighted."""

    def draw(self, canvas: Canvas, shown: tuple[LaneKeys, int]) -> None:
        """Draw the keys that play a card to each column of the table, as two rows of key caps.

        `shown` holds the keys, and the index of the one to highlight because it is being changed.
        """
        keys, cursor = shown
        left, top = (canvas.width - 8 * ROW_LENGTH) // 2, (canvas.height - 11) // 2
        canvas.centre(canvas.area, top, "The opponent's side", "orange bold")
        canvas.centre(canvas.area, top + 10, "Your side", "cyan bold")
        for place, letter in enumerate(keys.keys):
            far, lane = divmod(place, ROW_LENGTH)
            key_cap = Region(left + 8 * lane, top + (2 if far else 6), 7, 3)
            ink, lines = ("accent", HEAVY) if place == cursor else ("line", ROUND)
            canvas.centre(canvas.box(key_cap, f"{ink} on surface", lines), 0, letter, "bold")
            canvas.text(key_cap.x + 3, top + 5, str(lane + 1), "muted")
            canvas.clickable(key_cap, place)


class LaneKeysPage(Page):
    """The settings page on which the player changes the lane keys one at a time."""

    BINDINGS = [
        key("left,shift+tab", "move(-1)"),
        key("right,tab", "move(1)", "lane", "←→"),
        key("up,down", f"move({ROW_LENGTH})", "side", "↑↓"),
        key("enter", "back"),
    ]
    DEFAULT_CSS = "LaneKeysPage Keyboard { height: 1fr; }"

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
        """Start with the first key selected for changing."""
        self._move_cursor_to(0)

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        """Move the cursor to the key that was clicked in the keyboard diagram."""
        self._move_cursor_to(message.target)

    async def take_key(self, press: Keypress) -> bool:
        if not press.typed:
            return False
        if letter := next(filter(can_be_lane_key, (press.latin, press.typed.lower())), None):
            keys = lane_keys(self.host.settings).with_key(self._cursor, letter)
            self.host.change_settings(remembering(GAME.name, "keys", keys.keys))
            self.action_move(1)
        else:
            text = f"'{press.typed}' cannot be a lane's key: Space, ? and ! have other jobs, "
            self._help.show(InkedText(text + "and a key must be one narrow character.", "bad bold"))
        return True

    def action_move(self, places: int) -> None:
        """Move the cursor along the lane keys by that many places, wrapping round at the ends."""
        self._move_cursor_to((self._cursor + places) % (2 * ROW_LENGTH))

    def _move_cursor_to(self, place: Hashable) -> None:
        """Move the cursor to the lane key with that index."""
        assert isinstance(place, int)
        self._cursor = place
        self._keyboard.show((lane_keys(self.host.settings), place))
        self._help.show(InkedText(_HELP, "muted"))

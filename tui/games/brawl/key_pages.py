"""The settings pages on which Brawl's keys are changed, one key at a time."""

from functools import partial

from textual.app import ComposeResult
from textual.geometry import Region

from engine.games.brawl.game import GAME
from engine.games.brawl.placing import ROW
from engine.games.brawl.state import SEATS
from saves.settings import remembering
from tui.drawing.canvas import HEAVY, ROUND, Canvas
from tui.drawing.seats import SEAT_INKS
from tui.games.brawl.input import clusters
from tui.games.brawl.input.clusters import ACTIONS, CLUSTER_SIZE, ROWS, job_of, keys_for_two
from tui.games.brawl.input.lane_keys import ROW_LENGTH, can_be_lane_key, lane_keys
from tui.screens.page import Page
from tui.terminal.layouts import Keypress
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import InkedText, Paragraph, Picture, Title
from tui.widgets.zone import Zone

_CLUSTER_WIDTH, _CLUSTER_HEIGHT = 36, 17


class _KeysPage(Page):
    """Shows a diagram of keys, and gives the marked place whichever key is typed."""

    HEADING: str
    SETTING: str
    BINDINGS = [key("enter", "back")]
    DEFAULT_CSS = "_KeysPage #keys { height: 1fr; }"

    def __init__(self) -> None:
        super().__init__()
        self.cursor = 0
        """The index in `keys` of the key that is being changed."""
        self._diagram, self._help = Picture(id="keys"), Paragraph(id="help")

    def keys(self) -> str:
        raise NotImplementedError

    def draw_keys(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def instruction(self) -> str:
        raise NotImplementedError

    def clash(self, letter: str) -> str:
        """Return the reason that the marked place cannot take the letter from another, if any."""
        return ""

    def draw_key_cap(self, canvas: Canvas, x: int, y: int, place: int) -> None:
        area = Region(x, y, 7, 3)
        ink, lines = ("accent", HEAVY) if place == self.cursor else ("line", ROUND)
        canvas.centre(canvas.box(area, f"{ink} on surface", lines), 0, self.keys()[place], "bold")
        canvas.clickable(area, place)

    def compose(self) -> ComposeResult:
        yield Title(f"Settings  ›  {self.HEADING}")
        yield self._diagram
        yield self._help
        yield KeyBar()

    def on_mount(self) -> None:
        self.action_move(0)

    def on_zone_clicked(self, message: Zone.Clicked) -> None:
        assert isinstance(message.target, int)
        self.action_move(message.target - self.cursor)

    async def take_key(self, press: Keypress) -> bool:
        if not press.typed:
            return False
        letter = next(filter(can_be_lane_key, (press.latin, press.typed.lower())), None)
        if letter is None:
            text = f"'{press.typed}' cannot be used: Space, ? and ! have other jobs, "
            self._help.show(InkedText(text + "and a key must be one narrow character.", "bad bold"))
        elif clash := self.clash(letter):
            self._help.show(InkedText(clash, "bad bold"))
        else:
            old = self.keys()[self.cursor]
            keys = self.keys().translate({ord(old): letter, ord(letter): old})
            self.host.change_settings(remembering(GAME.name, self.SETTING, keys))
            self.action_move(1)
        return True

    def action_move(self, places: int) -> None:
        """Move the cursor along the keys by that many places, wrapping round at the ends."""
        self.cursor = (self.cursor + places) % len(self.keys())
        self._diagram.show(partial(self.draw_keys))
        self._help.show(InkedText(self.instruction(), "muted"))


class LaneKeysPage(_KeysPage):
    """Changes the two rows of keys of a person who has the keyboard to themselves."""

    HEADING, SETTING = "Lane keys", "keys"
    BINDINGS = [
        key("left,shift+tab", "move(-1)"),
        key("right,tab", "move(1)", "lane", "←→"),
        key("up,down", f"move({ROW_LENGTH})", "side", "↑↓"),
    ]

    def keys(self) -> str:
        return lane_keys(self.host.settings).keys

    def instruction(self) -> str:
        return "Type a key for the marked lane. If it is in use, the two change places."

    def draw_keys(self, canvas: Canvas) -> None:
        left, top = (canvas.width - 8 * ROW_LENGTH) // 2, (canvas.height - 11) // 2
        canvas.centre(canvas.area, top, "The opponent's side", "orange bold")
        canvas.centre(canvas.area, top + 10, "Your side", "cyan bold")
        for place in range(2 * ROW_LENGTH):
            far, lane = divmod(place, ROW_LENGTH)
            self.draw_key_cap(canvas, left + 8 * lane, top + (2 if far else 6), place)
            canvas.text(left + 8 * lane + 3, top + 5, str(lane + 1), "muted")


class ClustersPage(_KeysPage):
    """Changes the clusters of keys with which two people play Colours."""

    HEADING, SETTING = "Keys for two", clusters.SETTING
    BINDINGS = [
        key("left", "move(-1)"),
        key("right", "move(1)", "move", "←→↑↓"),
        key("up", f"move({-ROW})"),
        key("down", f"move({ROW})"),
        key("tab,shift+tab", f"move({CLUSTER_SIZE})", "other player"),
        key("ctrl+r", "reset", "usual keys", "^R"),
    ]

    def keys(self) -> str:
        return keys_for_two(self.host.settings)

    def instruction(self) -> str:
        return f"Type {job_of(self.cursor)}. If it is another of theirs, the two change places."

    def clash(self, letter: str) -> str:
        place = self.keys().find(letter)
        if place < 0 or place // CLUSTER_SIZE == self.cursor // CLUSTER_SIZE:
            return ""
        return f"'{letter}' is already {job_of(place)}. Type another key, or change that one first."

    def action_reset(self) -> None:
        self.host.change_settings(remembering(GAME.name, self.SETTING, None))
        self.action_move(0)

    def draw_keys(self, canvas: Canvas) -> None:
        top = (canvas.height - _CLUSTER_HEIGHT) // 2
        for seat, title in zip(SEATS, ("Left player", "Right player"), strict=True):
            left = canvas.width // 2 + (2 if seat else -2 - _CLUSTER_WIDTH)
            caps = Region(left + 12, top, 23, _CLUSTER_HEIGHT)
            canvas.centre(caps, 0, title, f"{SEAT_INKS[seat]} bold")
            for row, label in enumerate(("Press on\nthe Base", *ROWS[1:])):
                ink = SEAT_INKS[seat] if row == 2 - seat else "muted"
                words = f"{label}\n(own)" if row == 2 - seat else label
                for y, line in enumerate(words.splitlines(), top + 4 + 3 * row):
                    canvas.right(caps.x - 1, y, line, ink)
            for place in range(CLUSTER_SIZE):
                row, column = divmod(place, ROW)
                x, y = caps.x + 8 * column, top + 3 + 3 * row + (row == len(ROWS))
                self.draw_key_cap(canvas, x, y, seat * CLUSTER_SIZE + place)
                if row == 0:
                    canvas.centre(Region(x, y, 7, 1), -1, f"lane {column + 1}", "muted")
                elif row == len(ROWS):
                    canvas.centre(Region(x, y, 7, 1), 3, ACTIONS[column], "muted")

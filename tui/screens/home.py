"""The home screen. It is the first frame, so it imports other screens only as they are chosen."""

from collections.abc import Sequence
from functools import partial
from pkgutil import resolve_name

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.lettering import big
from tui.listings import headline
from tui.screens.page import MenuPage
from tui.widgets.key_bar import KeyBar, key
from tui.widgets.labels import Picture
from tui.widgets.menu import Item

_PLACES = (
    ("New game", "games:NewGame", "Choose one of three games, and who to play it against."),
    ("Saved games", "saved:SavedGames", "Load, replay, review, rename or delete a game."),
    ("Statistics", "statistics:StatisticsPage", "Your wins, your streaks and your luck with dice."),
    ("Settings", "settings:SettingsPage", "Difficulty, pace, theme and your name."),
    ("Rules", "games:RuleBooks", "How each game is played."),
)
_CANOPY = (
    "▓▒▓▓▒░▒▓▓▓▒▓▒░▒▓▓▒▒▓▓▓▒░░▒▓▒▓▓▒░▒▓▓▓▒",
    "░ ▒▒░ │░▒▓▒░   ░▒░│ ▒▒░   ░ ▒▒░  ░▒░ ",
    "  ░   │  ░        ◆ ░│       ░       ",
    "      ◆              │               ",
    "                     ◆               ",
)
_FAN = (("3", "/\\/\\/", "yellow"), ("4", "─►◎", "green"), ("1", ">HIT<", "red"))


class Home(MenuPage):
    BINDINGS = [key("q", "app.quit", "quit")]

    def __init__(self) -> None:
        super().__init__()
        self._latest = self.app.store.latest()
        self._left = False

    def compose(self) -> ComposeResult:
        yield Picture(_draw_banner)
        with Vertical(id="doors"):
            yield self.menu
            yield self.help
        yield KeyBar()

    def on_screen_suspend(self) -> None:
        self._left = True

    def on_screen_resume(self) -> None:
        if self._left:  # Games may have been deleted meanwhile.
            self._latest = self.app.store.latest()

    def items(self) -> Sequence[Item]:
        items = [
            Item(label, help=about, choose=partial(self._go, screen))
            for label, screen, about in _PLACES
        ]
        if latest := self._latest:
            resume = partial(self.app.resume, latest.path)
            items.insert(0, Item("Continue", headline(latest), "Go on where you left off.", resume))
        return [*items, Item("Quit", help="Games save themselves.", choose=self.app.exit)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "back" and super().check_action(action, parameters)

    def _go(self, screen: str) -> None:
        self.app.push_screen(resolve_name(f"tui.screens.{screen}")())


def _draw_banner(canvas: Canvas) -> None:
    roomy = canvas.height >= 22
    canopy = _CANOPY if roomy else _CANOPY[:3]
    for y, leaves in enumerate(canopy):
        canvas.text(0, y, (leaves * (canvas.width // len(leaves) + 1))[: canvas.width], "line")
    top = len(canopy) + (canvas.height - len(canopy) - (15 if roomy else 7)) // 2
    wide = 2 if canvas.width >= 108 else 1
    card, jungle = big("CARD ", wide), big(" JUNGLE", wide)
    for row in range(5):
        canvas.centre(canvas.area, top + row, [(card[row], "accent"), (jungle[row], "green")])
    canvas.centre(canvas.area, top + 6, "Three card games against the computer", "muted italic")
    if roomy:
        for place, (corner, emblem, ink) in enumerate(_FAN):
            area = Region(canvas.width // 2 - 17 + 12 * place, top + 8 + (place != 1), 11, 6)
            inside = canvas.box(area, f"{ink} on surface")
            canvas.text(inside.x, inside.y, corner, f"{ink} bold")
            canvas.centre(inside, 2, emblem, f"{ink} bold")

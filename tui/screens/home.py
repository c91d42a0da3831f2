"""The home screen. It is the first frame, so it imports other screens only as they are chosen."""

from collections.abc import Callable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Region

from tui.drawing.canvas import Canvas
from tui.drawing.lettering import big_text
from tui.screens.listings import headline
from tui.screens.menu_page import MenuPage
from tui.screens.page import Page
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import Picture
from tui.widgets.menu import MenuItem

_CANOPY = (
    "▓▒▓▓▒░▒▓▓▓▒▓▒░▒▓▓▒▒▓▓▓▒░░▒▓▒▓▓▒░▒▓▓▓▒",
    "░ ▒▒░ │░▒▓▒░   ░▒░│ ▒▒░   ░ ▒▒░  ░▒░ ",
    "  ░   │  ░        ◆ ░│       ░       ",
    "      ◆              │               ",
    "                     ◆               ",
)
_SAMPLE_CARDS = (("3", "/\\/\\/", "yellow"), ("4", "─►◎", "green"), ("1", ">HIT<", "red"))


class HomePage(MenuPage):
    BINDINGS = [
        key("q", "app.quit", "quit"),
        key("f2", "app.switch_drawing", "if this looks garbled"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._latest = self.host.store.latest()
        self._was_covered = False

    def compose(self) -> ComposeResult:
        yield Picture(_draw_banner)
        with Vertical(id="home-menu"):
            yield self.menu
            yield self.help
        yield KeyBar()

    def on_screen_suspend(self) -> None:
        self._was_covered = True

    def on_screen_resume(self) -> None:
        if self._was_covered:  # Games may have been deleted meanwhile.
            self._latest = self.host.store.latest()

    def items(self) -> Sequence[MenuItem]:
        items = [
            MenuItem(label, help=about, choose=partial(self._open, make_page))
            for label, make_page, about in _PAGES
        ]
        about = "Your own mistakes again, and positions from easy to hard."
        items.insert(1, MenuItem("Practice", help=about, choose=self.host.show_practice))
        if latest := self._latest:
            resume = partial(self.host.resume, latest.path)
            items.insert(
                0, MenuItem("Continue", headline(latest), "Go on where you left off.", resume)
            )
        return [*items, MenuItem("Quit", help="Games save themselves.", choose=self.app.exit)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "back" and super().check_action(action, parameters)

    def _open(self, make_page: Callable[[], Page]) -> None:
        self.app.push_screen(make_page())


def _new_game() -> Page:
    from tui.screens.game_list import NewGamePage

    return NewGamePage()


def _saved_games() -> Page:
    from tui.screens.saved_games import SavedGamesPage

    return SavedGamesPage()


def _statistics() -> Page:
    from tui.screens.statistics import StatisticsPage

    return StatisticsPage()


def _settings() -> Page:
    from tui.screens.settings import SettingsPage

    return SettingsPage()


def _rules() -> Page:
    from tui.screens.game_list import RulesListPage

    return RulesListPage()


_PAGES = (
    ("New game", _new_game, "Choose one of three games, and who to play it against."),
    ("Saved games", _saved_games, "Load, replay, review, rename or delete a game."),
    ("Statistics", _statistics, "Your wins, your habits and your luck with dice."),
    ("Settings", _settings, "Difficulty, pace, theme and your name."),
    ("Rules", _rules, "How each game is played."),
)


def _draw_banner(canvas: Canvas) -> None:
    roomy = canvas.height >= 22
    canopy = _CANOPY if roomy else _CANOPY[:3]
    for y, leaves in enumerate(canopy):
        canvas.text(0, y, (leaves * (canvas.width // len(leaves) + 1))[: canvas.width], "line")
    top = len(canopy) + (canvas.height - len(canopy) - (15 if roomy else 7)) // 2
    wide = 2 if canvas.width >= 108 else 1
    card, jungle = big_text("CARD ", wide), big_text(" JUNGLE", wide)
    for row in range(5):
        canvas.centre(canvas.area, top + row, [(card[row], "accent"), (jungle[row], "green")])
    canvas.centre(canvas.area, top + 6, "Three card games against the computer", "muted italic")
    if roomy:
        for place, (corner, emblem, ink) in enumerate(_SAMPLE_CARDS):
            area = Region(canvas.width // 2 - 17 + 12 * place, top + 8 + (place != 1), 11, 6)
            inside = canvas.box(area, f"{ink} on surface")
            canvas.text(inside.x, inside.y, corner, f"{ink} bold")
            canvas.centre(inside, 2, emblem, f"{ink} bold")

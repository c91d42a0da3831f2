"""The home screen. It is the first frame, so it imports other screens only as they are chosen."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.containers import Vertical
from textual.geometry import Region, Size

from tui.drawing.canvas import Canvas
from tui.drawing.faces import CALM, in_mood
from tui.drawing.lettering import draw_big_text
from tui.drawing.scenery import jungle, plant
from tui.drawing.seats import SEAT_INKS
from tui.drawing.sprites import coloured_in, mirrored, scaled, sprite
from tui.play.destinations import ToDailyDeal, ToExpedition, ToPractice, ToSavedGame
from tui.play.home_status import latest_run_under_way, longest_daily_streak
from tui.play.listings import headline, title
from tui.play.modes.lookup import mode_of
from tui.screens.menu_page import MenuPage
from tui.screens.page import DATE_CHECK_SECONDS, Page
from tui.widgets.bindings import key
from tui.widgets.key_bar import KeyBar
from tui.widgets.labels import Picture
from tui.widgets.menu import MenuItem

_MENU_SIZE = Size(46, 13)
_GOLD = "#f8d048"
"""The colour of the title. A light theme's accent would not show against the leaves."""


class HomePage(MenuPage):
    """The main menu, drawn over a picture of the jungle."""

    BINDINGS = [
        key("q", "app.quit", "quit"),
        key("f2", "app.switch_drawing", "if this looks garbled"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._read_stored_games()
        self._was_covered = False

    def _read_stored_games(self) -> None:
        """Read what the menu shows from disk: the last game, expedition and daily streak."""
        self._latest = self.host.store.latest()
        self._expedition = latest_run_under_way(self.host.store)
        self._today = date.today()
        self._daily_game, self._streak = longest_daily_streak(self.host.store, self._today)

    def compose(self) -> ComposeResult:
        yield Picture(_draw_scene, id="scenery")
        with Vertical(id="home-menu"):
            yield self.menu
            yield self.help
        yield KeyBar()

    def on_mount(self) -> None:
        """Start watching the date, on which the daily streak depends."""
        self.set_interval(DATE_CHECK_SECONDS, self._follow_date)

    def _follow_date(self) -> None:
        """Bring the menu up to date if the date has changed since it was read."""
        if self.is_active and date.today() != self._today:
            self._read_stored_games()
            self.update()

    def on_resize(self, event: events.Resize) -> None:
        """Adjust the margin below the menu to suit the terminal's new height."""
        self.query_one("#home-menu").styles.margin = (0, 0, _menu_margin(event.size.height), 0)

    def on_screen_suspend(self) -> None:
        """Note that another screen has covered this one, so that saves are reread on return."""
        self._was_covered = True

    def on_screen_resume(self) -> None:
        """Reread the saved games on return from another screen, to keep the menu up to date."""
        if self._was_covered:  # Games may have been deleted meanwhile.
            self._read_stored_games()

    def items(self) -> Sequence[MenuItem]:
        items = [
            MenuItem(label, help=about, choose=partial(self._open, make_page))
            for label, make_page, about in _PAGES
        ]
        items[1:1] = self._mode_items()
        items[:0] = self._continue_items()
        return [*items, MenuItem("Quit", help="Games save themselves.", choose=self.app.exit)]

    def _continue_items(self) -> list[MenuItem]:
        """Return the Continue row for the game or expedition played last, if there is one."""
        latest, run = self._latest, self._expedition
        summary = latest.summary if latest else None
        can_wait = summary and not mode_of(summary).is_only_chance
        if run and (not latest or (summary and can_wait and summary.updated < run.played)):
            resume = partial(self.host.go, ToExpedition(run.game))
            return [MenuItem("Continue", "Expedition", "Your run is where you left it.", resume)]
        if latest is None:
            return []
        name = (mode_of(summary).label or title(summary)) if summary else ""
        resume = partial(self.host.go, ToSavedGame(latest.path))
        return [MenuItem("Continue", name, f"{headline(latest)}.", resume)]

    def _mode_items(self) -> list[MenuItem]:
        """Return the menu's rows for expeditions, the daily deal and practice."""
        host, run_status = self.host, "under way" * bool(self._expedition)
        trail = "Plan a way along the trail, gather charms, and beat its boss."
        daily = "One table a day, the same for everyone. Can you beat Expert's result?"
        practice = "Your own mistakes again, and positions from easy to hard."
        return [
            MenuItem("Expedition", run_status, trail, partial(host.go, ToExpedition())),
            MenuItem(
                "Daily deal", self._streak, daily, partial(host.go, ToDailyDeal(self._daily_game))
            ),
            MenuItem("Practice", help=practice, choose=partial(host.go, ToPractice())),
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        """Turn off the back key, since there is no page behind the main menu."""
        return action != "back" and super().check_action(action, parameters)

    def _open(self, make_page: Callable[[], Page]) -> None:
        """Create a page and show it on top of the home page."""
        self.app.push_screen(make_page())


def _new_game() -> Page:
    """Return the page that starts a new game, importing it only now."""
    from tui.screens.game_list import NewGamePage

    return NewGamePage()


def _saved_games() -> Page:
    """Return the page that lists the saved games, importing it only now."""
    from tui.screens.saved_games import SavedGamesPage

    return SavedGamesPage()


def _statistics() -> Page:
    """Return the statistics page, importing it only now."""
    from tui.screens.statistics import StatisticsPage

    return StatisticsPage()


def _settings() -> Page:
    """Return the settings page, importing it only now."""
    from tui.screens.settings import SettingsPage

    return SettingsPage()


def _rules() -> Page:
    """Return the page that offers each game's rules, importing it only now."""
    from tui.screens.game_list import RulesListPage

    return RulesListPage()


_PAGES = (
    ("New game", _new_game, "Choose one of three games, and who to play it against."),
    ("Saved games", _saved_games, "Load, replay, review, rename or delete a game."),
    ("Statistics", _statistics, "Your rating, your wins, your habits and your luck with dice."),
    ("Settings", _settings, "Difficulty, pace, theme and your name."),
    ("Rules", _rules, "How each game is played."),
)


def _draw_scene(canvas: Canvas) -> None:
    """Draw the title over a clearing, with the games' characters on either side of the menu."""
    canvas.sprite(0, 0, jungle(canvas.width, canvas.height, ground=canvas.height // 4))
    sky = canvas.area.shrink(
        (canvas.height // 9, 1, 1 + _MENU_SIZE.height + _menu_margin(canvas.height), 1)
    )
    name, motto = sky.split_horizontal(-1 - (sky.height > 12))
    draw_big_text(canvas, name, "CARD JUNGLE", _GOLD if canvas.pictures else "accent", max_scale=3)
    canvas.centre(
        motto, 0, "  Three card games against the computer or friends  ", "italic on surface"
    )
    side = Region(
        0, sky.bottom, (canvas.width - _MENU_SIZE.width) // 2, canvas.height - sky.bottom - 1
    )
    _draw_characters(canvas, side, "toucan", "lancer", is_left=True)
    _draw_characters(canvas, side._replace(x=canvas.width - side.width), "monkey", "lizard", False)


def _menu_margin(height: int) -> int:
    """Return the number of rows to leave below the menu in a window of that height."""
    return (height - _MENU_SIZE.height) // 5


def _draw_characters(canvas: Canvas, area: Region, animal: str, unit: str, is_left: bool) -> None:
    """Draw the named animal behind a bush, and the named Manifest Jungle unit in front of it."""
    scale = max(1, min(area.width // 15, area.height // 5) / 2)
    face = scaled(in_mood(sprite("animals", animal), CALM), scale)
    guard = scaled(coloured_in(sprite("units", unit), SEAT_INKS[not is_left]), scale)
    bush = scaled(plant("bush", 0.15), 2 * scale)
    floor = area.bottom - area.height // 6
    for shown, inward, y in (
        (face, 0.4, floor - (bush.height + face.height) / 2 + scale),
        (bush, 0.4, floor - bush.height / 2),
        (guard, 0.95, area.bottom - guard.height / 2),
    ):
        x = area.x + round((area.width - shown.width) * (inward if is_left else 1 - inward))
        canvas.sprite(x, y, shown if is_left else mirrored(shown))

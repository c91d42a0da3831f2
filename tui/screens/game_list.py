"""Pages that list the games: to start one, or to read its rules."""

from collections.abc import Sequence
from functools import partial

from engine.catalog import GAMES
from tui.catalog import ui_for
from tui.drawing.canvas import Canvas
from tui.game_ui import GameUI
from tui.play.table_choices import last_choices
from tui.screens.menu_page import MenuPage
from tui.screens.rules import RulesPage
from tui.screens.table_setup import TableSetupPage
from tui.widgets.menu import MenuItem


class GameList(MenuPage):
    """The base of the pages that offer a menu of the games, with a picture of the selected one."""

    DEFAULT_CLASSES = "pictured"

    def __init__(self, title: str, games: Sequence[str] = GAMES) -> None:
        super().__init__(title)
        self.uis = [ui_for(name) for name in games]

    def chosen(self, ui: GameUI) -> None:
        """Open the page that follows when the player picks a game. Each subclass decides which."""
        raise NotImplementedError

    def items(self) -> Sequence[MenuItem]:
        return [
            MenuItem(ui.game.title, help=ui.blurb, choose=partial(self.chosen, ui))
            for ui in self.uis
        ]

    def show_help(self) -> None:
        super().show_help()
        self.picture.show(partial(self.draw_picture, self.uis[self.menu.cursor]))

    def draw_picture(self, ui: GameUI, canvas: Canvas) -> None:
        """Draw the picture beside the menu, for the game on which the cursor rests."""
        choices = last_choices(ui.game, self.host.settings, ()).with_random_decks(0)
        ui.draw_setup_picture(canvas, choices)


class NewGamePage(GameList):
    """Lists the games to start."""

    def __init__(self) -> None:
        super().__init__("New game")

    def chosen(self, ui: GameUI) -> None:
        """Open the chosen game's set-up page."""
        self.app.push_screen(TableSetupPage(ui))


class RulesListPage(GameList):
    """Lists the games, and opens the rules of the one that is chosen."""

    def __init__(self) -> None:
        super().__init__("Rules")

    def chosen(self, ui: GameUI) -> None:
        """Open the rules of the chosen game."""
        self.app.push_screen(RulesPage(ui))

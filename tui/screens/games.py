"""The lists of games: one to play, one to read about."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult

from tui.catalog import FRONTS, front_for
from tui.front import Front
from tui.screens.dialogs import Dialog
from tui.screens.page import MenuPage
from tui.screens.rules import RulesPage
from tui.screens.table import TablePage
from tui.seating import usual_seating
from tui.widgets.labels import Picture
from tui.widgets.menu import Item


class _GameList(MenuPage):
    DEFAULT_CLASSES = "pictured"

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self._fronts = [front_for(name) for name in FRONTS]
        self._picture = Picture()

    def chosen(self, front: Front) -> None:
        raise NotImplementedError

    def compose_beside(self) -> ComposeResult:
        yield self._picture

    def items(self) -> Sequence[Item]:
        return [
            Item(front.game.title, help=front.blurb, choose=partial(self.chosen, front))
            for front in self._fronts
        ]

    def explain(self) -> None:
        super().explain()
        front = self._fronts[self.menu.cursor]
        seating = usual_seating(front.game, self.app.settings, ()).drawn(0)
        self._picture.show(lambda canvas: front.draw_table(canvas, seating))


class NewGame(_GameList):
    def __init__(self) -> None:
        super().__init__("New game")

    def chosen(self, front: Front) -> None:
        name = front.game.name
        self.app.push_screen(TablePage(front))
        if not self.app.settings.game(name).tutorial_offered:
            self.app.change_settings(lambda old: old.with_game(name, tutorial_offered=True))
            options = [
                Item("Play the tutorial", choose=partial(self.app.teach, front)),
                Item("Skip it"),
            ]
            text = "A guided game teaches it in under three minutes. You can leave it at any time."
            self.app.push_screen(Dialog(f"New to {front.game.title}?", text, options))


class RuleBooks(_GameList):
    def __init__(self) -> None:
        super().__init__("Rules")

    def chosen(self, front: Front) -> None:
        self.app.push_screen(RulesPage(front))

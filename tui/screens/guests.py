"""The page on which the player picks one of the expedition's characters to play against."""

from collections.abc import Callable, Sequence
from functools import partial

from engine.setup import DANGERS
from tui.catalog import ui_for
from tui.drawing.canvas import Canvas
from tui.drawing.cells import wrap
from tui.drawing.faces import CALM
from tui.drawing.panels import draw_panel
from tui.drawing.scenery import draw_line_up
from tui.play.guests import Guest, guests_of
from tui.screens.menu_page import MenuPage
from tui.widgets.menu import MenuItem


class GuestsPage(MenuPage):
    """Lists a game's characters, each beside its face and its habits."""

    DEFAULT_CLASSES = "pictured"

    def __init__(self, game: str, invite: Callable[[str], object]) -> None:
        """Create the page. It closes, and calls `invite` with a name, when the player chooses."""
        super().__init__("Invite a character")
        self._ui, self._guests, self._invite = ui_for(game), list(guests_of(game).values()), invite

    def items(self) -> Sequence[MenuItem]:
        about = "They keep their habits, but the game is an ordinary one, of the usual length."
        return [
            MenuItem(each.name, DANGERS[each.character.danger], about, partial(self._choose, each))
            for each in self._guests
        ]

    def show_help(self) -> None:
        super().show_help()
        self.picture.show(partial(self._draw, self._guests[self.menu.cursor]))

    def _choose(self, guest: Guest) -> None:
        if self.is_active:
            self.action_back()
            self._invite(guest.name)

    def _draw(self, guest: Guest, canvas: Canvas) -> None:
        """Draw the guest's face, above how it plays and what it brings."""
        area = draw_panel(canvas, canvas.area, guest.name).shrink((0, 1, 0, 1))
        texts = {guest.character.style: ""} | ({guest.terms: "cyan"} if guest.terms else {})
        rows = sum(len(wrap(text, area.width)) + 1 for text in texts)
        y = area.y
        if canvas.pictures:
            stage = canvas.area._replace(y=y, height=area.height - rows)
            deck = guest.deck.data if guest.deck else {}
            face = self._ui.portrait(guest.name, deck, CALM, stage.width, min(18, stage.height - 1))
            draw_line_up(canvas, stage, [face])
            y = stage.bottom + 1
        for text, ink in texts.items():
            y = 1 + canvas.paragraph(area._replace(y=y, height=area.bottom - y), text, ink)

"""What a page may ask of the app. Pages know this protocol, and never the app's class."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

from textual.screen import Screen

from saves.settings import Settings
from saves.store import Store
from tui.play.destinations import Destination

if TYPE_CHECKING:  # These are lower layers, but are too slow to import before the first frame.
    from tui.play.study import Study
    from tui.play.worker import SearchWorker


class Host(Protocol):
    """Gives a page the settings, the stored games, the search process and a way to other pages."""

    store: Store

    @property
    def worker(self) -> "SearchWorker":
        """The process that runs the bots' searches and the coach's jobs."""

    @property
    def study(self) -> "Study":
        """The coach's background review of the player's finished games."""

    @property
    def shows_pictures(self) -> bool:
        """Whether pixel art is drawn. It is not with ASCII, `NO_COLOR` or only 16 colours."""

    @property
    def settings(self) -> Settings: ...

    def change_settings(self, change: Callable[[Settings], Settings]) -> None:
        """Pass the settings to `change`, then store the ones it returns and apply them at once."""

    def warn(self, text: str) -> None:
        """Show a notice for a few seconds, over whatever is on screen."""

    def copy(self, text: str) -> None:
        """Copy the text to the clipboard, and show it in a notice that says where it has gone."""

    def go(self, destination: Destination) -> None:
        """Take the player to another part of the app."""

    def go_home(self, *on_top: Screen[Any]) -> None:
        """Close the game and every screen, then show the home page with these on top of it."""

    @property
    def screen(self) -> Screen[object]:
        """The screen that is on top."""

    def push_screen(self, screen: Screen[None]) -> object:
        """Show a screen on top of the current one, as Textual's `App.push_screen` does."""
        ...

    def show_over(self, beneath: Screen[Any], *screens: Screen[Any]) -> None:
        """Close the screens that lie on top of `beneath`, and show these there instead."""

    def interrupt(self, screen: Screen[None] | None = None, until_quiet: bool = True) -> None:
        """Open a screen that the player did not ask for, ignoring keys meant for the last one.

        With no screen, just ignore keys briefly, as when the current screen's keys change meaning.
        Unless `until_quiet` is false, they are ignored until the player has stopped typing.
        """

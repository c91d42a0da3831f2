"""What a page may ask of the app. Pages know this protocol, and never the app's class."""

from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

from textual.screen import Screen

from saves.record import Record
from saves.settings import Settings
from saves.store import Store

if TYPE_CHECKING:  # Lower layers, but too slow to import before the first frame.
    from tui.play.session import AnySession
    from tui.play.study import Study
    from tui.play.worker import SearchWorker


class MoveChecker(Protocol):
    """Looks the player's move over before it is made."""

    async def prepare(self) -> None:
        """Starts on the current position while the player thinks."""

    async def warning_for(self, move: Any, *onward: Any) -> str | None:
        """Why the player should think again before these moves, or None."""


class Host(Protocol):
    """The settings, the stored games, the search process, and the ways to other screens."""

    store: Store
    session: "AnySession | None"
    """The game being played, if any."""

    @property
    def worker(self) -> "SearchWorker": ...

    @property
    def shows_pictures(self) -> bool: ...

    @property
    def settings(self) -> Settings: ...

    def change_settings(self, change: Callable[[Settings], Settings]) -> None:
        """Stores the changed settings and applies them at once."""

    def remember(self, game: str, key: str, value: object) -> None:
        """Stores some plain data of a game's own in the settings."""

    def warn(self, text: str) -> None:
        """Shows a notice for a few seconds, over whatever is on screen."""

    # Navigation

    @property
    def screen(self) -> Screen[object]: ...

    def push_screen(self, screen: Screen[None]) -> object: ...

    def interrupt(self, screen: Screen[None] | None = None) -> None:
        """Opens a screen that the player did not ask for, safe from keys meant for the last one.

        With no screen, it does the same for one whose keys have just changed their meaning.
        """

    def go_home(self, *on_top: Screen[Any]) -> None:
        """Closes the game and every screen, then shows the home page with these on top of it."""

    def show_over(self, beneath: Screen[Any], *screens: Screen[Any]) -> None:
        """Closes whatever lies on a screen, and shows these there instead."""

    def open_game(self, record: Record) -> None:
        """Plays on from a record, in place of whatever was showing."""

    def resume(self, path: Path) -> None:
        """Opens a stored game, or says why it will not open."""

    def close_session(self) -> None:
        """Saves the game being played, and lets go of its file."""

    # Expeditions and daily deals, which are built on the shared screens

    def show_expedition(self, game: str | None = None, seed: int | None = None) -> None:
        """Where that game's run stands, or else the list of games. `seed` is for a new run."""

    def show_daily(self, game: str, day: date | None = None) -> None: ...

    def return_to(self, record: Record) -> None:
        """Shows the trail, or the daily deal, that a game was played for."""

    # The coach, which is built on the shared screens and so cannot be imported by them

    @property
    def study(self) -> "Study": ...

    def begin_study(self) -> None:
        """Starts on any finished games that the coach has not been through."""

    def show_hint(
        self, session: "AnySession", table: Any, play: Callable[[Sequence[Any]], None]
    ) -> None:
        """`table` is the `GameTable` on which the hint is drawn."""

    def show_practice(self) -> None: ...

    def practise_habit(self, game: str, habit: str) -> None: ...

    def show_review(self, record: Record) -> None: ...

    def show_replay(self, record: Record) -> None: ...

    def move_checker(self, session: "AnySession") -> MoveChecker: ...

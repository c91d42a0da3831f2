"""What a game adds to the app."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from random import Random
from typing import TYPE_CHECKING, Any

from textual.widget import Widget

from ai.catalog import strategy_for
from engine.game import AnyGame
from engine.match import Match
from engine.setup import Setup
from saves.record import Record
from tui.drawing.canvas import Canvas
from tui.lesson import Lesson
from tui.seating import Seating
from tui.session import AnySession
from tui.widgets.menu import Item
from tui.widgets.tableau import Tableau

if TYPE_CHECKING:
    from tui.app import CardJungle
    from tui.screens.game import GameScreen


class Front(ABC):
    game: AnyGame
    blurb: str
    """A line for the list of games."""
    deck_noun = "Deck"
    """What the table set-up calls a deck."""

    @abstractmethod
    def opponents(self, seating: Seating) -> list[str]:
        """A name for each bot. The decks have been drawn by now."""

    @abstractmethod
    def tableau(self) -> Tableau[Any, Any]: ...

    @abstractmethod
    def screen(self, session: AnySession) -> "GameScreen[Any, Any]": ...

    @abstractmethod
    def rule_pages(self, setup: Setup | None) -> Mapping[str, Callable[[], Widget]]:
        """By title, the one that suits the game being played first."""

    @abstractmethod
    def lesson(self) -> Lesson: ...

    @abstractmethod
    def draw_table(self, canvas: Canvas, seating: Seating) -> None:
        """The picture beside the table set-up: at least 36 by 19 cells."""

    def settings_items(self, app: "CardJungle") -> list[Item]:
        """Any rows of the game's own on the settings screen."""
        return []

    def begin(self, app: "CardJungle", setup: Setup, seed: int) -> None:
        """Starts a game, a rematch too. A game may first show screens of its own."""
        setup = strategy_for(self.game.name).prepare(setup, Random(f"{seed}/table"))
        app.open(Record.new(Match(self.game, setup, seed)))

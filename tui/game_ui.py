"""The interface through which the shared screens reach a game's own screens and pictures."""

from collections.abc import Callable, Mapping
from importlib.resources import files
from typing import Any

from textual.geometry import Region
from textual.screen import Screen
from textual.widget import Widget

from engine.catalog import package_of
from engine.game import AnyGame
from engine.setup import Data, Setup
from saves.settings import Edit
from tui.drawing.canvas import Canvas
from tui.drawing.scenery import jungle
from tui.drawing.sprites import Sprite
from tui.host import Host
from tui.play.modes.tutorial import TutorialMode
from tui.play.player_seat import AnyPlayerSeat, PlayerSeat
from tui.play.seat_view import AnySeatView
from tui.play.session import AnySession
from tui.play.table_choices import TableChoices, new_seed
from tui.play.tables import prepared
from tui.widgets.game_table import GameTable
from tui.widgets.menu import MenuItem


class GameUI:
    """A game's screens, pictures and tutorials, as the pages that all games share see them.

    Each game has one subclass, which must set `game`, `blurb`, `table` and `screen_class`.
    """

    game: AnyGame
    blurb: str
    """A sentence that introduces the game in the list of games."""
    table: Callable[[], GameTable[Any, Any]]
    """The game's subclass of `GameTable`, which the game screen and the replay viewer show."""
    screen_class: Callable[["GameUI", AnyPlayerSeat], Screen[None]]
    """The game's subclass of `GameScreen`."""
    tutorials: Mapping[str, TutorialMode] = {}
    """The tutorial for each rule set. A game with only one rule set uses the key ""."""
    deck_noun = "Deck"
    """The word for a deck on the page that sets up a new game."""
    deck_page: Callable[..., Screen[None]] | None = None
    """The class of a page that shows all the decks at once, for the player to choose one.

    It is given the `TableChoices`, the seat, the decks on offer and a function to call with one.
    """
    training_help = ""
    """The help text for the option to play in turns, if the game is real-time and offers that."""

    def screen(self, session: AnySession) -> Screen[None]:
        """Return a new screen on which to play that session."""
        return self.screen_class(self, PlayerSeat(session))

    def rule_pages(self, setup: Setup | None) -> Mapping[str, Callable[[], Widget]]:
        """Return a map from the title of each page of the rules to a function that makes the page.

        `setup` is the game being played or set up, whose rule set should come first. On the set-up
        page it has no players yet, and lacks any deck that will be chosen at random.
        """
        return {"Rules": self.rule_page("rules.md")}

    def rule_page(self, file_name: str) -> Callable[[], Widget]:
        """Return a function that makes a page from a Markdown file in the game's folder."""

        def make() -> Widget:
            from tui.widgets.prose import Prose  # Rich's Markdown is slow to import.

            return Prose((files(package_of("tui", self.game.name)) / file_name).read_text("utf-8"))

        return make

    def draw_setup_picture(self, canvas: Canvas, choices: TableChoices) -> None:
        """Draw the picture beside the menu that sets up a new game, on at least 36 by 19 cells."""
        canvas.sprite(0, 0, jungle(canvas.width, canvas.height, ground=2))

    def draw_miniature(self, canvas: Canvas, area: Region, seat_view: AnySeatView) -> None:
        """Draw a small picture of a position, for the result dialog and the list of saves."""

    def portrait(self, name: str, deck: Data, mood: str, width: int, rows: int) -> Sprite | None:
        """Return the face of the opponent called `name`, or the player's if `name` is empty.

        `deck` is that character's deck. The face fits in `width` by `rows` cells. Return None if
        the game has no portraits.
        """
        return None

    def hero_portrait(
        self, hero: str, deck: Data, mood: str, width: int, rows: int
    ) -> Sprite | None:
        """Return the face of the expedition's hero of that name, who plays with `deck`."""
        return self.portrait("", deck, mood, width, rows)

    def stage(self, name: str, width: int, rows: int) -> Sprite:
        """Return the scenery of the boss's stage of that name, `width` by `rows` cells in size."""
        return jungle(width, rows, ground=2)

    def draw_preview(self, canvas: Canvas, area: Region, setup: Setup) -> int:
        """Draw what can be known of a fight's table before the deal, such as its map.

        The area is at least 28 by 4 cells. Return the rows used, or 0 if there is nothing to draw.
        """
        return 0

    def draw_card(self, canvas: Canvas, area: Region, deck: Data, name: str) -> bool:
        """Draw the card called `name` from that deck, to show a reward in an expedition. Return
        whether its face shows all that its `DeckEntry.text` says."""
        return False

    def settings_items(self, host: Host) -> list[MenuItem]:
        """Return the game's own rows for the settings page."""
        return []

    def begin_tutorial(self, host: Host) -> None:
        """Show any page that comes before the first move of the tutorial that has just opened."""

    def next_seed(self, change_settings: Callable[[Edit], object], is_rated: bool) -> int:
        """Return the seed for the next casual or rated game of free play.

        A game that shows any of its luck before the deal must keep the seed in the settings until
        a game is dealt from it, or the player could go back and draw again.
        """
        return new_seed()

    def complete_setup(
        self,
        host: Host,
        setup: Setup,
        seed: int,
        then: Callable[[Setup], object],
        is_rated: bool = False,
    ) -> None:
        """Decide whatever must be decided before the deal, and call `then` with the full setup.

        A game may show screens of its own to ask the player, as Manifest Jungle does for the map.
        They should say so if the game `is_rated`.
        """
        then(prepared(self.game.name, setup, seed))

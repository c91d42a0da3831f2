"""The interface through which the shared screens reach a game's own."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import replace
from random import Random
from typing import Any

from textual.geometry import Region
from textual.screen import Screen
from textual.widget import Widget

from ai.catalog import strategy_for
from engine.game import AnyGame
from engine.match import AnyMatch, Match
from engine.setup import Data, Player, Setup
from saves.record import Record
from tui.drawing.canvas import Canvas
from tui.drawing.sprites import Sprite
from tui.host import Host
from tui.play.deal_codes import table_for
from tui.play.seat_view import AnySeatView
from tui.play.session import AnySession
from tui.play.table_choices import TableChoices
from tui.play.tutorial import Tutorial
from tui.widgets.game_table import GameTable
from tui.widgets.menu import MenuItem


class GameUI(ABC):
    """Each game has one, named in `tui.catalog`."""

    game: AnyGame
    blurb: str
    """A line for the list of games."""
    deck_noun = "Deck"
    """What the table set-up calls a deck."""
    practice_help = ""
    """What the table set-up says of the game's `practice_mode`, if it has one."""

    @abstractmethod
    def table(self) -> GameTable[Any, Any]:
        """A new table, for the game screen or the replay viewer."""

    @abstractmethod
    def screen(self, session: AnySession) -> Screen[None]:
        """The game's `GameScreen`, to play that session on."""

    @abstractmethod
    def rule_pages(self, setup: Setup | None) -> Mapping[str, Callable[[], Widget]]:
        """The pages by title, for the table being played or set up: its rules come first.

        At the table set-up there are no players yet, and decks left to the lot are missing.
        """

    @abstractmethod
    def tutorial(self) -> Tutorial: ...

    @abstractmethod
    def draw_setup_picture(self, canvas: Canvas, choices: TableChoices) -> None:
        """Draws the picture beside the table set-up, on at least 36 by 19 cells."""

    def draw_miniature(self, canvas: Canvas, area: Region, seat_view: AnySeatView) -> None:
        """Draws a game in miniature, over a clearing: for its result, and the list of saves."""
        return

    def portrait(self, name: str, deck: Data, mood: str, width: int, rows: int) -> Sprite | None:
        """The face of an opponent with that deck, within so many cells. The player has no name."""
        return None

    def draw_card(self, canvas: Canvas, area: Region, deck: Data, name: str) -> None:
        """Draws one card of a deck, for the rewards of an expedition."""
        return

    def named(self, setup: Setup, name: str) -> Setup:
        """With that name for the player in the first seat, and the usual ones for the bots."""
        bots = [player.bot for player in setup.players[1:] if player.bot]
        decks = dict(enumerate(map(self.game.check_deck, setup.decks)))
        choices = TableChoices(self.game, [bot.level for bot in bots], decks=decks)
        players = map(Player, [name, *choices.opponent_names()], [None, *bots])
        return replace(setup, players=tuple(players))

    def record_for(self, code: str, name: str) -> Record:
        """A new game at the table that a deal code lays. Raises `SetupError` for a bad code."""
        setup, seed = table_for(code, self.game)
        return Record.new(Match(self.game, self.named(setup, name), seed))

    def tutorial_for(self, rule_set: str) -> Tutorial:
        """For a game whose rule sets each have their own. Its setup's options name the rule set."""
        return self.tutorial()

    def tutorial_record(self, rule_set: str = "") -> Record:
        """A new game that follows the tutorial's script."""
        tutorial = self.tutorial_for(rule_set)
        return Record.new(Match(self.game, tutorial.setup, tutorial.seed), "tutorial")

    def settings_items(self, host: Host) -> list[MenuItem]:
        """The game's own rows on the settings page."""
        return []

    def lay_table(
        self, host: Host, setup: Setup, seed: int, then: Callable[[AnyMatch], object]
    ) -> None:
        """Settles whatever comes before the deal. A game may show screens of its own for that."""
        setup = strategy_for(self.game.name).prepare(setup, Random(f"{seed}/table"))
        then(Match(self.game, setup, seed))

    def start_game(self, host: Host, setup: Setup, seed: int) -> None:
        """Starts a new game or a rematch."""
        self.lay_table(host, setup, seed, lambda match: host.open_game(Record.new(match)))

"""The page before a game, where the player chooses the rules, the decks and the opponents."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from pathlib import Path

from textual.screen import Screen

from ai.catalog import strategy_for
from engine.errors import CardJungleError
from engine.rounds import WINS_CHOICES
from engine.setup import Deck, Setup
from engine.text import printable
from saves.bots import own_bots
from saves.decks import built_in_decks, own_decks, read_deck_file
from saves.game_data import games_with_expeditions
from saves.paths import typed_path
from saves.record import Record
from saves.settings import remembering
from tui.game_ui import GameUI
from tui.play.destinations import ToGame, ToNewGame, ToTutorial, ViaTutorial
from tui.play.difficulty import SPEEDS, bot_for
from tui.play.people import rules_for_friends
from tui.play.rated_tables import why_not_rated
from tui.play.table_choices import last_choices, remember_choices
from tui.play.tables import record_for_code
from tui.screens.dialogs import CheckedPrompt, Dialog, PathPrompt
from tui.screens.guests import GuestsPage
from tui.screens.menu_page import MenuPage
from tui.screens.rules import RulesPage
from tui.screens.table_seats import SeatRows
from tui.widgets.bindings import key
from tui.widgets.menu import MenuItem, option_item

_DECK_FILES_REMEMBERED = 8
_CASUAL_HELP = "With hints and undo. It counts in your statistics, but not in your rating."
_RATED_HELP = "No hints, undo or change of level. Abandoning or deleting it is a loss."


class TableSetupPage(MenuPage):
    """Lets the player choose the rules, decks and opponents of a new game, and start it."""

    DEFAULT_CLASSES = "pictured"
    BINDINGS = [key("question_mark", "rules", "rules")]

    def __init__(self, ui: GameUI, guest: str = "") -> None:
        """Open the page on the last choices. `guest` is the name of a character to invite."""
        super().__init__(ui.game.title)
        self._ui, host = ui, self.host
        # This is cached because Adaptive's settings come from the whole record of results.
        self._bot_for = cache(
            partial(bot_for, ui.game.name, settings=host.settings, store=host.store)
        )
        own, self._problems = own_decks(self.host.store, ui.game.name)
        self._decks = [*built_in_decks(ui.game.name), *own]
        files = self.host.settings.game(ui.game.name).remembered.get("deck-files")
        self._files = [f for f in files if isinstance(f, str)] if isinstance(files, list) else []
        for file in self._files[:_DECK_FILES_REMEMBERED]:
            with suppress(CardJungleError):  # The error is shown if the player opens the file.
                self._add_deck(Path(file))
        bot_files = own_bots(host.store)
        self._choices = last_choices(ui.game, self.host.settings, self._decks, bot_files)
        self._seats = SeatRows(host, self._choices, bot_files)
        self._choices.decks.setdefault(0, self._choices.first_deck)
        self._had_friends = bool(self._choices.friends)
        self._before_friends: tuple[str, dict[int, Deck]] | None = None
        """The rule set and decks that seating a friend replaced, which return if they leave."""
        if guest:
            self._invite(guest)

    def on_mount(self) -> None:
        """Warn of up to three problems met in reading the player's own deck files."""
        for problem in self._problems[:3]:
            self.host.warn(problem)

    def update(self) -> None:
        self._suit_rules_to_people()
        super().update()
        self.picture.show(lambda canvas: self._ui.draw_setup_picture(canvas, self._choices))

    def items(self) -> Sequence[MenuItem]:
        about = "A guided game of a few minutes."
        tutorial = MenuItem("Tutorial", help=about, choose=self._start_tutorial)
        about = "Play one of the expedition's characters, habits and all."
        invitation = MenuItem("Invite a character", help=about, choose=self._show_guests)
        return [
            MenuItem("Start the game", help=self._ui.blurb, choose=self._start),
            MenuItem(""),
            self._rating_item(),
            *[self._match_item()] * self._ui.game.has_matches,
            *self._game_items(),
            *self._seat_and_deck_items(),
            *self._speed_items(),
            MenuItem(""),
            *self._seats.friend_items(when_full=partial(setattr, self.menu, "cursor", 0)),
            *[invitation] * (self._ui.game.name in games_with_expeditions()),
            MenuItem(
                "Enter a deal code",
                help="Lays the same table, with the same luck, as the game that it came from.",
                choose=self._ask_for_code,
            ),
            MenuItem(
                "Open a deck file", help="Play with a deck of your own.", choose=self._ask_for_file
            ),
            *[tutorial] * bool(self._ui.tutorials),
        ]

    def _rating_item(self) -> MenuItem:
        """Return the menu row that chooses between a casual and a rated game."""
        choices, names = self._choices, {False: "Casual", True: "Rated"}
        if reason := self._why_not_rated():
            about = f"{reason[0].upper()}{reason[1:]}."
            return option_item("Game", [False], False, lambda _: None, about, names.__getitem__)
        about = _RATED_HELP if choices.is_rated else _CASUAL_HELP
        change = partial(setattr, choices, "is_rated")
        return option_item("Game", list(names), choices.is_rated, change, about, names.__getitem__)

    def _match_item(self) -> MenuItem:
        """Return the menu row that chooses how many wins take the match."""
        choices, game = self._choices, self._ui.game
        fixed = game.rated_wins(len(choices.levels) + 1)
        wins, change = choices.wins or game.usual_wins, partial(setattr, choices, "wins")
        about = "A longer match leaves less to luck, so the better player wins it more often."
        stake = strategy_for(game.name).stake

        def name(wins: int) -> str:
            return f"First to {wins}" if wins > 1 else f"One {stake}"

        if fixed and choices.is_rated and not self._why_not_rated():
            about = f"A rated duel is always first to {fixed}."
            return MenuItem("Match", name(fixed), about, choose=lambda: None)
        return option_item("Match", WINS_CHOICES, wins, change, about, name)

    def _why_not_rated(self) -> str | None:
        """Return the reason that the table must be casual, or None if it can be rated."""
        return why_not_rated(self._ui.game.name, self._setup_from(0))

    def _setup_from(self, seed: int) -> Setup:
        """Return the setup for the choices, drawing from the seed any deck left to chance."""
        return self._choices.with_random_decks(seed).setup(self.host.settings.name, self._bot_for)

    def _game_items(self) -> list[MenuItem]:
        """Return any menu rows that choose the rule set, or between real time and turns."""
        choices, game, items = self._choices, self._ui.game, []
        if game.rule_sets:
            about = "Each rule set has its own decks and its own rule page."
            items.append(
                option_item("Rules", game.rule_sets, choices.rules, self._set_rules, about)
            )
        if game.training_name:
            modes = {False: "Real time", True: game.training_name}
            change, about = self._set_training, self._ui.training_help
            items.append(
                option_item("Mode", list(modes), choices.training, change, about, modes.__getitem__)
            )
        return items

    def _seat_and_deck_items(self) -> list[MenuItem]:
        """Return the rows for the decks and the seats. A friend's deck comes under their name."""
        seats, decks = self._seats.items(), self._deck_items()
        if not (self._choices.friends and self._choices.game.deck_per_seat):
            return decks + seats
        indented = (replace(deck, label=f"  {self._ui.deck_noun}") for deck in decks)
        return [row for pair in zip(seats, indented, strict=True) for row in pair]

    def _deck_items(self) -> list[MenuItem]:
        choices, items = self._choices, []
        playable = [deck for deck in self._decks if deck.rules == choices.rules]
        for seat in choices.deck_seats:
            if seat - 1 in choices.guests:  # A guest plays its own deck.
                continue
            deck = choices.decks.get(seat)
            whose = "" if not choices.game.deck_per_seat else "Their " if seat else "Your "
            options: list[Deck | None] = [*playable, *([None] if seat else [])]
            change = partial(self._set_deck, seat)
            item = option_item(
                (whose + self._ui.deck_noun).capitalize(),
                options,
                deck,
                change,
                deck.about if deck else "Drawn by lot.",
                lambda deck: deck.name if deck else "Any other",
            )
            if page := self._ui.deck_page:
                show = partial(self._show_decks, partial(page, choices, seat, options, change))
                item = replace(item, choose=show, help=f"{item.help} Enter shows them all.")
            items.append(item)
        return items

    def _speed_items(self) -> list[MenuItem]:
        """Return the menu row that sets how quickly a bot plays, if one plays in real time."""
        choices = self._choices
        if not choices.game.real_time or choices.training or choices.friends:
            return []
        usual = choices.bots(self._bot_for)[0].speed

        def name(speed: float | None) -> str:
            return f"{speed:.2f} s a card" if speed else f"Level's, {usual:.2f} s"

        about = "How quickly they play, whatever their skill. A game's review tells your own speed."
        change = partial(setattr, choices, "speed")
        return [option_item("Speed", [None, *SPEEDS], choices.speed, change, about, name)]

    def _set_training(self, training: bool) -> None:
        """Choose whether the new game is played in Training, Brawl's turn-based mode."""
        self._choices.training = training

    def _set_rules(self, rules: str) -> None:
        """Choose a rule set, and reset the decks and guests, since a deck is for one rule set."""
        self._choices.rules, self._choices.guests = rules, {}
        self._choices.decks, self._before_friends = {0: self._choices.first_deck}, None
        if self._why_not_shared(rules, training=False):
            change = "" if self._choices.training else f"Changed to {self._ui.game.training_name}. "
            self._choices.training = True
            self.host.warn(f"{change}{rules.title()} needs a curtain after every move.")

    def _set_deck(self, seat: int, deck: Deck | None) -> None:
        """Choose a seat's deck. None means that it will be chosen at random."""
        self._choices.decks.pop(seat, None)
        if deck:
            self._choices.decks[seat] = deck

    def _show_decks(self, page: Callable[[], Screen[None]]) -> None:
        self.app.push_screen(page())

    def _show_guests(self) -> None:
        self.app.push_screen(GuestsPage(self._ui.game.name, self._invite))

    def _invite(self, name: str) -> None:
        """Seat the character, and put the cursor back on the row that starts the game."""
        self._choices.invite(name)
        self.menu.cursor = 0
        if self._choices.is_rated and (reason := self._why_not_rated()):
            self.host.warn(f"This game cannot be rated: {reason}.")

    def _ask_for_code(self) -> None:
        """Ask for a deal code, and start the game that it stands for."""
        name, friends = self.host.settings.name, self._choices.names
        read = partial(record_for_code, self._ui.game.name, name=name, friends=friends)
        self.app.push_screen(CheckedPrompt("The deal code", read, self._start_from_code))

    def _start_from_code(self, record: Record) -> None:
        game, setup = self._ui.game.name, record.match.setup
        self.host.go(ViaTutorial.to_free_play(game, setup, ToGame(record)))

    def _ask_for_file(self, typed: str = "") -> None:
        """Ask for the path of a deck file, with `typed` already in the field."""
        self.app.push_screen(PathPrompt("The deck file's path", typed, self._open_file))

    def _add_deck(self, path: Path) -> Deck:
        """Read a deck file and return its deck, adding it to the choices if it is new."""
        deck = read_deck_file(path, self._ui.game.name)[1]
        if known := next((other for other in self._decks if other.data == deck.data), None):
            return known
        if any(other.name == deck.name for other in self._decks):
            deck = replace(deck, name=printable(f"{deck.name} ({path.stem})"))
        self._decks.append(deck)
        return deck

    def _open_file(self, typed: str) -> None:
        """Select the deck in the file at the typed path, or say what is wrong with the file."""
        path = typed_path(typed).absolute()
        try:
            deck = self._add_deck(path)
        except CardJungleError as error:
            again = MenuItem("Try again", choose=partial(self._ask_for_file, typed))
            self.app.push_screen(
                Dialog("That deck will not do", str(error), [again, MenuItem("Back")])
            )
            return
        self._files = list(dict.fromkeys([str(path), *self._files]))[:_DECK_FILES_REMEMBERED]
        self.host.change_settings(remembering(self._ui.game.name, "deck-files", self._files))
        if deck.rules != self._choices.rules:
            self._set_rules(deck.rules)
        self._set_deck(0, deck)

    def _why_not_shared(self, rules: str, training: bool) -> str | None:
        """Return the reason that any friends at the table could not play that way, or None."""
        return (
            self._ui.game.why_not_among_friends(rules, training) if self._choices.friends else None
        )

    def _suit_rules_to_people(self) -> None:
        """Change to rules that hide nothing if a friend has just come, or could not play these."""
        choices = self._choices
        if self._why_not_shared(choices.rules, choices.training and self._had_friends):
            before = choices.rules, choices.decks
            self._set_rules(rules_for_friends(choices.game))
            self._before_friends = before
            self.host.warn(f"Changed to {choices.rules.title()}, where friends have no secrets.")
        elif self._before_friends and not choices.friends:
            if not choices.guests:  # A guest brings its own rules and deck.
                choices.rules, choices.decks = self._before_friends
                self.host.warn(f"Changed back to {choices.rules.title()}.")
            self._before_friends = None
        self._had_friends = bool(choices.friends)

    def _start(self) -> None:
        """Remember the choices for next time, and start a game with them."""
        host, game = self.host, self._ui.game.name
        is_rated = self._choices.is_rated and not self._why_not_rated()
        seed = self._ui.next_seed(host.change_settings, is_rated)
        host.change_settings(partial(remember_choices, self._choices))
        setup = self._setup_from(seed)
        host.go(ViaTutorial.to_free_play(game, setup, ToNewGame(game, setup, seed, is_rated)))

    def _start_tutorial(self) -> None:
        self.host.change_settings(partial(remember_choices, self._choices))
        self.host.go(ToTutorial(self._ui.game.name, self._choices.rules))

    def action_rules(self) -> None:
        """Open the text of the game's rules, for the rule set and decks chosen so far."""
        self.app.push_screen(RulesPage(self._ui, self._choices.setup_so_far()))

"""The table set-up, for any game."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from textual.app import ComposeResult

from engine.errors import CardJungleError
from engine.setup import Deck
from engine.text import printable
from saves.decks import built_in_decks, own_decks, read_deck_file
from tui.difficulty import ABOUT, CHOICES, bot_for
from tui.front import Front
from tui.screens.dialogs import Dialog, Prompt
from tui.screens.page import MenuPage
from tui.screens.rules import RulesPage
from tui.seating import new_seed, remember_seating, usual_seating
from tui.widgets.key_bar import key
from tui.widgets.labels import Picture
from tui.widgets.menu import Item, dial

_FILES_KEPT = 8
_MODES = {False: "Real time", True: "Training"}


class TablePage(MenuPage):
    DEFAULT_CLASSES = "pictured"
    BINDINGS = [key("question_mark", "rules", "rules")]

    def __init__(self, front: Front) -> None:
        super().__init__(front.game.title)
        self._front = front
        self._picture = Picture()
        own, self._problems = own_decks(self.app.store, front.game.name)
        self._decks = [*built_in_decks(front.game.name), *own]
        files = self.app.settings.game(front.game.name).remembered.get("deck-files")
        self._files = [f for f in files if isinstance(f, str)] if isinstance(files, list) else []
        for file in self._files:
            with suppress(CardJungleError):  # Opening it again would say what is wrong.
                self._add_deck(Path(file))
        self._seating = usual_seating(front.game, self.app.settings, self._decks)
        self._seating.decks.setdefault(0, self._playable()[0])

    def compose_beside(self) -> ComposeResult:
        yield self._picture

    def on_mount(self) -> None:
        for problem in self._problems[:3]:
            self.app.warn(problem)

    def update(self) -> None:
        super().update()
        self._picture.show(lambda canvas: self._front.draw_table(canvas, self._seating))

    def items(self) -> Sequence[Item]:
        tutorial = partial(self.app.teach, self._front)
        return [
            Item("Start the game", help=self._front.blurb, choose=self._start),
            Item(""),
            *self._game_items(),
            *self._deck_items(),
            *self._opponent_items(),
            Item(""),
            Item(
                "Open a deck file", help="Play with a deck of your own.", choose=self._ask_for_file
            ),
            Item("Tutorial", help="A guided game, under three minutes.", choose=tutorial),
        ]

    def _game_items(self) -> list[Item]:
        seating, game, items = self._seating, self._front.game, []
        if game.rule_sets:
            about = "Each rule set has its own decks and its own rule page."
            items.append(dial("Rules", game.rule_sets, seating.rules, self._set_rules, about))
        if game.real_time:
            about = "Training is the same game in turns, with no clock, and with hints and undo."
            train = partial(setattr, seating, "training")
            items.append(
                dial("Mode", list(_MODES), seating.training, train, about, _MODES.__getitem__)
            )
        return items

    def _deck_items(self) -> list[Item]:
        seating, items = self._seating, []
        for seat in seating.deck_seats:
            deck = seating.decks.get(seat)
            whose = "" if not seating.game.deck_per_seat else "Their " if seat else "Your "
            options: list[Deck | None] = [*self._playable(), *([None] if seat else [])]
            items.append(
                dial(
                    (whose + self._front.deck_noun).capitalize(),
                    options,
                    deck,
                    partial(self._set_deck, seat),
                    deck.about if deck else "Drawn by lot.",
                    lambda deck: deck.name if deck else "Any other",
                )
            )
        return items

    def _opponent_items(self) -> list[Item]:
        seating, seats = self._seating, self._front.game.seats
        names, items = ["Level"], []
        if len(seats) > 1:
            names = self._front.opponents(seating)
            counts, about = [players - 1 for players in seats], "How many you play against."
            items.append(dial("Opponents", counts, len(names), seating.seat_opponents, about))
        for index, (name, level) in enumerate(zip(names, seating.levels, strict=True)):
            change = partial(seating.levels.__setitem__, index)
            items.append(dial(name, CHOICES, level, change, ABOUT[level]))
        return items

    def _playable(self) -> list[Deck]:
        return [deck for deck in self._decks if deck.rules == self._seating.rules]

    def _set_rules(self, rules: str) -> None:
        self._seating.rules = rules
        self._seating.decks = {0: self._playable()[0]}

    def _set_deck(self, seat: int, deck: Deck | None) -> None:
        self._seating.decks.pop(seat, None)
        if deck:
            self._seating.decks[seat] = deck

    def _ask_for_file(self, typed: str = "") -> None:
        self.app.push_screen(Prompt("The deck file's path", typed, self._open_file))

    def _add_deck(self, path: Path) -> Deck:
        deck = read_deck_file(path, self._front.game.name)[1]
        if known := next((other for other in self._decks if other.data == deck.data), None):
            return known
        if any(other.name == deck.name for other in self._decks):
            deck = replace(deck, name=printable(f"{deck.name} ({path.stem})"))
        self._decks.append(deck)
        return deck

    def _open_file(self, typed: str) -> None:
        path = Path(os.path.expanduser(typed.strip("'\""))).absolute()  # noqa: PTH111 (never raises)
        try:
            deck = self._add_deck(path)
        except CardJungleError as error:
            again = Item("Try again", choose=partial(self._ask_for_file, typed))
            self.app.push_screen(Dialog("That deck will not do", str(error), [again, Item("Back")]))
            return
        self._files = list(dict.fromkeys([str(path), *self._files]))[:_FILES_KEPT]
        self.app.remember(self._front.game.name, "deck-files", self._files)
        if deck.rules != self._seating.rules:
            self._set_rules(deck.rules)
        self._set_deck(0, deck)

    def _start(self) -> None:
        app, seed = self.app, new_seed()
        app.change_settings(partial(remember_seating, self._seating))
        seating = self._seating.drawn(seed)
        bot = partial(bot_for, seating.game.name, settings=app.settings, store=app.store)
        setup = seating.setup([app.settings.name, *self._front.opponents(seating)], bot)
        self._front.begin(app, setup, seed)

    def action_rules(self) -> None:
        self.app.push_screen(RulesPage(self._front))

"""The rows of the table set-up that say who has each seat: a bot, a guest or a friend."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from functools import partial

from engine.setup import GUEST, Seat, level_name
from tui.host import Host
from tui.play.difficulty import LEVEL_CHOICES, LEVEL_HELP, OWN_BOT_HELP
from tui.play.table_choices import PERSON, TableChoices
from tui.screens.dialogs import TextPrompt
from tui.widgets.menu import MenuItem, option_item


@dataclass
class SeatRows:
    """Makes the menu rows that change the seats in `choices`."""

    host: Host
    choices: TableChoices
    own_bots: Collection[str]

    @property
    def names(self) -> tuple[str, ...]:
        """The name that each seat would have in the game."""
        return self.choices.with_random_decks(0).player_names(self.host.settings.name)

    def items(self) -> list[MenuItem]:
        """Return a row for the number of opponents if that can vary, and a row for each seat."""
        choices, seats, items = self.choices, self.choices.game.seats, []
        if len(seats) > 1:
            counts, about = [players - 1 for players in seats], "How many you play against."
            now, change = len(choices.levels), choices.set_opponent_count
            items.append(option_item("Opponents", counts, now, change, about, wraps=False))
        own_name, *others = self.names
        if choices.friends:
            rename = partial(self._rename, 0)
            items.append(MenuItem(own_name, "  Person", "Enter changes the name.", rename))
        rows = (self._opponent_item(index, name) for index, name in enumerate(others))
        return items + [replace(row, key=f"opponent {index}") for index, row in enumerate(rows)]

    def friend_items(self, when_full: Callable[[], object]) -> list[MenuItem]:
        """Return the row that asks for a friend's name and seats them, if there is room.

        `when_full` is called if they take the last seat, so that the row goes.
        """
        choices, seat = self.choices, self.choices.seat_for_a_friend
        if seat is None:
            return []

        def seat_friend(name: str) -> None:
            choices.seat_friend(seat, name)
            if choices.seat_for_a_friend is None:
                when_full()

        def ask() -> None:
            name = choices.names.get(seat, "")
            self.host.push_screen(TextPrompt("Your friend's name", name, seat_friend))

        about = "Play with someone at this keyboard."
        return [MenuItem("Add a friend", help=about, choose=ask, key="friend")]

    def _opponent_item(self, index: int, name: str) -> MenuItem:
        choices, level = self.choices, self.choices.levels[index]
        options, change = (
            [*LEVEL_CHOICES, *self.own_bots, PERSON],
            partial(choices.set_level, index),
        )
        if index in choices.friends:
            about = "Enter changes the name, and the arrows give the seat to a bot."
            item = option_item(name, options, PERSON, change, about)
            return replace(item, choose=partial(self._rename, index + 1))
        if guest := choices.guests.get(index):
            about = guest.character.style
            if guest.deck and guest.deck not in choices.decks.values():
                about = f"With the deck {guest.deck.name}: {about}"
            return option_item(guest.name, [level], GUEST, change, about)
        label, about = (
            name if choices.game.seats[1:] else "Level",
            LEVEL_HELP.get(level, OWN_BOT_HELP),
        )
        return option_item(label, options, level, change, about, level_name)

    def _rename(self, seat: Seat) -> None:
        names = self.choices.names
        prompt = TextPrompt(
            "This person's name", names.get(seat, ""), partial(names.__setitem__, seat)
        )
        self.host.push_screen(prompt)

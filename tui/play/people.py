"""The people at one keyboard: their names, and the ways in which they can share the screen."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from enum import Enum, auto
from itertools import chain, count

from engine.catalog import GAMES
from engine.errors import SetupError
from engine.game import AnyGame
from engine.setup import Player, Seat, Setup
from engine.text import fold, printable
from saves.settings import Settings
from tui.drawing.cells import truncate, width_of

NAME_WIDTH = 12
"""The most cells that a person's name takes among friends, so that every panel can show it."""
_NAMES = "friends"


class Sharing(Enum):
    """How several people share a game's screen."""

    CURTAIN = auto()
    """The table turns to whoever is to move, and their hand is hidden until they ask to see it."""
    IN_TURN = auto()
    """The table turns to whoever is to move, and nothing is hidden."""
    AT_ONCE = auto()
    """The table stays on the first person's side, and the screen takes everyone's keys itself."""


def check_can_share(game: AnyGame, setup: Setup) -> None:
    """Raise `SetupError` if the setup has several people, who could not play it at one screen."""
    if setup.is_among_friends:
        rule_set, practice = game.check_deck(setup.decks[0]).rules, game.is_practice(setup.options)
        if reason := game.why_not_among_friends(rule_set, practice):
            raise SetupError(reason)


def rules_for_friends(game: AnyGame) -> str:
    """Return the first rule set that friends can play in every mode, or "" if it has none."""
    return next(
        (each for each in game.rule_sets if not game.why_not_among_friends(each, False)), ""
    )


def with_people_named(setup: Setup, own_name: str, typed: Mapping[Seat, str]) -> Setup:
    """Return the setup with its people named. Friends have the names `typed` for their seats.

    `own_name` is the name in the settings, which is the first person's if they have no other.
    """
    names = [own_name]
    if setup.is_among_friends:
        wanted = [typed.get(seat, "" if seat else own_name) for seat in setup.people]
        names = _distinct_names(wanted, [player.name for player in setup.players if player.bot])
    players = (player if player.bot else Player(names.pop(0)) for player in setup.players)
    return replace(setup, players=tuple(players))


def last_names(settings: Settings, game: str) -> dict[Seat, str]:
    """Return the names that were last typed for friends at this game, or else at any other."""
    for each in (game, *GAMES):
        if isinstance(names := settings.game(each).remembered.get(_NAMES), list) and any(names):
            return {seat: str(name) for seat, name in enumerate(names) if name}
    return {}


def with_last_names(typed: Mapping[Seat, str], settings: Settings, game: str) -> dict[Seat, str]:
    """Return the names `typed`, and the last names of the other seats, unless they are taken."""
    taken, last = set(map(fold, typed.values())), last_names(settings, game)
    return {seat: name for seat, name in last.items() if fold(name) not in taken} | dict(typed)


def remembering_names(settings: Settings, game: str, typed: Mapping[Seat, str]) -> Settings:
    """Return the settings with these names stored in them, for `last_names` to find."""
    names = [typed.get(seat, "") for seat in range(max(typed, default=0) + 1)]
    return settings.remembering(game, _NAMES, names) if typed else settings


def _distinct_names(typed: Sequence[str], taken: Collection[str]) -> list[str]:
    """Return the people's names, each printable, short, and unlike the rest and those `taken`.

    A person with no name is "Player 2" or the like. So is "You", which could mean any of them.
    """
    names: list[str] = []
    for number, text in enumerate(typed, 1):
        name = printable(text)
        if not width_of(name) or fold(name) == "you":
            name = f"Player {number}"
        used = {fold(other) for other in (*taken, *names)}
        numbered = (f"{truncate(name, NAME_WIDTH - 2)} {n}" for n in count(2))
        options = chain([truncate(name, NAME_WIDTH)], numbered)
        names.append(next(option for option in options if fold(option) not in used))
    return names

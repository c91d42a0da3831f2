"""Works out the opponents, decks and seed of a day's daily game from a game's `daily.toml`.

They are the same on every machine.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from hashlib import sha256
from typing import Any, NamedTuple

from msgspec import Struct

from engine.errors import SetupError
from engine.game import AnyGame
from engine.match import AnyMatch, Match
from engine.modes.deal_codes import deck_with_fingerprint
from engine.modes.roster import Roster
from engine.setup import SEEDS, Deck, Player, Setup

FIRST_DAY = date(2000, 1, 1)


class Weekday(Struct):
    """The opponents and decks that the daily deal uses on one day of the week."""

    title: str
    levels: list[str]
    """The level of each bot at the table, such as `hard`."""
    decks: list[list[str]]
    """The alternative sets of decks for this weekday's game, by name. The date chooses one set."""
    speed: float | None = None
    """The bots' seconds per card in a real-time game, or None for their level's usual speed."""
    options: dict[str, Any] = {}


class Week(Struct):
    """The weekly schedule of daily deals that is in force from the date `since`."""

    fingerprints: dict[str, int]
    """A hash of each deck's cards, by deck name, so that editing one cannot change a past deal."""
    days: list[Weekday]
    """The seven days, starting with Monday."""
    since: date = FIRST_DAY
    options: dict[str, Any] = {}
    """The setup options of every day, which a day's own override."""


class Deal(NamedTuple):
    """The players, decks, options and random seed of one day's daily game."""

    game: AnyGame
    title: str
    decks: tuple[Deck, ...]
    setup: Setup
    seed: int

    def match(self, player: Player) -> AnyMatch:
        """Start a match on this deal, with that player in the first seat."""
        players = (player, *self.setup.players[1:])
        return Match(self.game, replace(self.setup, players=players), self.seed)


def deal_on(day: date, weeks: Sequence[Week], roster: Roster) -> Deal:
    """Return the day's deal, whose players have no names yet.

    Raise `SetupError` if the day has no deal, or this release no longer has one of its decks.
    """
    if day < FIRST_DAY:
        raise SetupError(f"there is no deal before {FIRST_DAY}")
    game, week = roster.game, [week for week in weeks if week.since <= day][-1]
    weekday = week.days[day.weekday()]
    table, seed = table_and_seed(game.name, day)
    decks = []
    for name in weekday.decks[table % len(weekday.decks)]:
        if not (deck := deck_with_fingerprint(roster, week.fingerprints[name])):
            raise SetupError(f"the deal of {day} needs {name} as it was in an earlier release")
        decks.append(deck)
    bots = [roster.levels[level] for level in weekday.levels]
    players = [Player("", replace(bot, speed=weekday.speed or bot.speed)) for bot in bots]
    options = {**game.table_options(decks[0].rules), **week.options, **weekday.options}
    setup = Setup((Player(""), *players), tuple(deck.data for deck in decks), options)
    return Deal(game, weekday.title, tuple(decks), setup, seed)


def table_and_seed(game: str, day: date) -> tuple[int, int]:
    """Return the number that chooses among a day's possible tables, and the seed of its deal."""
    return divmod(int.from_bytes(sha256(f"daily/{game}/{day}".encode()).digest()), SEEDS)


def wrong_clock(today: date) -> str:
    """Return the reason that nothing can be played while the clock is before the first deal."""
    return f"this computer's clock says {today}, and there is no deal before {FIRST_DAY}"

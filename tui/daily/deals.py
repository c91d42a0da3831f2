"""The table for a date, from each game's `daily.toml`. It is the same on every machine."""

from dataclasses import replace
from datetime import date
from functools import cache
from hashlib import sha256
from random import Random
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from ai.catalog import strategy_for
from engine.errors import SetupError
from engine.match import AnyMatch, Match
from engine.setup import Deck, Player, Setup
from tui.catalog import game_data, ui_for
from tui.play.deal_codes import decks_by_fingerprint
from tui.play.table_choices import SEEDS

FIRST_DAY = date(2000, 1, 1)


class _Weekday(Struct):
    title: str
    levels: list[str]
    decks: list[list[str]]
    """The tables' decks, by name. The date chooses one table."""
    speed: float | None = None
    options: dict[str, Any] = {}


class _Week(Struct):
    fingerprints: dict[str, int]
    """Of each deck as it was, so that a date never comes to mean other cards."""
    days: list[_Weekday]
    """From Monday."""
    since: date = FIRST_DAY


class Deal(NamedTuple):
    title: str
    decks: tuple[Deck, ...]
    setup: Setup
    seed: int

    def match(self, game: str, player: Player) -> AnyMatch:
        players = (player, *self.setup.players[1:])
        return Match(ui_for(game).game, replace(self.setup, players=players), self.seed)


@cache
def weeks_of(game: str) -> list[_Week]:
    return msgspec.convert(game_data(game, "daily")["weeks"], list[_Week])


@cache
def deal_for(game: str, day: date) -> Deal:
    """Raises `SetupError` if this release no longer has one of that day's decks."""
    week = [week for week in weeks_of(game) if week.since <= day][-1]
    weekday, strategy = week.days[day.weekday()], strategy_for(game)
    lot, seed = divmod(int.from_bytes(sha256(f"daily/{game}/{day}".encode()).digest()), SEEDS)
    decks = []
    for name in weekday.decks[lot % len(weekday.decks)]:
        if not (deck := decks_by_fingerprint(game).get(week.fingerprints[name])):
            raise SetupError(f"the deal of {day} needs {name} as it was in an earlier release")
        decks.append(deck)
    bots = [strategy.levels[level] for level in weekday.levels]
    players = [Player("", replace(bot, speed=weekday.speed or bot.speed)) for bot in bots]
    options = {**strategy.game.table_options(decks[0].rules), **weekday.options}
    setup = Setup((Player(""), *players), tuple(deck.data for deck in decks), options)
    setup = strategy.prepare(ui_for(game).named(setup, "You"), Random(f"{seed}/table"))
    return Deal(weekday.title, tuple(decks), setup, seed)

"""Creates games from shareable deal codes and for daily deals, supplying the bots and decks."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date
from functools import cache
from random import Random

from ai.catalog import strategy_for
from engine.match import AnyMatch, Match
from engine.modes.daily_deal import Deal, deal_on
from engine.modes.deal_codes import read_code, write_code
from engine.modes.roster import Roster
from engine.setup import Player, Seat, Setup
from saves.decks import built_in_decks
from saves.game_data import weeks_of
from saves.record import Record, new_id
from tui.play.modes.lookup import mode_of
from tui.play.people import check_can_share, with_people_named


def roster_for(game: str) -> Roster:
    """Return a game's bots and built-in decks, from which deal codes and daily deals are made."""
    bots = strategy_for(game)
    return Roster(bots.game, bots.levels, bots.kinds, bots.sparring, built_in_decks(game))


def code_of(match: AnyMatch) -> str | None:
    """Return the match's deal code, or None if it uses a deck or bot that is not built in."""
    return write_code(roster_for(match.game.name), match.setup, match.seed)


def shown_code(record: Record) -> str | None:
    """Return a stored game's deal code, or None if it has none or must keep it secret.

    The code of an unfinished game is secret if it could be rehearsed, or show a friend's cards.
    """
    return None if is_sealed(record) else code_of(record.match)


def is_sealed(record: Record) -> bool:
    """Return whether a game is not over, and may have no review or deal code until it is."""
    return mode_of(record).is_sealed and not record.match.outcome


def record_for_code(
    game: str, code: str, name: str, friends: Mapping[Seat, str] | None = None
) -> Record:
    """Return a casual game from a deal code, for the player `name`, or raise `SetupError`.

    If the code seats several people, `friends` has their names by seat.
    """
    setup, seed = read_code(roster_for(game), code)
    check_can_share(strategy_for(game).game, setup)
    return new_record(game, with_names(game, setup, name, friends), seed)


def new_record(game: str, setup: Setup, seed: int, is_rated: bool = False) -> Record:
    """Return a new game of free play, dealt from that setup and seed."""
    match, kind = (
        Match(strategy_for(game).game, setup, seed),
        "own-bot" if setup.has_own_bot else "play",
    )
    return Record(match, new_id(), kind=kind, is_rated=is_rated)


@cache
def deal_for(game: str, day: date) -> Deal:
    """Return a day's deal, ready to play. Raise `SetupError` if there is none."""
    deal = deal_on(day, weeks_of(game), roster_for(game))
    return deal._replace(setup=prepared(game, with_names(game, deal.setup, "You"), deal.seed))


def prepared(game: str, setup: Setup, seed: int) -> Setup:
    """Return the setup with whatever it lacks before the deal, such as maps, chosen by bots."""
    return strategy_for(game).prepare(setup, Random(f"{seed}/table"))


def with_names(
    game: str, setup: Setup, name: str, friends: Mapping[Seat, str] | None = None
) -> Setup:
    """Return the setup with a person called `name` in seat 0, any friends' names, and the bots'."""
    strategy, bots = strategy_for(game), [player.bot for player in setup.players[1:]]
    decks = [strategy.game.check_deck(deck) for deck in setup.decks]
    names = [name, *strategy.opponent_names(decks, len(bots))]
    setup = replace(setup, players=tuple(map(Player, names, [None, *bots])))
    return with_people_named(setup, name, friends or {})

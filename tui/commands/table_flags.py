"""The flags that choose a game's players, decks and rules, shared by `play` and `arena`."""

import argparse
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from engine.catalog import GAMES, game_named
from engine.errors import SetupError
from engine.game import AnyGame
from engine.match import check_seats
from engine.rounds import WINS_CHOICES
from engine.setup import Data, Deck
from engine.text import fold, shorten
from saves.decks import find_deck

MAX_SEED = 2**63 - 1
_SPEED_RANGE = (0.35, 10.0)
_WINS_IN_WORDS = f"{', '.join(map(str, WINS_CHOICES[:-1]))} or {WINS_CHOICES[-1]}"


@dataclass(frozen=True, slots=True)
class TableFlags:
    """The players, decks and rules that the command-line flags ask for, checked for the game."""

    game: AnyGame
    players: int | None
    decks: tuple[Deck, ...]
    rules: str
    speeds: tuple[float, ...]
    """The bots' speeds in a real-time game, in seconds per card, in the order of the seats."""
    training: bool
    """Whether to play a real-time game in turns, with no clock."""
    wins: int | None = None
    """The wins that take the match, if the flags say."""

    @property
    def options(self) -> Data:
        """The `Setup.options` for the chosen rule set and match, and for playing in turns."""
        wins = {"wins": self.wins} if self.wins else {}
        return {**self.game.table_options(self.rules, self.training), **wins}


def add_table_flags(parser: argparse.ArgumentParser) -> None:
    """Add the arguments that choose the game, seed, players, decks, rules and bots' speed."""
    parser.add_argument("game", metavar="GAME", help=", ".join(GAMES))
    add = parser.add_argument_group("the table").add_argument
    add("--seed", type=whole_number(0, MAX_SEED), metavar="N", help="repeat the same luck")
    add("--players", type=int, metavar="N", help="how many sit at the table")
    add("--deck", action="append", metavar="NAME_OR_FILE", help="repeat it for each seat")
    add("--rules", metavar="RULES", help="the rule set, in a game that has several")
    add("--wins", type=_wins, metavar="N", help=f"play a match, first to {_WINS_IN_WORDS} wins")
    speed = "in a real-time game, a bot's time for a card; repeat it for each seat"
    add("--speed", action="append", type=_speed, metavar="SECONDS", help=speed)
    training = "play a real-time game in turns, with no clock"
    add("--training", action="store_true", help=training)


def read_table_flags(args: argparse.Namespace) -> TableFlags:
    """Return the players, decks and rules that the flags ask for, or raise `SetupError`."""
    game = game_named(args.game)
    if args.players is not None:
        check_seats(game, args.players)
    for flag, used, allowed in (
        ("--rules", args.rules, game.rule_sets),
        ("--wins", args.wins, game.has_matches),
        ("--speed", args.speed, game.real_time),
        ("--training", args.training, game.training_name),
    ):
        if used and not allowed:
            raise SetupError(f"{flag} does not apply to {game.title}")
    decks = tuple(find_deck(game.name, name) for name in args.deck or ())
    for flag, given, most in (
        ("--deck", decks, game.seats[-1] if game.deck_per_seat else 1),
        ("--speed", args.speed or (), game.seats[-1]),
    ):
        if len(given) > most:
            raise SetupError(f"{flag} is given {len(given)} times, but {game.title} takes {most}")
    rules, speeds = _rule_set(game, args.rules, decks), tuple(args.speed or ())
    return TableFlags(game, args.players, decks, rules, speeds, args.training, args.wins)


def whole_number(low: int, high: int) -> Callable[[str], int]:
    """Return an argparse type that accepts a whole number from `low` to `high`."""

    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 30 and low <= int(text) <= high):
            raise argparse.ArgumentTypeError(
                f"'{shorten(text)}' is not a whole number from {low} to {high}"
            )
        return int(text)

    return read


def _rule_set(game: AnyGame, asked: str | None, decks: tuple[Deck, ...]) -> str:
    """Return the rule set asked for, or else the one that the decks are made for."""
    if not game.rule_sets:
        return ""
    if asked:
        asked = game.rule_set_named(asked) or fold(asked)
    rules = asked or (decks[0].rules if decks else game.rule_sets[0])
    if rules not in game.rule_sets:
        raise SetupError(f"unknown rules '{shorten(rules)}'; choose {' or '.join(game.rule_sets)}")
    for deck in decks:
        if deck.rules != rules:
            raise SetupError(f"'{shorten(deck.name)}' is a deck for {deck.rules}, not {rules}")
    return rules


def _wins(text: str) -> int:
    """Parse the value of `--wins`."""
    if text not in map(str, WINS_CHOICES):
        raise argparse.ArgumentTypeError(f"'{shorten(text)}' is not {_WINS_IN_WORDS}")
    return int(text)


def _speed(text: str) -> float:
    """Parse the value of `--speed`, which is in seconds per card, and check its range."""
    low, high = _SPEED_RANGE
    with suppress(ValueError):
        if low <= (seconds := float(text)) <= high:
            return seconds
    raise argparse.ArgumentTypeError(f"'{shorten(text)}' is not from {low} to {high:g} seconds")

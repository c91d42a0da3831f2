"""`cardjungle play`: starts a game from the flags, with no menu in between."""

import argparse
import os
from collections.abc import Sequence
from dataclasses import replace

from ai.levels import bot_named
from engine.errors import SetupError
from engine.modes.deal_codes import read_code
from engine.setup import BotSettings, Setup, is_bot_file
from engine.text import fold, printable
from saves.bots import find_bot
from saves.paths import typed_path
from saves.settings import Settings, SettingsFile
from saves.store import Store
from tui.catalog import ui_for
from tui.commands.launch import launch
from tui.commands.table_flags import TableFlags, add_table_flags, read_table_flags, whole_number
from tui.play.destinations import ToGame, ToNewGame, ViaTutorial
from tui.play.difficulty import LEVEL_CHOICES, bot_for
from tui.play.people import check_can_share, rules_for_friends, with_last_names
from tui.play.rated_tables import why_not_rated
from tui.play.table_choices import TableChoices, usual_seats
from tui.play.tables import record_for_code, roster_for


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_flags(parser)
    about = f"{', '.join(LEVEL_CHOICES)}, a bot of the arena, or a FILE.py in your bots folder"
    about += "; by default, as in the settings"
    parser.add_argument("--level", metavar="L", help=about)
    about = "how many of the players are people, who share this keyboard"
    parser.add_argument("--people", type=whole_number(1, 99), metavar="N", help=about)
    about = "a person's name, among friends; repeat it for each"
    parser.add_argument("--name", action="append", default=[], help=about)
    about = "lay the table, and deal the luck, of a deal code; it takes only --name"
    parser.add_argument("--code", nargs="+", metavar="CODE", help=about)
    about = "play for your rating: no hints or undo, and abandoning the game is a loss"
    parser.add_argument("--rated", action="store_true", help=about)


def run(args: argparse.Namespace) -> int:
    """Open the app on a new game set up from the flags or a deal code. Return the exit status."""
    flags, store = read_table_flags(args), Store()
    if args.rated and (args.code or args.seed is not None):
        known = "--code" if args.code else "--seed"
        raise SetupError(f"a rated game needs a deal that nobody has seen, so it takes no {known}")
    if args.code:
        if flags != TableFlags(flags.game, None, (), flags.rules, (), False) or any(
            given is not None for given in (args.seed, args.level, args.rules, args.people)
        ):
            raise SetupError("--code lays the whole table, so it takes no other flag")
        code, settings = " ".join(args.code), SettingsFile(store).current
        people = read_code(roster_for(flags.game.name), code)[0].people
        _check_people(flags, len(people), args.name)
        typed = dict(zip(people, args.name, strict=False))
        friends = with_last_names(typed, settings, flags.game.name)
        record = record_for_code(flags.game.name, code, settings.name, friends)
        way = ViaTutorial.to_free_play(flags.game.name, record.match.setup, ToGame(record))
        return launch(lambda app: app.go(way))
    _check_people(flags, args.people or 1, args.name)
    if (args.people or 1) > 1 and not (args.rules or flags.decks):
        flags = replace(flags, rules=rules_for_friends(flags.game))
    ui = ui_for(flags.game.name)
    seed = args.seed
    if seed is None:
        seed = ui.next_seed(SettingsFile(store).update, args.rated)
    setup = _setup(flags, args, seed, SettingsFile(store).current, store)
    check_can_share(flags.game, setup)
    if args.rated and (reason := why_not_rated(flags.game.name, setup)):
        raise SetupError(f"this game cannot be rated: {reason}")
    rated_wins = flags.game.rated_wins(len(setup.players))
    if args.rated and rated_wins and flags.wins not in (None, rated_wins):
        raise SetupError(f"a rated duel is first to {rated_wins}, not {flags.wins}")
    new_game = ToNewGame(flags.game.name, setup, seed, args.rated)
    if args.seed is not None:  # A seed asks for the same game every time, as a script does.
        return launch(lambda app: app.go(new_game))
    return launch(lambda app: app.go(ViaTutorial.to_free_play(flags.game.name, setup, new_game)))


def _check_people(flags: TableFlags, people: int, names: Sequence[str]) -> None:
    """Raise `SetupError` unless there is a seat for each person, and a person for each name."""
    if people > (most := flags.game.seats[-1]):
        raise SetupError(f"{flags.game.title} is for at most {most} people, not {people}")
    if flags.players and people > flags.players:
        raise SetupError(f"--people {people} is more than --players {flags.players}")
    if names and people == 1:
        raise SetupError("--name needs two or more people; your own name is in the settings")
    if len(names) > people:
        raise SetupError(f"--name is given {len(names)} times, but there are {people} people")


def _own_bot_name(store: Store, typed: str) -> str:
    """Return the name of the player's bot that `--level` gives, or raise `SetupError`."""
    try:
        return printable(find_bot(store, typed).name)
    except SetupError as error:
        if os.path.lexists(path := typed_path(typed)):
            advice = f"copy it into that folder, and give --level {printable(path.name)}"
            raise SetupError(f"{error}; {advice}") from None
        raise


def _setup(
    flags: TableFlags, args: argparse.Namespace, seed: int, settings: Settings, store: Store
) -> Setup:
    """Return the game that the flags ask for."""
    game, level, people = flags.game, args.level, args.people or 1

    def bot(level: str) -> BotSettings:
        known = level in LEVEL_CHOICES or is_bot_file(level)
        chosen = (
            bot_for(game.name, level, settings, store) if known else bot_named(game.name, level)
        )
        # The player's own seat has no speed, so a lone --speed is the opponent's too.
        return replace(chosen, speed=flags.speeds[-1]) if flags.speeds else chosen

    if level:
        level = _own_bot_name(store, level) if is_bot_file(level) else fold(level)
    levels = [level or settings.game(game.name).level]
    levels *= (flags.players or (people if people > 1 else usual_seats(game, settings))) - 1
    decks = dict(enumerate(flags.decks))
    choices = TableChoices(game, levels, flags.rules, flags.training, decks, wins=flags.wins)
    choices.friends = set(range(people - 1))
    choices.names = with_last_names(dict(enumerate(args.name)), settings, game.name)
    return choices.with_random_decks(seed).setup(settings.name, bot)

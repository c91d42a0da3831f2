"""`cardjungle play`: starts a game from the flags, with no menu in between."""

import argparse
from dataclasses import replace

from ai.levels import bot_named
from engine.errors import SetupError
from engine.setup import BotSettings, Setup
from engine.text import fold
from saves.settings import Settings, SettingsFile
from saves.store import Store
from tui.catalog import ui_for
from tui.commands.launch import launch
from tui.commands.table_flags import TableFlags, add_table_flags, read_table_flags
from tui.play.destinations import ToGame, ToNewGame, ViaTutorial
from tui.play.difficulty import LEVEL_CHOICES, bot_for
from tui.play.rated_tables import why_not_rated
from tui.play.table_choices import TableChoices, usual_seats
from tui.play.tables import record_for_code


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_flags(parser)
    about = f"{', '.join(LEVEL_CHOICES)} or a bot of the arena; by default, as in the settings"
    parser.add_argument("--level", metavar="L", help=about)
    about = "lay the table, and deal the luck, of a deal code; it takes no other flag"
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
            given is not None for given in (args.seed, args.level, args.rules)
        ):
            raise SetupError("--code lays the whole table, so it takes no other flag")
        name = SettingsFile(store).current.name
        record = record_for_code(flags.game.name, " ".join(args.code), name)
        way = ViaTutorial.to_free_play(flags.game.name, record.match.setup, ToGame(record))
        return launch(lambda app: app.go(way))
    ui = ui_for(flags.game.name)
    seed = args.seed
    if seed is None:
        seed = ui.next_seed(SettingsFile(store).update, args.rated)
    setup = _setup(flags, args.level, seed, SettingsFile(store).current, store)
    if args.rated and (reason := why_not_rated(flags.game.name, setup)):
        raise SetupError(f"this game cannot be rated: {reason}")
    rated_wins = flags.game.rated_wins(len(setup.players))
    if args.rated and rated_wins and flags.wins not in (None, rated_wins):
        raise SetupError(f"a rated duel is first to {rated_wins}, not {flags.wins}")
    new_game = ToNewGame(flags.game.name, setup, seed, args.rated)
    if args.seed is not None:  # A seed asks for the same game every time, as a script does.
        return launch(lambda app: app.go(new_game))
    return launch(lambda app: app.go(ViaTutorial.to_free_play(flags.game.name, setup, new_game)))


def _setup(
    flags: TableFlags, level: str | None, seed: int, settings: Settings, store: Store
) -> Setup:
    """Return the game that the flags ask for. `level` is the opponents' level, if one is given."""
    game = flags.game

    def bot(level: str) -> BotSettings:
        known = level in LEVEL_CHOICES
        chosen = (
            bot_for(game.name, level, settings, store) if known else bot_named(game.name, level)
        )
        # The player's own seat has no speed, so a lone --speed is the opponent's too.
        return replace(chosen, speed=flags.speeds[-1]) if flags.speeds else chosen

    levels = [fold(level) if level else settings.game(game.name).level]
    levels *= (flags.players or usual_seats(game, settings)) - 1
    decks = dict(enumerate(flags.decks))
    choices = TableChoices(game, levels, flags.rules, flags.training, decks, wins=flags.wins)
    return choices.with_random_decks(seed).setup(settings.name, bot)

"""`cardjungle play`."""

import argparse
from dataclasses import replace

from ai.levels import bot_named
from engine.setup import BotSettings, Setup
from engine.text import fold
from saves.settings import Settings, SettingsFile
from saves.store import Store
from tui.catalog import front_for
from tui.commands.table import Table, add_table_arguments, read_table
from tui.difficulty import CHOICES, bot_for
from tui.launch import launch
from tui.seating import Seating, new_seed


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_arguments(parser)
    about = f"{', '.join(CHOICES)} or a bot of the arena; by default, as in the settings"
    parser.add_argument("--level", metavar="L", help=about)


def run(args: argparse.Namespace) -> int:
    table, store = read_table(args), Store()
    seed = new_seed() if args.seed is None else args.seed
    setup = _setup(table, args.level, seed, SettingsFile(store).current, store)
    return launch(lambda app: front_for(table.game.name).begin(app, setup, seed))


def _setup(table: Table, level: str | None, seed: int, settings: Settings, store: Store) -> Setup:
    game = table.game

    def bot(level: str) -> BotSettings:
        known = level in CHOICES
        chosen = (
            bot_for(game.name, level, settings, store) if known else bot_named(game.name, level)
        )
        # The player's own seat has no speed, so a lone --speed is the opponent's too.
        return replace(chosen, speed=table.speeds[-1]) if table.speeds else chosen

    levels = [fold(level) if level else settings.game(game.name).level]
    levels *= (table.players or game.default_seats) - 1
    training = bool(table.options.get("training"))
    seating = Seating(game, levels, table.rules, training, dict(enumerate(table.decks))).drawn(seed)
    return seating.setup([settings.name, *front_for(game.name).opponents(seating)], bot)

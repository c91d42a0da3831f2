"""`cardjungle expedition`: opens a game's run where it stands, or the camp before a new one."""

import argparse

from engine.catalog import GAMES, game_named
from tui.commands.launch import launch
from tui.commands.table_flags import MAX_SEED, whole_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=", ".join(GAMES))
    about = "for a new run: the same trail, rewards and luck"
    parser.add_argument("--seed", type=whole_number(0, MAX_SEED), metavar="N", help=about)


def run(args: argparse.Namespace) -> int:
    game = game_named(args.game).name
    return launch(lambda app: app.show_expedition(game, args.seed))

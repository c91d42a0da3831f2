"""`cardjungle expedition`: continues a game's expedition, or opens the page that starts one."""

import argparse

from engine.catalog import GAMES, game_named
from saves.game_data import campaign_for
from tui.commands.launch import launch
from tui.commands.table_flags import MAX_SEED, whole_number
from tui.play.destinations import ToExpedition


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help=", ".join(GAMES))
    about = "for a new run: the same trail, rewards and luck"
    parser.add_argument("--seed", type=whole_number(0, MAX_SEED), metavar="N", help=about)


def run(args: argparse.Namespace) -> int:
    """Open the app at a game's expedition, a series of matches that leads to a boss.

    Return the exit status.
    """
    game = game_named(args.game).name
    campaign_for(game)  # This raises an error now, if the game has no expedition.
    return launch(lambda app: app.go(ToExpedition(game, args.seed)))

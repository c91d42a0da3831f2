"""`cardjungle resume`: continues a stored game."""

import argparse
from pathlib import Path

from saves.errors import BusyError, SaveError
from saves.paths import typed_path
from saves.store import Store
from tui.app import CardJungle
from tui.commands.launch import launch
from tui.play.destinations import ToSavedGame
from tui.play.results import stands_as_rated
from tui.terminal.capabilities import is_connected


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=typed_path, metavar="FILE", help="a .cjsave file")


def run(args: argparse.Namespace) -> int:
    """Open the app on the given save, or else the latest unfinished game. Return the exit status.

    If the save cannot be read but an earlier copy of it exists, the app offers that copy.
    """
    store = Store()
    if args.file:
        path: Path = args.file
    elif latest := store.latest():
        path = latest.path
    else:
        raise SaveError("there is no unfinished game to resume")

    def open_with_any_question(app: CardJungle) -> None:
        app.go_home()
        app.go(ToSavedGame(path))

    try:
        record = store.resume(path)
    except SaveError as error:
        if isinstance(error, BusyError) or not (is_connected() and store.previous_copy(path)):
            raise
        return launch(open_with_any_question)
    if stands_as_rated(store, record):
        return launch(open_with_any_question)
    return launch(lambda app: app.open_game(record))

"""Reads the command line, runs the command, and turns any refusal into one line on stderr."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from engine.errors import CardJungleError
from engine.text import printable

_COMMANDS = {
    "play": "start a game, with no menu in between",
    "resume": "continue the latest unfinished game, or the one in a file",
    "replay": "print a stored game",
    "arena": "play bots against each other",
    "decks": "list, export and check decks",
}
_INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    """Reports a mistake in one line, without the usage text."""

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)}\n")


class _Version(argparse.Action):
    """Looks the version up only when asked, since that is slow."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any) -> None:
        from importlib.metadata import version

        print(parser.prog, version("cardjungle"))
        parser.exit()


def dispatch(argv: Sequence[str] | None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A name may not fit the locale's encoding.
    argv = sys.argv[1:] if argv is None else argv
    args = _parser(argv[0] if argv else None).parse_args(argv)
    try:
        status: int = import_module(f"tui.commands.{args.command or 'home'}").run(args)
        sys.stdout.flush()
    except CardJungleError as error:
        print(f"cardjungle: {printable(str(error))}", file=sys.stderr)
        return 1
    except BrokenPipeError:
        # The reader has had enough; Python would complain again as it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    return status


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="cardjungle",
        description="Three card games against the computer. No command opens the home screen.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        if name == chosen:  # Importing the others would only delay the first frame.
            import_module(f"tui.commands.{name}").add_arguments(command)
    return parser

"""Parses the command line and runs the subcommand that it names."""

import argparse
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Any, NoReturn

from engine.text import printable
from tui.commands.errors import print_error
from tui.terminal.capabilities import correct_colour_variables

_COMMANDS = {
    "play": "start a game, with no menu in between",
    "resume": "continue the latest unfinished game, or the one in a file",
    "expedition": "go on with a run through the jungle, or start one",
    "daily": "play the deal of the day",
    "stats": "print your ratings and results",
    "replay": "print a stored game",
    "review": "print the coach's review of a stored game",
    "arena": "play bots against each other",
    "decks": "list, export and check decks",
}


class _Parser(argparse.ArgumentParser):
    """An argument parser that reports a mistake in one line, without the usage text."""

    def error(self, message: str) -> NoReturn:
        print_error(f"{self.prog}: {printable(message)}")
        self.exit(2)

    def print_help(self, file: Any = None) -> None:
        print(self.format_help(), end="", file=file)  # argparse would hide a failure to write.

    def _parse_optional(self, arg_string: str) -> Any:
        """Return None, as for any value, if the word is the rest of a deal code, such as `-QY69`.

        A line can break before one of a code's dashes, and argparse would take that for a flag.
        """
        return None if re.match("-[0-9A-Z]", arg_string) else super()._parse_optional(arg_string)


class _Version(argparse.Action):
    """The `--version` flag. It looks the version up only when used, since that is slow."""

    def __call__(self, parser: argparse.ArgumentParser, *_: Any) -> None:
        from importlib.metadata import version

        print(parser.prog, version("cardjungle"))
        parser.exit()


def dispatch(argv: Sequence[str] | None) -> int:
    """Run the subcommand in `argv`, or else open the home screen. Return the exit status."""
    correct_colour_variables()
    argv = sys.argv[1:] if argv is None else argv
    # With nothing to parse, building the parser would only delay the home screen.
    args = _parser(argv[0]).parse_args(argv) if argv else argparse.Namespace(command=None)
    status: int = import_module(f"tui.commands.{args.command or 'home'}").run(args)
    return status


def _parser(chosen: str) -> argparse.ArgumentParser:
    """Return a parser that lists every subcommand, but has the flags of only the chosen one."""
    parser = _Parser(
        prog="cardjungle",
        description="Three card games against the computer or friends. "
        "No command opens the home screen.",
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        if name == chosen:  # Importing the others would only delay the first frame.
            import_module(f"tui.commands.{name}").add_arguments(command)
    return parser

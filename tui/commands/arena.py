"""The `cardjungle arena` command, which plays bots against each other and prints their scores."""

import argparse
import os
import secrets
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from rich.console import Console
from rich.progress import Progress

from ai.arena import Bout, Contest, play
from ai.catalog import strategy_for
from ai.levels import bot_named, own_bot
from ai.signals import defer_signals, unwind_on_signals
from ai.strength.cards import CardReport, play_leaving_cards_out
from ai.strength.standings import Standings
from engine.errors import SetupError
from engine.match import check_seats
from engine.setup import is_bot_file
from engine.text import printable
from saves.bots import find_bot
from saves.decks import built_in_decks, default_decks
from saves.folder import SUFFIX
from saves.paths import typed_path
from saves.record import Record
from saves.store import Store, export
from tui.commands.arena_report import as_json, as_text
from tui.commands.errors import check_stdout_has_reader, print_error
from tui.commands.table_flags import TableFlags, add_table_flags, read_table_flags, whole_number

Result = TypeVar("Result")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_flags(parser)
    add = parser.add_argument
    bots = (
        "one for each seat: random, easy, normal, hard, expert, mcts:ITERATIONS or FILE.py; "
        "with --players, the last fills any spare seats"
    )
    add("--bots", required=True, metavar="A,B[,...]", help=bots)
    add("--games", required=True, type=whole_number(1, 10**7), metavar="N", help="how many")
    add("--jobs", type=whole_number(1, 256), default=1, metavar="N", help="processes to use")
    add("--duplicate", action="store_true", help="play each deal once from every seat")
    luck = "also give each bot's score less what its cards and dice were worth"
    add("--subtract-luck", action="store_true", help=luck)
    add("--save", type=typed_path, metavar="DIR", help="keep every game in this folder")
    add("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    """Play a series of games between bots, print their scores, and return exit status 0."""
    seed = secrets.randbelow(10**9) if args.seed is None else args.seed
    flags = read_table_flags(args)
    contest = _contest(flags, args.bots.split(","), seed)
    contest = replace(contest, duplicate=args.duplicate, subtract_luck=args.subtract_luck)
    _check_luck_flags(contest, args.games)
    standings = Standings(contest)
    _tell_files_apart(standings, contest)
    reports = [CardReport(contest, deck) for deck in range(len(flags.decks))]
    bar = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    idle = set(contest.files)
    with unwind_on_signals(), bar:
        with closing(play(contest, args.games, args.jobs)) as bouts:
            for bout in _track(bar, bouts, args.games, "Playing"):
                standings.add(bout)
                idle &= bout.idle
                for report in reports:
                    report.add(bout)
                if args.save:
                    number = f"{standings.games:0{len(str(args.games))}}"
                    _save(bout, args.save, f"{contest.game}-{seed}-{number}")
        # Testing the cards doubles the time, so it is skipped when different bots are compared.
        is_one_bot = len(set(contest.bots)) == 1 and len(set(contest.files.values())) <= 1
        if reports and not flags.game.dealt_description and is_one_bot:
            with closing(
                play_leaving_cards_out(contest, len(reports), args.games, args.jobs)
            ) as games:
                for trials in _track(bar, games, args.games, "Leaving cards out"):
                    for report in reports:
                        report.add_leave_out_results(trials)
    print(
        as_json(standings, reports, seed)
        if args.json
        else as_text(standings, reports, contest, flags.game)
    )
    for file in sorted({printable(str(contest.files[index])) for index in idle}):
        cause = "choose always returned None; is a return missing?"
        print_error(f"cardjungle: {file} never chose a move: {cause}")
    return 0


def _tell_files_apart(standings: Standings, contest: Contest) -> None:
    """Add its folder to the name of any bot whose file has the same name as another's."""
    for index, file in contest.files.items():
        if any(other != file and other.name == file.name for other in contest.files.values()):
            standings.bots[index].name = printable(f"{file.absolute().parent.name}/{file.name}")


def _check_luck_flags(contest: Contest, games: int) -> None:
    """Raise `SetupError` if the flags that reduce luck's effect on scores cannot be used.

    `--duplicate` replays each deal once per seat, so `games` must be a multiple of the seats.
    `--subtract-luck` needs a game that has an evaluator of positions.
    """
    seats, strategy = len(contest.bots), strategy_for(contest.game)
    if contest.duplicate and games % seats:
        raise SetupError(
            f"--duplicate plays each deal {seats} times, so --games must be a multiple of {seats}"
        )
    if contest.subtract_luck and strategy.appraiser is None:
        raise SetupError(f"{strategy.game.title} has no evaluator to subtract luck with")


def _track(bar: Progress, results: Iterable[Result], total: int, label: str) -> Iterator[Result]:
    """Yield the results while advancing the progress bar. Fail early if stdout is closed."""
    task = bar.add_task(label, total=total)
    for result in results:
        check_stdout_has_reader()
        yield result
        bar.advance(task)


def _save(bout: Bout, folder: Path, name: str) -> None:
    """Save one arena game in the folder under that name, without overwriting another file."""
    record = Record.new(bout.match, "arena")
    path = folder / (name + SUFFIX)
    if os.path.lexists(path):  # Do not overwrite a game that an earlier command saved.
        path = folder / f"{name}-{record.id}{SUFFIX}"
    with defer_signals():
        export(record, path)


def _contest(flags: TableFlags, names: list[str], seed: int) -> Contest:
    """Return the contest that the flags describe, between the bots with the given names."""
    game = flags.game
    players = flags.players or len(names)
    if players < len(names):
        raise SetupError(f"--bots names {len(names)} bots, but --players is {players}")
    try:
        check_seats(game, players)
    except SetupError as error:  # A wrong --players has been refused already.
        raise SetupError(f"{error}; name one bot for each seat, as in --bots easy,hard") from None
    names += names[-1:] * (players - len(names))
    # Everyone has Normal's speed unless told otherwise, so that the arena compares skill.
    speeds = [*flags.speeds, *[bot_named(game.name, "normal").speed] * players]
    files = {
        n: _bot_file(name) for n, name in enumerate(names) if is_bot_file(typed_path(name).name)
    }
    chosen = (
        own_bot(game.name, files[n].name) if n in files else bot_named(game.name, name)
        for n, name in enumerate(names)
    )
    bots = tuple(replace(bot, speed=speed) for bot, speed in zip(chosen, speeds, strict=False))
    decks = flags.decks or default_decks(game.name, flags.rules)
    contest = Contest(game.name, bots, decks, seed, flags.options, files=files)
    if game.deck_per_seat and len(decks) == 1:  # One deck is tried against the built-in ones.
        rivals = [deck for deck in built_in_decks(game.name, flags.rules) if deck != decks[0]]
        return replace(contest, decks=(*decks, *rivals), challenger=True)
    return contest


def _bot_file(typed: str) -> Path:
    """Return the file at the typed path, or else the one of that name in the `bots` folder."""
    path = typed_path(typed)
    if os.path.lexists(path) or len(path.parts) > 1:
        return path
    try:
        return find_bot(Store(), path.name)
    except SetupError as error:
        raise SetupError(f"{error}, or in this folder") from None

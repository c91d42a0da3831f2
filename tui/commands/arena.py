"""`cardjungle arena`: bots against bots."""

import argparse
import json
import os
import secrets
import sys
from dataclasses import replace
from pathlib import Path
from statistics import median

from rich.console import Console
from rich.progress import track

from ai.arena import Bout, Contest, play
from ai.levels import bot_named
from ai.strength.standings import Standings, Tally, percentile
from engine.errors import SetupError
from engine.match import check_seats
from engine.text import shorten
from saves.decks import built_in_decks
from saves.paths import typed_path
from saves.record import Record
from saves.store import SUFFIX, export
from tui.commands.table_flags import TableFlags, add_table_flags, read_table_flags, whole_number


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_table_flags(parser)
    add = parser.add_argument
    bots = "random, easy, normal, hard, expert or mcts:ITERATIONS; the last fills any spare seats"
    add("--bots", required=True, metavar="A,B[,...]", help=bots)
    add("--games", required=True, type=whole_number(1, 10**7), metavar="N")
    add("--jobs", type=whole_number(1, 256), default=1, metavar="N", help="processes to use")
    add("--save", type=typed_path, metavar="DIR", help="keep every game in this folder")
    add("--json", action="store_true", help="print the result as JSON")


def run(args: argparse.Namespace) -> int:
    seed = secrets.randbelow(10**9) if args.seed is None else args.seed
    contest = _contest(read_table_flags(args), args.bots.split(","), seed)
    standings = Standings(contest)
    bouts = track(
        play(contest, args.games, args.jobs),
        description="Playing",
        total=args.games,
        console=Console(stderr=True),
        transient=True,
        disable=not sys.stderr.isatty(),
    )
    starter = Tally("whoever starts")
    for number, bout in enumerate(bouts, 1):
        standings.add(bout)
        _add_starter(starter, bout)
        if args.save:
            _save(bout, args.save, f"{contest.game}-{seed}-{number:0{len(str(args.games))}}")
    report = _as_json if args.json else _as_text
    print(report(standings, starter, seed))
    return 0


def _add_starter(starter: Tally, bout: Bout) -> None:
    """Scores whoever moved first, since a shared deck can favour no other seat."""
    match = bout.match
    if match.outcome and not match.game.deck_per_seat:
        starter.add(match.outcome.score(match.game.starter(match.view(0)) or 0))


def _save(bout: Bout, folder: Path, name: str) -> None:
    record = Record.new(bout.match, "arena")
    path = folder / (name + SUFFIX)
    if os.path.lexists(path):  # An earlier run's game stays.
        path = folder / f"{name}-{record.id}{SUFFIX}"
    export(record, path)


def _contest(flags: TableFlags, names: list[str], seed: int) -> Contest:
    game = flags.game
    players = flags.players or len(names)
    if players < len(names):
        raise SetupError(f"--bots names {len(names)} bots, but --players is {players}")
    check_seats(game, players)
    names += names[-1:] * (players - len(names))
    # Everyone has Normal's speed unless told otherwise, so that the arena compares skill.
    speeds = [*flags.speeds, *[bot_named(game.name, "normal").speed] * players]
    bots = tuple(
        replace(bot_named(game.name, name), speed=speed)
        for name, speed in zip(names, speeds, strict=False)
    )
    decks = flags.decks or built_in_decks(game.name, flags.rules)
    if game.deck_per_seat and len(decks) == 1:  # One deck is tried against the built-in ones.
        rivals = [deck for deck in built_in_decks(game.name, flags.rules) if deck != decks[0]]
        return Contest(game.name, bots, (*decks, *rivals), seed, flags.options, challenger=True)
    return Contest(game.name, bots, decks, seed, flags.options)


def _as_json(standings: Standings, starter: Tally, seed: int) -> str:
    def row(tally: Tally) -> dict[str, object]:
        low, high = tally.interval
        return {
            "name": tally.name,
            "wins": tally.wins,
            "score": tally.score,
            "low": low,
            "high": high,
        }

    result = {
        "games": len(standings.lengths),
        "draws": standings.draws,
        "moves_median": median(standings.lengths),
        "moves_max": max(standings.lengths),
        "bots": [
            {**row(bot), "think_ms_p95": round(percentile(bot.think_ms, 0.95), 3)}
            for bot in standings.bots
        ],
        "decks": [{**row(deck), "games": deck.games} for deck in standings.decks if deck.games],
        "seats": [row(seat) for seat in standings.seats],
        "starter": row(starter) if starter.games else None,
        "seed": seed,
    }
    return json.dumps(result)


def _as_text(standings: Standings, starter: Tally, seed: int) -> str:
    def row(tally: Tally, remark: str) -> str:
        return (
            f"{shorten(tally.name, 22):<22} {tally.wins:>6} wins  {tally!s:<26} {remark}".rstrip()
        )

    lengths, fair = standings.lengths, 1 / len(standings.seats)
    lines = [
        f"{len(lengths)} games, {standings.draws} drawn, seed {seed}; "
        f"moves: median {median(lengths):g}, most {max(lengths)}; scores with 95% intervals",
        "",
        *(row(bot, f"p95 {percentile(bot.think_ms, 0.95):.1f} ms") for bot in standings.bots),
    ]
    if decks := [deck for deck in (*standings.decks, starter) if deck.games]:
        lines += ["", *(row(deck, _verdict(deck, fair)) for deck in decks)]
    return "\n".join(lines)


def _verdict(deck: Tally, fair: float) -> str:
    """A deck is balanced if its whole interval lies within 8 points of an even share."""
    low, high = deck.interval
    weakest, strongest = fair - 0.08, fair + 0.08
    if low > strongest:
        return "too strong"
    if high < weakest:
        return "too weak"
    return "balanced" if weakest <= low and high <= strongest else "needs more games"

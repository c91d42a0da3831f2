"""`cardjungle stats`: prints the ratings, and the results by level, deck and table size."""

import argparse
import json
import sys
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from ai.strength.rating import Rating
from engine.catalog import GAMES, game_named
from engine.text import count, printable, shorten
from saves.store import Store
from tui.commands.columns import columns
from tui.play.difficulty import LEVEL_CHOICES
from tui.play.progress import is_provisional, rating_text, ratings
from tui.play.statistics import (
    Statistics,
    WinsAndLosses,
    by_deck,
    by_table_size,
    wins_and_losses,
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print them as JSON")


def run(args: argparse.Namespace) -> int:
    """Print the player's rating and results in each game, and return exit status 0."""
    statistics = Statistics(Store())
    if statistics.problem:
        print(f"Some results are missing: {printable(statistics.problem)}", file=sys.stderr)
    histories = {game: ratings(statistics, game)[1:] for game in GAMES}
    if args.json:
        latest = {game: round(each[-1].value) if each else None for game, each in histories.items()}
        games = {game: _json_fields(statistics, game, each) for game, each in histories.items()}
        print(json.dumps({"ratings": latest, "games": games}))
    else:
        print("\n\n".join("\n".join(_text_lines(statistics, *each)) for each in histories.items()))
    return 0


def _breakdowns(statistics: Statistics, game: str) -> dict[str, Mapping[Any, WinsAndLosses]]:
    """Return the player's wins and losses without hints or undo, by level, deck and table size."""
    unhelped = statistics.games(game, helped=False)
    levels = {level: statistics.games(game, level, helped=False) for level in LEVEL_CHOICES}
    return {
        "by_level": {level: wins_and_losses(games) for level, games in levels.items() if games},
        "by_deck": by_deck(unhelped),
        "by_table_size": by_table_size(unhelped),
    }


def _by_standing(statistics: Statistics, game: str) -> dict[str, WinsAndLosses]:
    """Return the player's wins and losses in rated games, and in casual ones with help or not."""
    return {
        name: wins_and_losses(statistics.games(game, is_rated=is_rated))
        for name, is_rated in (("rated", True), ("casual", False))
    }


def _json_fields(statistics: Statistics, game: str, history: list[Rating]) -> dict[str, object]:
    """Return one game's statistics for `--json`. `history` is the rating after each rated game."""
    breakdowns = {**_breakdowns(statistics, game), "by_standing": _by_standing(statistics, game)}
    return {
        **asdict(wins_and_losses(statistics.games(game, helped=False))),
        "helped": len(statistics.games(game, helped=True)),
        "rated": len(statistics.games(game, is_rated=True)),
        "deviation": round(history[-1].deviation) if history else None,
        "provisional": not history or is_provisional(history[-1]),
        "history": [round(rating.value) for rating in history],
        **{key: {n: asdict(row) for n, row in rows.items()} for key, rows in breakdowns.items()},
    }


def _text_lines(statistics: Statistics, game: str, history: list[Rating]) -> Iterator[str]:
    """Yield one game's statistics as lines. `history` is the rating after each rated game."""
    rating = "no rating yet"
    if history:
        rating = (
            f"rating {rating_text(history[-1])}, after {count(history[-1].games, 'rated game')}"
        )
    yield f"{game_named(game).title}: {rating}"
    levels, decks, sizes = _breakdowns(statistics, game).values()
    named = [
        *((name.title(), tally) for name, tally in _by_standing(statistics, game).items()),
        ("  of those, with help", wins_and_losses(statistics.games(game, helped=True))),
        ("Without help", wins_and_losses(statistics.games(game, helped=False))),
        *((f"  {level.title()}", tally) for level, tally in levels.items()),
        *((f"  with {shorten(deck)}", tally) for deck, tally in decks.items()),
        *((f"  {players} players", tally) for players, tally in sizes.items()),
    ]
    if rows := [
        (name, *map(str, (t.played, t.won, t.drawn, t.lost))) for name, t in named if t.played
    ]:
        table = columns([("", "played", "won", "drawn", "lost"), *rows], "<>>>>")
        yield from (f"  {line}" for line in table)

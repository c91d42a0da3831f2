"""`cardjungle stats`: prints the ratings, and the results by level, deck and table size."""

import argparse
import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from typing import Any

from ai.strength.rating import Rating
from engine.catalog import GAMES, game_named
from engine.text import count, shorten
from saves.store import Store
from tui.commands.columns import columns
from tui.play.difficulty import LEVEL_CHOICES
from tui.play.progress import is_provisional, rating_text, ratings
from tui.play.statistics import Statistics, WinsAndLosses


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print them as JSON")


def run(args: argparse.Namespace) -> int:
    """Print the player's rating and results in each game, and return exit status 0."""
    statistics = Statistics(Store())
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
    levels = {level: statistics.wins_and_losses(game, level) for level in LEVEL_CHOICES}
    return {
        "by_level": {level: tally for level, tally in levels.items() if tally.played},
        "by_deck": statistics.by_deck(game),
        "by_table_size": statistics.by_table_size(game),
    }


def _json_fields(statistics: Statistics, game: str, history: list[Rating]) -> dict[str, object]:
    """Return one game's statistics for `--json`. `history` is the rating after each rated game."""
    breakdowns = _breakdowns(statistics, game).items()
    return {
        **asdict(statistics.wins_and_losses(game)),
        "helped": statistics.wins_and_losses(game, helped=True).played,
        "rated": len(statistics.rated(game)),
        "deviation": round(history[-1].deviation) if history else None,
        "provisional": not history or is_provisional(history[-1]),
        "history": [round(rating.value) for rating in history],
        **{key: {name: asdict(row) for name, row in rows.items()} for key, rows in breakdowns},
    }


def _text_lines(statistics: Statistics, game: str, history: list[Rating]) -> Iterator[str]:
    """Yield one game's statistics as lines. `history` is the rating after each rated game."""
    games = count(len(statistics.rated(game)), "rated game")
    rating = f"rating {rating_text(history[-1])}, after {games}" if history else "no rating yet"
    yield f"{game_named(game).title}: {rating}"
    levels, decks, sizes = _breakdowns(statistics, game).values()
    named = [
        *((level.title(), tally) for level, tally in levels.items()),
        *((f"with {shorten(deck)}", tally) for deck, tally in decks.items()),
        *((f"{players} players", tally) for players, tally in sizes.items()),
    ]
    if named:
        rows = [(name, *map(str, (t.played, t.won, t.drawn, t.lost))) for name, t in named]
        table = columns([("", "played", "won", "drawn", "lost"), *rows], "<>>>>")
        yield from (f"  {line}" for line in table)
    if helped := statistics.wins_and_losses(game, helped=True).played:
        yield f"  Counted apart: {count(helped, 'game')} with help."

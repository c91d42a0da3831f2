"""How stored games are named on screen."""

from datetime import datetime

from engine.catalog import GAMES, game_named
from engine.text import printable
from saves.record import Summary
from saves.store import Listing


def title(summary: Summary) -> str:
    return game_named(summary.game).title if summary.game in GAMES else printable(summary.game)


def progress(summary: Summary) -> str:
    if not summary.finished or summary.score is None:
        return printable(summary.progress)
    return {0: "lost", 1: "won"}.get(int(summary.score) if summary.score in (0, 1) else -1, "drawn")


def date(summary: Summary) -> str:
    try:
        return datetime.fromtimestamp(summary.updated).strftime("%Y-%m-%d %H:%M")
    except (OverflowError, OSError, ValueError):
        return "undated"


def headline(listing: Listing) -> str:
    summary = listing.summary
    return f"{title(summary)}: {progress(summary)}" if summary else "a game that will not open"

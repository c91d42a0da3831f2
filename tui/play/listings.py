"""How stored games are named and summed up in lists."""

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
    return "won" if summary.score == 1 else "drawn" if summary.score else "lost"


def date(summary: Summary) -> str:
    try:
        when = datetime.fromtimestamp(summary.updated)
    except (OverflowError, OSError, ValueError):
        return "undated"
    return when.strftime("%d %b %H:%M" if when.year == datetime.now().year else "%d %b  %Y")


def headline(listing: Listing) -> str:
    summary = listing.summary
    return f"{title(summary)}: {progress(summary)}" if summary else "a game that will not open"
